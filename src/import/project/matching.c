#include "import/project/matching.h"

#include "core/hash.h"

#include <stdlib.h>

enum { BEFORE, AFTER };

// What two things must have in common in one pass.
enum {
    NAME = 1,
    CONTENT = 2,
    POSE = 4,
    SHOWING = 8,   // only for those that have content
    DISTINCT = 16, // only for those whose content nothing else in their export has
    IN_ORDER = 32, // several that are alike pair up in their order
};

typedef struct Keyed {
    uint64_t key;
    uint32_t side, thing;
} Keyed;

typedef struct Side {
    const Thing *things;
    uint32_t count;
    uint32_t *partners;
    uint64_t *names; // hashed, with the kind
    bool *is_distinct;
    uint32_t *first_child, *next_sibling; // the top is the parent at index `count`
    uint32_t *namesakes;                  // on the other side, within the pass's group
    uint32_t *group, group_size;          // the candidates of the passes under way
} Side;

typedef struct Matcher {
    Side sides[2];
    Keyed *keyed;
    uint32_t *paired, paired_count; // the things of AFTER that this pass has paired
} Matcher;

static int by_key(const void *first, const void *second) {
    const Keyed *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    if (a->side != b->side) return a->side < b->side ? -1 : 1;
    return (a->thing > b->thing) - (a->thing < b->thing);
}

static uint32_t sort_candidates(Matcher *matcher, unsigned pass) {
    uint32_t count = 0;
    for (uint32_t s = BEFORE; s <= AFTER; s++) {
        const Side *side = &matcher->sides[s];
        for (uint32_t g = 0; g < side->group_size; g++) {
            uint32_t i = side->group[g];
            const Thing *thing = &side->things[i];
            if (side->partners[i] != NO_INDEX || (pass & SHOWING && !thing->content) ||
                (pass & DISTINCT && !side->is_distinct[i])) {
                continue;
            }
            uint64_t facts[] = {thing->kind, pass & NAME ? side->names[i] : 0,
                                pass & CONTENT ? thing->content : 0, pass & POSE ? thing->pose : 0};
            matcher->keyed[count++] = (Keyed){hash_bytes(0, facts, sizeof facts), s, i};
        }
    }
    qsort(matcher->keyed, count, sizeof(Keyed), by_key);
    return count;
}

typedef void (*PairVisitor)(Matcher *matcher, uint32_t before, uint32_t after);

static void visit_pairs(Matcher *matcher, unsigned pass, PairVisitor visit) {
    const Keyed *keyed = matcher->keyed;
    for (uint32_t count = sort_candidates(matcher, pass), at = 0, end = 0; at < count; at = end) {
        uint32_t olds = 0;
        for (; end < count && keyed[end].key == keyed[at].key; end++)
            olds += keyed[end].side == BEFORE;
        uint32_t news = end - at - olds;
        if (!(pass & IN_ORDER) && (olds != 1 || news != 1)) continue;
        for (uint32_t i = 0; i < olds && i < news; i++)
            visit(matcher, keyed[at + i].thing, keyed[at + olds + i].thing);
    }
}

static void set_namesakes(Matcher *matcher, uint32_t before, uint32_t after) {
    matcher->sides[BEFORE].namesakes[before] = after;
    matcher->sides[AFTER].namesakes[after] = before;
}

static void pair(Matcher *matcher, uint32_t before, uint32_t after) {
    matcher->sides[BEFORE].partners[before] = after;
    matcher->sides[AFTER].partners[after] = before;
    matcher->paired[matcher->paired_count++] = after;
}

// Whether a thing that seems renamed is more likely still there under its name, and edited: it was
// duplicated first, or it is one of a row of twins that each moved into the next one's place.
static bool name_outweighs(const Matcher *matcher, uint32_t before, uint32_t after) {
    const Side *olds = &matcher->sides[BEFORE], *news = &matcher->sides[AFTER];
    uint32_t heir = olds->namesakes[before];
    if (heir == NO_INDEX || news->partners[heir] != NO_INDEX) return false;
    bool took_an_old_name = news->namesakes[after] != NO_INDEX;
    return !(took_an_old_name && olds->is_distinct[before] && news->is_distinct[after]);
}

