#include "asset/clip_match.h"

#include "asset/node_paths.h"
#include "asset/subtree.h"

#include <stdlib.h>
#include <string.h>

// A node's transform and its morph weights are matched apart, since a mesh is often named after a
// joint.
enum { ROLE_TRANSFORM, ROLE_WEIGHTS, ROLE_COUNT };

enum { IS_JOINT = 1, HOLDS_JOINTS = 2, IS_IN_SKELETON = 4, FIRST_TAKEN_BIT = 8 };

typedef struct Candidate {
    const char *name;
    uint32_t target_count; // 0 for a transform
    uint32_t node;
    bool is_joint;
    uint32_t taken; // in the first of those that have one name, how many of them are
} Candidate;

// Of a source node in one role.
typedef struct Pairing {
    bool is_driven, is_listed;
    uint32_t node; // in the target, or NO_INDEX
} Pairing;

typedef struct Matcher {
    const Prefab *target, *source;
    uint32_t subtree;
    Notes *notes;
    uint8_t *flags; // for each of the target's nodes
    Pairing (*pairings)[ROLE_COUNT];
    Candidate *candidates;
    size_t channels, unmatched;
    char unmatched_names[512];
} Matcher;

static int role_of(const Channel *channel) {
    return channel->path == PATH_WEIGHTS ? ROLE_WEIGHTS : ROLE_TRANSFORM;
}

static const char *without_prefix(const char *name) {
    for (const char *at = name; *at; at++) {
        if (*at == ':' || *at == '|') name = at + 1;
    }
    return name;
}

static void flag_skeletons(const Prefab *prefab, uint8_t *flags) {
    for (uint32_t s = 0; s < prefab->skin_count; s++) {
        const Skin *skin = &prefab->skins[s];
        for (uint32_t i = 0; i < skin->joint_count; i++) {
            flags[skin->joints[i]] = IS_JOINT | HOLDS_JOINTS | IS_IN_SKELETON;
        }
    }
    for (uint32_t n = 0; n < prefab->node_count; n++) {
        uint32_t parent = prefab->nodes[n].parent;
        if (parent != NO_INDEX) flags[n] |= flags[parent] & IS_IN_SKELETON;
    }
    for (uint32_t n = prefab->node_count; n-- > 0;) {
        uint32_t parent = prefab->nodes[n].parent;
        if (parent != NO_INDEX) flags[parent] |= flags[n] & HOLDS_JOINTS;
    }
}

static int compare_keys(const Candidate *a, const Candidate *b) {
    if (a->target_count != b->target_count) return a->target_count < b->target_count ? -1 : 1;
    return strcmp(a->name, b->name);
}

// Of equal names, joints come first, and then the file's order.
static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    int order = compare_keys(a, b);
    if (order != 0) return order;
    if (a->is_joint != b->is_joint) return a->is_joint ? -1 : 1;
    return (a->node > b->node) - (a->node < b->node);
}

static Candidate candidate_of(const Prefab *prefab, uint32_t node, int role, bool exact) {
    const char *name = prefab->nodes[node].name;
    return (Candidate){.name = exact ? name : without_prefix(name),
                       .target_count = role == ROLE_WEIGHTS ? target_count_of(prefab, node) : 0,
                       .node = node};
}

static uint32_t list_candidates(Matcher *matcher, int role, bool exact) {
    uint32_t count = 0, end = subtree_end(matcher->target, matcher->subtree);
    for (uint32_t n = subtree_begin(matcher->subtree); n < end; n++) {
        Candidate candidate = candidate_of(matcher->target, n, role, exact);
        if (!candidate.name[0] || matcher->flags[n] & FIRST_TAKEN_BIT << role) continue;
        candidate.is_joint = matcher->flags[n] & IS_JOINT;
        matcher->candidates[count++] = candidate;
    }
    qsort(matcher->candidates, count, sizeof *matcher->candidates, compare_candidates);
    return count;
}

