// The browser's rows: a tree of folders, or what a search finds. Products come under their source.
#ifndef DIORAMA_STUDIO_CONTENT_ROWS_H
#define DIORAMA_STUDIO_CONTENT_ROWS_H

#include "../studio.h"

typedef struct Row {
    const DioProjectEntry *entry; // for a folder, the first that is in it
    int folder_length;            // how much of the entry's path is the folder's; 0 for an asset
    int depth;
    int top, height; // in points
    bool can_open, is_open;
    bool has_failure; // it does, or something in it
} Row;

// Start it zeroed. Folders start open, and sources closed.
typedef struct Rows {
    Row *items;
    int count, capacity, height;
    char **toggled; // the paths of those that are otherwise, in order
    int toggled_count;
} Rows;

// They point into the listing. Those that there is no memory for are left out, and it is false.
bool rows_build(Rows *rows, const DioProject *project, const char *search);
void rows_release(Rows *rows);

// These two show in the next build.
void rows_toggle(Rows *rows, const Row *row);
void rows_open_above(Rows *rows, const DioProjectEntry *entry);

// The first row that reaches below `y`; or the count.
int rows_index_at(const Rows *rows, int y);

#endif
