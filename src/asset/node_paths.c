#include "asset/node_paths.h"

#include "asset/scale_node.h"
#include "core/hash.h"

#include <string.h>

// The seed has an address in it, so that a file cannot be made of names that collide.
static uint32_t *slot_of(const NodePaths *paths, uint32_t parent, const char *step) {
    for (uint64_t at = hash_bytes((uintptr_t)paths->slots + parent, step, strlen(step));; at++) {
        uint32_t *slot = &paths->slots[at & paths->slot_mask];
        if (*slot == NO_INDEX) return slot;
        if (paths->nodes[*slot].parent == parent && strcmp(paths->steps[*slot], step) == 0) {
            return slot;
        }
    }
}

// `number` is the last one given to the siblings that have this node's name.
static bool number_step(NodePaths *paths, uint32_t node, uint32_t *number, Arena *arena) {
    const char *name = paths->nodes[node].name;
    for (;;) {
        ++*number;
        const char *step = *name ? arena_format(arena, "%s_%u", name, *number + 1)
                                 : arena_format(arena, "#%u", *number);
        if (!step) return false;
        uint32_t *slot = slot_of(paths, paths->nodes[node].parent, step);
        if (*slot != NO_INDEX) continue;
        paths->steps[ *slot = node] = step;
        return true;
    }
}

bool node_paths_make(NodePaths *paths, const Prefab *prefab, Arena *arena) {
    size_t count = prefab->node_count, capacity = 2;
    while (capacity < count * 2) capacity *= 2;
    *paths = (NodePaths){prefab->nodes, ARENA_NEW(arena, const char *, count),
                         arena_alloc(arena, capacity, sizeof(uint32_t)), capacity - 1,
                         scale_node_of(prefab)};
    uint32_t *repeats = ARENA_NEW(arena, uint32_t, count);
    uint32_t *unnamed = ARENA_NEW(arena, uint32_t, count + 1);
    if (!paths->steps || !paths->slots || !repeats || !unnamed) return false;
    memset(paths->slots, 0xFF, capacity * sizeof(uint32_t));

    // Authored names go first, so that a numbered one never displaces them.
    for (uint32_t i = 0; i < count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        if (!*node->name) continue;
        uint32_t *slot = slot_of(paths, node->parent, node->name);
        if (*slot == NO_INDEX) paths->steps[ *slot = i] = node->name;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (paths->steps[i]) continue;
        const PrefabNode *node = &prefab->nodes[i];
        uint32_t *number = *node->name ? &repeats[*slot_of(paths, node->parent, node->name)]
                                       : &unnamed[node->parent == NO_INDEX ? count : node->parent];
        if (!number_step(paths, i, number, arena)) return false;
    }
    return true;
}

uint32_t node_paths_child(const NodePaths *paths, uint32_t parent, const char *step) {
    return *slot_of(paths, parent == NO_INDEX ? paths->top : parent, step);
}

void node_paths_text(const NodePaths *paths, uint32_t node, char *text, size_t capacity) {
    static const char cut[] = "...";
    uint32_t above = node;
    size_t length = 0;
    for (; above != paths->top; above = paths->nodes[above].parent) {
        size_t longer = length + strlen(paths->steps[above]) + 1;
        if (longer + sizeof cut > capacity) break;
        length = longer;
    }
    if (above == node) {
        text_format(text, capacity, "%s", paths->steps[node]);
        return;
    }
    char *end = text + (above == paths->top ? length - 1 : length + strlen(cut));
    *end = '\0';
    for (; node != above; node = paths->nodes[node].parent) {
        size_t size = strlen(paths->steps[node]);
        end -= size;
        memcpy(end, paths->steps[node], size);
        if (end > text) *--end = '/';
    }
    if (above != paths->top) memcpy(text, cut, sizeof cut - 1);
}