// Undoing one pair frees a name, which may undo the next.
static void undo_outweighed(Matcher *matcher, uint32_t after) {
    Side *olds = &matcher->sides[BEFORE], *news = &matcher->sides[AFTER];
    while (after != NO_INDEX && news->partners[after] != NO_INDEX &&
           name_outweighs(matcher, news->partners[after], after)) {
        olds->partners[news->partners[after]] = NO_INDEX;
        news->partners[after] = NO_INDEX;
        uint32_t namesake = news->namesakes[after];
        after = namesake == NO_INDEX ? NO_INDEX : olds->partners[namesake];
    }
}

static void run_pass(Matcher *matcher, unsigned pass) {
    matcher->paired_count = 0;
    if (pass & NAME) {
        visit_pairs(matcher, pass, pair);
        return;
    }
    for (Side *side = matcher->sides; side <= &matcher->sides[AFTER]; side++) {
        for (uint32_t g = 0; g < side->group_size; g++) side->namesakes[side->group[g]] = NO_INDEX;
    }
    visit_pairs(matcher, NAME, set_namesakes);
    visit_pairs(matcher, pass, pair);
    for (uint32_t i = 0; i < matcher->paired_count; i++)
        undo_outweighed(matcher, matcher->paired[i]);
}

static void run_passes(Matcher *matcher, const unsigned *passes, size_t count) {
    if (!matcher->sides[BEFORE].group_size || !matcher->sides[AFTER].group_size) return;
    for (size_t i = 0; i < count; i++) run_pass(matcher, passes[i]);
}

static void group_all(Side *side) {
    side->group_size = side->count;
    for (uint32_t i = 0; i < side->count; i++) side->group[i] = i;
}

static void group_children(Side *side, uint32_t parent) {
    side->group_size = 0;
    for (uint32_t i = side->first_child[parent]; i != NO_INDEX; i = side->next_sibling[i]) {
        if (side->partners[i] == NO_INDEX) side->group[side->group_size++] = i;
    }
}

static void match_anywhere(Matcher *matcher, const unsigned *passes, size_t count) {
    group_all(&matcher->sides[BEFORE]);
    group_all(&matcher->sides[AFTER]);
    run_passes(matcher, passes, count);
}

static void match_children(Matcher *matcher, uint32_t before, uint32_t after) {
    static const unsigned passes[] = {NAME | CONTENT | POSE | IN_ORDER, CONTENT | POSE,
                                      NAME | CONTENT, NAME | POSE | SHOWING, NAME};
    group_children(&matcher->sides[BEFORE], before);
    group_children(&matcher->sides[AFTER], after);
    run_passes(matcher, passes, COUNT_OF(passes));
}

// Products are all at the top.
static void match_downwards(Matcher *matcher) {
    const Side *olds = &matcher->sides[BEFORE], *news = &matcher->sides[AFTER];
    match_children(matcher, olds->count, news->count);
    for (uint32_t i = 0; i < news->count; i++) {
        if (news->partners[i] != NO_INDEX) match_children(matcher, news->partners[i], i);
    }
}

// The one node on the other side that has all the known children of this one; or NO_INDEX.
static uint32_t holder_of_children(const Side *side, const Side *other, uint32_t parent) {
    uint32_t holder = NO_INDEX;
    for (uint32_t i = side->first_child[parent]; i != NO_INDEX; i = side->next_sibling[i]) {
        if (side->partners[i] == NO_INDEX) continue;
        uint32_t found = other->things[side->partners[i]].parent;
        if (found == NO_INDEX || (holder != NO_INDEX && found != holder)) return NO_INDEX;
        holder = found;
    }
    return holder;
}