// NO_INDEX if none with that name is left.
static uint32_t take_candidate(Candidate *candidates, uint32_t count, const Candidate *wanted) {
    uint32_t first = 0;
    for (uint32_t end = count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (compare_keys(&candidates[middle], wanted) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    uint32_t next = first < count ? first + candidates[first].taken : count;
    if (next >= count || compare_keys(&candidates[first], wanted) != 0 ||
        compare_keys(&candidates[next], wanted) != 0) {
        return NO_INDEX;
    }
    candidates[first].taken++;
    return candidates[next].node;
}

static void pair_nodes(Matcher *matcher, int role, bool exact) {
    uint32_t count = list_candidates(matcher, role, exact), paired = 0, first = 0;
    for (uint32_t n = 0; n < matcher->source->node_count; n++) {
        Pairing *pairing = &matcher->pairings[n][role];
        if (pairing->is_driven && pairing->node == NO_INDEX) {
            Candidate wanted = candidate_of(matcher->source, n, role, exact);
            pairing->node = take_candidate(matcher->candidates, count, &wanted);
            if (pairing->node == NO_INDEX) continue;
            matcher->flags[pairing->node] |= (uint8_t)(FIRST_TAKEN_BIT << role);
            if (paired++ == 0) first = n;
        }
    }
    if (exact || paired == 0) return;
    notes_add(matcher->notes, "clip-prefix-ignored",
              "%u names match only without their prefixes, such as \"%s\" for \"%s\"", paired,
              matcher->source->nodes[first].name,
              matcher->target->nodes[matcher->pairings[first][role].node].name);
}

// The nodes of a clip product are the steps of its tracks' paths.
static bool pair_by_paths(Matcher *matcher, Arena *scratch) {
    const Prefab *source = matcher->source, *target = matcher->target;
    NodePaths paths;
    uint32_t *found = ARENA_NEW(scratch, uint32_t, source->node_count);
    if (!found || !node_paths_make(&paths, target, scratch)) return false;
    for (uint32_t n = 0; n < source->node_count; n++) {
        found[n] = node_paths_follow(&paths, found, source->nodes[n].parent, source->nodes[n].name);
        if (found[n] == NO_INDEX || !subtree_has(target, matcher->subtree, found[n])) continue;
        bool weights_fit = target_count_of(source, n) == target_count_of(target, found[n]);
        for (int role = 0; role < ROLE_COUNT; role++) {
            Pairing *pairing = &matcher->pairings[n][role];
            if (!pairing->is_driven || (role == ROLE_WEIGHTS && !weights_fit)) continue;
            pairing->node = found[n];
            matcher->flags[found[n]] |= (uint8_t)(FIRST_TAKEN_BIT << role);
        }
    }
    return true;
}

static bool pair_all_nodes(Matcher *matcher, Arena *scratch) {
    const Prefab *source = matcher->source;
    for (uint32_t c = 0; c < source->clip_count; c++) {
        for (uint32_t i = 0; i < source->clips[c].channel_count; i++) {
            const Channel *channel = &source->clips[c].channels[i];
            matcher->pairings[channel->node][role_of(channel)] = (Pairing){true, false, NO_INDEX};
        }
    }
    bool is_clip_product = source->clip_ids && !source->node_ids;
    if (is_clip_product && !pair_by_paths(matcher, scratch)) return false;
    for (int role = 0; role < ROLE_COUNT; role++) {
        pair_nodes(matcher, role, true);
        pair_nodes(matcher, role, false);
    }
    return true;
}

// Exporters key an armature where it stands in its own file, which says nothing of where it stands
// in another.
static bool only_pins_an_armature(const Matcher *matcher, const Channel *channel, uint32_t node) {
    uint8_t flags = matcher->flags[node];
    return !(flags & IS_IN_SKELETON) && (flags & HOLDS_JOINTS || node == matcher->subtree) &&
           channel_stays_at(channel, &matcher->source->nodes[channel->node].rest);
}

static void list_unmatched(Matcher *matcher, const Channel *channel, Pairing *pairing) {
    matcher->unmatched++;
    if (pairing->is_listed) return;
    pairing->is_listed = true;
    const char *name = matcher->source->nodes[channel->node].name;
    char item[160];
    text_format(item, sizeof item, "%s%s", name[0] ? name : "a node with no name",
                channel->path == PATH_WEIGHTS ? " (its morph targets)" : "");
    text_list_append(matcher->unmatched_names, sizeof matcher->unmatched_names, item);
}

static bool match_clip(Matcher *matcher, const Clip *clip, MatchedClips *matched) {
    const Prefab *source = matcher->source;
    Arena *arena = matcher->notes->arena;
    Channel *channels = ARENA_NEW(arena, Channel, clip->channel_count);
    const char *name = source->clip_count == 1
                           ? arena_format(arena, "%s", source->name)
                           : arena_format(arena, "%s/%s", source->name, clip->name);
    if (!channels || !name) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const Channel *channel = &clip->channels[i];
        Pairing *pairing = &matcher->pairings[channel->node][role_of(channel)];
        if (pairing->node == NO_INDEX) {
            list_unmatched(matcher, channel, pairing);
        } else if (!only_pins_an_armature(matcher, channel, pairing->node)) {
            channels[count] = *channel;
            channels[count++].node = pairing->node;
        }
    }
    matcher->channels += clip->channel_count;
    if (count > 0) {
        matched->clips[matched->count++] =
            (Clip){name, clip->extras, clip->duration, channels, count};
    } else {
        notes_add(matcher->notes, "clip-unmatched",
                  "\"%s\" is not added, because it moves no joint that %s has", name,
                  matcher->target->path);
    }
    return true;
}

static bool match(Matcher *matcher, Arena *scratch, MatchedClips *matched) {
    const Prefab *target = matcher->target, *source = matcher->source;
    matcher->flags = ARENA_NEW(scratch, uint8_t, target->node_count);
    matcher->candidates = ARENA_NEW(scratch, Candidate, target->node_count);
    matcher->pairings = arena_zalloc(scratch, source->node_count, sizeof *matcher->pairings);
    *matched = (MatchedClips){ARENA_NEW(matcher->notes->arena, Clip, source->clip_count), 0};
    if (!matcher->flags || !matcher->candidates || !matcher->pairings || !matched->clips) {
        return false;
    }
    flag_skeletons(target, matcher->flags);
    if (!pair_all_nodes(matcher, scratch)) return false;
    for (uint32_t c = 0; c < source->clip_count; c++) {
        if (!match_clip(matcher, &source->clips[c], matched)) return false;
    }
    if (matcher->unmatched == 0) return true;
    notes_add(matcher->notes, "channels-unmatched",
              "%zu of its %zu channels are left out, because %s has no joint for: %s",
              matcher->unmatched, matcher->channels, target->path, matcher->unmatched_names);
    return true;
}

bool clips_match(const Prefab *target, uint32_t subtree, const Prefab *source, Notes *notes,
                 MatchedClips *matched) {
    Matcher matcher = {.target = target, .source = source, .subtree = subtree, .notes = notes};
    Arena scratch = {0};
    bool done = match(&matcher, &scratch, matched);
    arena_release(&scratch);
    return done;
}
