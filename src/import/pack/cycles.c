// A scene that contains itself cannot be spawned, which a pack must not leave for players to find.
#include "core/error.h"
#include "import/pack/packing.h"

// For each name, during a depth-first search that uses up the placements as it goes.
typedef struct Visit {
    uint32_t untried; // one more than the index of a placement in it; 0 if none is left
    uint32_t outer, inner;
    bool is_open;
} Visit;

static bool refuse(Packing *packing, const Visit *visits, uint32_t first) {
    const Named *names = packing->names.items;
    char cycle[768];
    size_t used = 0;
    uint32_t at = first;
    do {
        used += text_format(cycle + used, sizeof cycle - used, "%s -> ", names[at].name);
        at = visits[at].inner;
    } while (at != first && used < sizeof cycle);
    return error_set(packing->error, DIO_ERROR_INVALID,
                     "%s: a scene contains itself: %s%s; remove one of these placements",
                     names[first].path, cycle, names[first].name);
}

bool packing_refuse_cycles(Packing *packing) {
    const Placement *placements = packing->placements.items;
    Visit *visits = ARENA_NEW(packing->arena, Visit, packing->names.count);
    uint32_t *next = ARENA_NEW(packing->arena, uint32_t, packing->placements.count);
    if (!visits || !next) return error_no_memory(packing->error);
    for (uint32_t i = 0; i < packing->placements.count; i++) {
        next[i] = visits[placements[i].outer].untried;
        visits[placements[i].outer].untried = i + 1;
    }
    for (uint32_t start = 0; start < packing->names.count; start++) {
        visits[start].outer = NO_INDEX;
        for (uint32_t at = start; at != NO_INDEX;) {
            Visit *visit = &visits[at];
            visit->is_open = visit->untried != 0;
            if (!visit->is_open) {
                at = visit->outer;
                continue;
            }
            visit->inner = placements[visit->untried - 1].inner;
            visit->untried = next[visit->untried - 1];
            if (visits[visit->inner].is_open) return refuse(packing, visits, visit->inner);
            visits[visit->inner].outer = at;
            at = visit->inner;
        }
    }
    return true;
}
