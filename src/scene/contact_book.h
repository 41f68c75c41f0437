// Which bodies touch, and what each has been told of it. 2D and 3D bodies each keep one.
#ifndef DIORAMA_SCENE_CONTACT_BOOK_H
#define DIORAMA_SCENE_CONTACT_BOOK_H

#include "core/array.h"
#include "core/sort.h"

#include <diorama/body2d.h>
#include <diorama/body3d.h>

// Bodies keep their indices, which are used again. Serials rise from 1 and are not.
typedef struct BodyRef {
    uint32_t index, serial;
} BodyRef;

// One body's view of another, or of one tile. It has been told of it, or is yet to be.
typedef struct Contact {
    BodyRef listener, other;
    DioCell cell; // of the tile, or 0
    union {
        DioHit2d in_2d;
        DioHit3d in_3d;
    } hit;
    bool touching, told;
    bool lasting; // they are together where they are, and did not just meet in passing
} Contact;

typedef ARRAY(Contact) Contacts;

// Start it zeroed.
typedef struct ContactBook {
    Contacts all;           // by the serials of listener and other, and then by row and column
    Contacts found, merged; // since the last step; scratch
    ARRAY(SortItem) order;  // scratch
    bool found_cells;
    bool unsettled;     // some contact is not lasting, or not yet told
    bool out_of_memory; // so a contact may have been missed; it is for the caller to report
} ContactBook;

// What contacts need to know of a body.
typedef struct Standing {
    uint32_t slot; // NO_INDEX if it has gone
    bool listens;
    bool changed; // since contacts were last found
} Standing;

#define BODY_GONE ((Standing){.slot = NO_INDEX})

typedef Standing (*StandingOf)(const void *bodies, BodyRef ref);

// A lasting one is noted just before the update, and only if one of its bodies has changed.
void contact_book_note(ContactBook *book, const Contact *contact);

// Takes in what was noted, and drops the contacts that are over and told so. Without memory it is
// false, and the contacts stay as they were.
bool contact_book_update(ContactBook *book, StandingOf standing_of, const void *bodies);

void contact_book_release(ContactBook *book);

#endif
