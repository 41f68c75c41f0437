#include "render/cell_lists.h"

#include <stdlib.h>
#include <string.h>

bool cell_lists_make(CellLists *lists, uint32_t cell_count, CellRound round, const void *context) {
    lists->entries.count = 0;
    if (!ARRAY_RESERVE(lists->cursors, (size_t)cell_count + 1)) return false;
    uint32_t *cursors = lists->cursors.items, total = cell_count;
    memset(cursors, 0, ((size_t)cell_count + 1) * sizeof *cursors);
    lists->is_counting = true;
    round(lists, context);
    for (uint32_t cell = 0, count = 0; cell < cell_count; cell++) {
        cursors[cell] = count += cursors[cell];
        total += count;
    }
    if (!ARRAY_RESERVE(lists->entries, total)) return false;
    float *entries = lists->entries.items;
    for (uint32_t cell = 0, start = cell_count; cell < cell_count; cell++) {
        uint32_t count = cursors[cell];
        entries[cell] = count > 0 ? (float)start : 0;
        cursors[cell] = start;
        start += count;
    }
    lists->is_counting = false;
    round(lists, context);
    for (uint32_t cell = 0; cell < cell_count; cell++) {
        if (entries[cell] != 0) entries[cursors[cell] - 1] += 1;
    }
    lists->entries.count = total;
    return true;
}

void cell_lists_release(CellLists *lists) {
    free(lists->entries.items);
    free(lists->cursors.items);
}
