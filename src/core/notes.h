// The notes of one load: what was dropped, approximated or repaired.
#ifndef DIORAMA_CORE_NOTES_H
#define DIORAMA_CORE_NOTES_H

#include "core/arena.h"

#include <diorama/base.h>

typedef struct NoteTally {
    uint32_t left_out; // on the last note kept of a code: how many more there were
    uint32_t admitted; // on the first: how often notes_admit has been asked since
} NoteTally;

typedef struct Notes {
    Arena *arena; // holds the list and its messages
    DioNote *items;
    NoteTally *tallies; // one for each item
    uint32_t count, capacity;
    bool out_of_memory;
} Notes;

// `code` must outlive the notes. A file can repeat one fault thousands of times, so past a few
// notes of a code the rest are counted, and notes_finish adds the count to the last.
void notes_add(Notes *notes, const char *code, const char *format, ...) PRINTF_LIKE(3, 4);

// False once more notes of `code` would only be counted, so that their text needs no care.
bool notes_have_room(const Notes *notes, const char *code);

// To be asked before a note whose text takes a walk through the file. If it is false, the note has
// been counted and must not be added. Equal notes merge, so repeats use up the room too.
bool notes_admit(Notes *notes, const char *code);

// False if a note was lost for want of memory; the load must then fail.
bool notes_finish(Notes *notes);

#endif
