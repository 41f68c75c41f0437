// The state of the panel on the left, and what it can do.
#ifndef DIORAMA_STUDIO_CONTENT_BROWSER_H
#define DIORAMA_STUDIO_CONTENT_BROWSER_H

#include "drops.h"
#include "rows.h"
#include "thumbnails.h"

struct Browser {
    Studio *studio;
    Drops *drops;
    Thumbnails thumbnails;
    char search[128];
    Rows rows;
    bool is_outdated;     // set it after changing the search, or toggling a row
    uint64_t revision;    // of the listing that the rows point into
    int row_to_show;      // for the panel to scroll to, and then make -1
    const char *revealed; // will be that row, once it is listed; or NULL
};

// NULL on failure.
Browser *browser_create(Studio *studio, Painter *painter, DioError *error);
void browser_destroy(Browser *browser);

// After content_update.
void browser_update(Browser *browser);

// Opens the file, and brings its row into view.
void browser_select(Browser *browser, const char *path);

// Writes an empty scene or a simple effect, as the path's ending says, and selects it.
void browser_make_file(Browser *browser, const char *path);

// Such as "Model" or "Generated mesh".
const char *entry_kind_name(const DioProjectEntry *entry);

#endif
