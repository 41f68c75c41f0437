// Putting a fresh spawn of a file in the place of an older one, while the old nodes keep their
// handles and all that the game has done to them. The spawn is what can fail; none of this can.
#ifndef DIORAMA_SCENE_GRAFT_H
#define DIORAMA_SCENE_GRAFT_H

#include "scene/scene.h"

// What a file made of a node. Whatever differs from this is the game's doing.
typedef struct Authored {
    Transform local;
    DioNode parent;
    DioColor tint;
    float opacity;
    bool is_hidden;
} Authored;

Authored graft_describe(const Scene *scene, uint32_t slot);

// An empty node to spawn into, beside `root`. NO_INDEX if there is no memory.
uint32_t graft_begin(Scene *scene, uint32_t root);

// Exchanges one kind between two nodes, of which either may have none.
#define GRAFT_EXCHANGE(scene, array, kind, a, b)                                                   \
    do {                                                                                           \
        NodeDetails *both = (scene)->details.items;                                                \
        uint32_t of_a = both[a].kind, of_b = both[b].kind;                                         \
        both[a].kind = of_b;                                                                       \
        both[b].kind = of_a;                                                                       \
        if (of_a != NO_INDEX) (scene)->array.items[of_a].slot = (b);                               \
        if (of_b != NO_INDEX) (scene)->array.items[of_b].slot = (a);                               \
    } while (0)

// The old node takes the fresh one's name, children, place in the tree and values, except where it
// is no longer as it was `before`; a root, for which that is NULL, takes only the first two. The
// fresh one is then destroyed, with the kinds that it has by now. Parents must come first.
void graft_node(Scene *scene, uint32_t old, uint32_t fresh, const Authored *before);

// Destroys a node that the file no longer has; children must come first. What the game put under it
// moves up to its parent, unless it `takes_children` along. The handle may be stale.
void graft_prune(Scene *scene, DioNode old, bool takes_children);

#endif
