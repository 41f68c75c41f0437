#include "import/project/thing_ids.h"

#include "core/hash.h"
#include "import/key_table.h"
#include "import/project/matching.h"

enum { LONGEST_PATH = 200, AMBIGUOUS = NO_INDEX - 1 };

typedef struct Giving {
    const Meta *old;
    Thing *things;
    Arena *arena;
    KeyTable known;   // every id of the old .meta, and those given so far; 1 once it is given
    KeyTable repeats; // how many ids have been derived from each key
    KeyTable orphans; // by each of their two keys
    bool *is_back;    // for each old orphan
} Giving;

static Thing thing_of(const CookPlan *plan, const CookThing *cooked) {
    Thing thing = {.kind = cooked->kind, .name = "", .parent = cooked->parent};
    if (cooked->kind == COOK_PREFAB) return thing; // there is one, whatever it is called or holds
    thing.name = cooked->name;
    thing.content = cooked->content;
    thing.pose = cooked->pose;
    if (cooked->kind != COOK_NODE) return thing;
    const PrefabNode *node = &plan->prefab->nodes[cooked->index];
    if (node->shape == NO_INDEX && node->light == NO_INDEX && node->camera == NO_INDEX)
        thing.content = 0;
    return thing;
}

static DioId parent_id(const Thing *things, const Thing *thing) {
    return thing->parent == NO_INDEX ? (DioId){{0}} : things[thing->parent].id;
}

// A thing that comes back is known by its name under the same parent, or else by its content.
static uint32_t *orphan_slot(Giving *giving, const Thing *thing, DioId parent, bool by_content) {
    uint64_t key[] = {thing->kind, by_content, thing->content, thing->pose};
    if (!by_content) {
        key[2] = hash_bytes(0, thing->name, strlen(thing->name));
        key[3] = hash_bytes(0, &parent, sizeof parent);
    }
    return key_table_value(&giving->orphans, key, sizeof key);
}

static bool index_old(Giving *giving) {
    const Meta *old = giving->old;
    for (uint32_t i = 0; i < old->thing_count; i++) {
        if (!key_table_value(&giving->known, &old->things[i].id, sizeof(DioId))) return false;
    }
    for (uint32_t i = 0; i < old->orphan_count; i++) {
        const Thing *orphan = &old->orphans[i];
        if (!key_table_value(&giving->known, &orphan->id, sizeof(DioId))) return false;
        for (int by_content = 0; by_content < 2; by_content++) {
            uint32_t *slot = orphan_slot(giving, orphan, orphan->parent_id, by_content);
            if (!slot) return false;
            *slot = *slot == NO_INDEX ? i : AMBIGUOUS;
        }
    }
    return true;
}

static bool find_orphan(Giving *giving, const Thing *thing, const Thing **found) {
    for (int by_content = 0; by_content < 2 && !*found; by_content++) {
        if (by_content ? !thing->content : !*thing->name) continue;
        uint32_t *slot = orphan_slot(giving, thing, parent_id(giving->things, thing), by_content);
        if (!slot) return false;
        if (*slot >= AMBIGUOUS || giving->is_back[*slot]) continue;
        giving->is_back[*slot] = true;
        *found = &giving->old->orphans[*slot];
    }
    return true;
}

// So the same source and .meta give the same ids on any machine. No id is ever used twice.
static bool derive_id(Giving *giving, Thing *thing) {
    DioId parent = thing->parent == NO_INDEX ? giving->old->id : giving->things[thing->parent].id;
    DioId base = id_derive(id_derive(parent, thing_kind_names[thing->kind]), thing->name);
    uint32_t *repeats = key_table_value(&giving->repeats, &base, sizeof base);
    while (repeats) {
        char number[16];
        text_format(number, sizeof number, "%u", ++*repeats); // from NO_INDEX to 0
        thing->id = id_derive(base, number);
        size_t known_count = giving->known.count;
        if (!key_table_value(&giving->known, &thing->id, sizeof(DioId))) return false;
        if (giving->known.count > known_count) return true;
    }
    return false;
}

