// For each cell of a grid, the lights that may reach it, as a texture of floats holds them.
//
// It starts with where each cell's list is, or 0. A list's entries are twice a light's index, and
// one more for the last. The lists are made in two rounds, each of which adds every light to its
// cells.
#ifndef DIORAMA_RENDER_CELL_LISTS_H
#define DIORAMA_RENDER_CELL_LISTS_H

#include "core/array.h"

enum { LIST_ENTRIES_A_ROW = 2048, MOST_LIST_ENTRIES = 1 << 24 }; // past that, a float is not exact

// Start it zeroed.
typedef struct CellLists {
    ARRAY(float) entries;
    ARRAY(uint32_t) cursors;
    bool is_counting;
} CellLists;

typedef void (*CellRound)(CellLists *lists, const void *context);

// False if there is no memory.
bool cell_lists_make(CellLists *lists, uint32_t cell_count, CellRound round, const void *context);

// For a round: to the cells from `first` up to `end`.
static inline void cell_lists_add(CellLists *lists, uint32_t light, uint32_t first, uint32_t end) {
    uint32_t *cursors = lists->cursors.items;
    if (!lists->is_counting) {
        float *entries = lists->entries.items, entry = (float)(light * 2);
        for (size_t cell = first; cell < end; cell++) entries[cursors[cell]++] = entry;
    } else if (first < end) { // by how much each cell's count differs from the one before
        cursors[first]++;
        cursors[end]--;
    }
}

void cell_lists_release(CellLists *lists);

#endif
