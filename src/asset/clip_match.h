// Fits the clips of one file to the nodes of another, by name.
#ifndef DIORAMA_ASSET_CLIP_MATCH_H
#define DIORAMA_ASSET_CLIP_MATCH_H

#include "asset/prefab.h"
#include "core/notes.h"

// Their channels drive the target's nodes. Their keys and extras are still the source's.
typedef struct MatchedClips {
    Clip *clips;
    uint32_t count;
} MatchedClips;

// Matches within a subtree of `target` (see subtree.h): a clip product's paths first, then exact
// names, and then names without a prefix that ends in ':' or '|'. The only clip of run.glb is
// called "run", and several in moves.glb are "moves/<clip>". A clip that matches nothing is left
// out.
//
// The result is in the notes' arena. False if there is no memory.
bool clips_match(const Prefab *target, uint32_t subtree, const Prefab *source, Notes *notes,
                 MatchedClips *matched);

#endif