// A group that shows nothing itself is known by what is in it.
static void match_upwards(Matcher *matcher) {
    Side *olds = &matcher->sides[BEFORE], *news = &matcher->sides[AFTER];
    // Each old node is tried once, which keeps a wide group from taking quadratic time.
    uint32_t *tried = olds->namesakes;
    for (uint32_t i = 0; i < olds->count; i++) tried[i] = false;
    matcher->paired_count = 0;
    for (uint32_t after = news->count; after-- > 0;) {
        if (news->partners[after] != NO_INDEX) continue;
        uint32_t before = holder_of_children(news, olds, after);
        if (before == NO_INDEX || olds->partners[before] != NO_INDEX || tried[before]) continue;
        tried[before] = true;
        if (olds->things[before].content == news->things[after].content &&
            holder_of_children(olds, news, before) == after) {
            pair(matcher, before, after);
        }
    }
}

static void find_distinct(Side *side, Keyed *keyed) {
    for (uint32_t i = 0; i < side->count; i++) {
        const Thing *thing = &side->things[i];
        keyed[i] = (Keyed){hash_bytes(thing->kind, &thing->content, sizeof thing->content), 0, i};
    }
    qsort(keyed, side->count, sizeof(Keyed), by_key);
    for (uint32_t i = 0; i < side->count; i++) {
        side->is_distinct[keyed[i].thing] =
            side->things[keyed[i].thing].content && (i == 0 || keyed[i - 1].key != keyed[i].key) &&
            (i + 1 == side->count || keyed[i + 1].key != keyed[i].key);
    }
}

static bool prepare(Side *side, ThingList *list, Keyed *keyed, Arena *arena) {
    size_t count = list->count;
    *side = (Side){.things = list->things, .count = list->count};
    uint32_t **arrays[] = {&side->partners, &side->first_child, &side->next_sibling,
                           &side->namesakes, &side->group};
    for (size_t a = 0; a < COUNT_OF(arrays); a++) {
        if (!(*arrays[a] = ARENA_NEW(arena, uint32_t, count + 1))) return false;
        memset(*arrays[a], 0xFF, (count + 1) * sizeof(uint32_t)); // NO_INDEX
    }
    side->names = ARENA_NEW(arena, uint64_t, count);
    side->is_distinct = ARENA_NEW(arena, bool, count);
    if (!side->names || !side->is_distinct) return false;
    for (uint32_t i = side->count; i-- > 0;) {
        const Thing *thing = &side->things[i];
        uint32_t parent = thing->parent == NO_INDEX ? side->count : thing->parent;
        side->names[i] = hash_bytes(thing->kind, thing->name, strlen(thing->name));
        side->next_sibling[i] = side->first_child[parent];
        side->first_child[parent] = i;
    }
    find_distinct(side, keyed);
    list->partners = side->partners;
    return true;
}

bool things_match(ThingList *before, ThingList *after, Arena *arena) {
    static const unsigned unmistakable[] = {CONTENT | POSE | DISTINCT};
    static const unsigned moved[] = {NAME | CONTENT | POSE, NAME | CONTENT, CONTENT | DISTINCT,
                                     CONTENT | POSE | SHOWING, NAME | POSE};
    Matcher matcher = {.keyed = ARENA_NEW(arena, Keyed, (size_t)before->count + after->count),
                       .paired = ARENA_NEW(arena, uint32_t, after->count)};
    if (!matcher.keyed || !matcher.paired ||
        !prepare(&matcher.sides[BEFORE], before, matcher.keyed, arena) ||
        !prepare(&matcher.sides[AFTER], after, matcher.keyed, arena)) {
        return false;
    }
    match_anywhere(&matcher, unmistakable, COUNT_OF(unmistakable));
    match_downwards(&matcher);
    match_anywhere(&matcher, moved, COUNT_OF(moved));
    match_upwards(&matcher);
    match_downwards(&matcher);
    return true;
}