static bool give_id(Giving *giving, Thing *thing, const Thing *before) {
    if (!before && !find_orphan(giving, thing, &before)) return false;
    if (!before) return derive_id(giving, thing);
    uint32_t *given = key_table_value(&giving->known, &before->id, sizeof(DioId));
    if (!given) return false;
    thing->file = before->file;
    thing->kept = before->kept;
    // A .meta that was merged by hand may have an id twice.
    if (*given == 1 || id_is_null(before->id)) return derive_id(giving, thing);
    *given = 1;
    thing->id = before->id;
    return true;
}

static const char *path_of_names(const Thing *things, const Thing *node, Arena *arena) {
    char path[LONGEST_PATH + 8], *start = path + sizeof path - 1;
    *start = '\0';
    for (;; node = &things[node->parent]) {
        size_t length = strlen(node->name);
        if (length + 4 > (size_t)(start - path))
            return *start ? arena_format(arena, "...%s", start) : node->name;
        memcpy(start -= length, node->name, length);
        if (node->parent == NO_INDEX) return arena_copy_text(arena, start, strlen(start));
        *--start = '/';
    }
}

static bool list_orphans(Giving *giving, const uint32_t *partners, Meta *meta, Notes *notes) {
    const Meta *old = giving->old;
    meta->orphans = ARENA_NEW(giving->arena, Thing, (size_t)old->orphan_count + old->thing_count);
    meta->orphan_count = 0;
    if (!meta->orphans) return false;
    for (uint32_t i = 0; i < old->orphan_count; i++) {
        if (!giving->is_back[i]) meta->orphans[meta->orphan_count++] = old->orphans[i];
    }
    for (uint32_t i = 0; i < old->thing_count; i++) {
        if (partners[i] != NO_INDEX) continue;
        Thing orphan = old->things[i];
        bool is_node = orphan.kind == COOK_NODE;
        orphan.parent_id = parent_id(old->things, &orphan);
        orphan.path = is_node ? path_of_names(old->things, &orphan, giving->arena) : "";
        if (!orphan.path) return false;
        meta->orphans[meta->orphan_count++] = orphan;
        notes_add(notes, "orphan",
                  "the %s \"%s\" is gone, or has changed in both name and content; its id %s is "
                  "kept in the .meta, and is its own again if it comes back",
                  thing_kind_names[orphan.kind], is_node ? orphan.path : orphan.file,
                  dio_id_text(orphan.id).chars);
    }
    return true;
}

bool things_give_ids(Meta *meta, CookPlan *plan, Arena *arena, Notes *notes) {
    const Meta old = *meta;
    Giving giving = {.old = &old,
                     .things = ARENA_NEW(arena, Thing, plan->thing_count),
                     .arena = arena,
                     .known = {.arena = arena},
                     .repeats = {.arena = arena},
                     .orphans = {.arena = arena},
                     .is_back = ARENA_NEW(arena, bool, old.orphan_count)};
    if (!giving.things || !giving.is_back || !index_old(&giving)) return false;
    for (uint32_t i = 0; i < plan->thing_count; i++)
        giving.things[i] = thing_of(plan, &plan->things[i]);
    ThingList before = {.things = old.things, .count = old.thing_count};
    ThingList after = {.things = giving.things, .count = plan->thing_count};
    if (!things_match(&before, &after, arena)) return false;
    for (uint32_t i = 0; i < plan->thing_count; i++) {
        uint32_t partner = after.partners[i];
        if (!give_id(&giving, &giving.things[i], partner == NO_INDEX ? NULL : &old.things[partner]))
            return false;
        plan->things[i].id = giving.things[i].id;
    }
    meta->things = giving.things;
    meta->thing_count = plan->thing_count;
    meta->product_count = plan->product_count;
    return list_orphans(&giving, before.partners, meta, notes);
}
