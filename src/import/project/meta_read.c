#include "core/bounded_file.h"
#include "core/error.h"
#include "core/file_stamp.h"
#include "core/hash.h"
#include "core/options_json.h"
#include "import/project/meta.h"
#include "import/project/values.h"

const char *const thing_kind_names[] = {"mesh", "image", "material", "clip", "prefab", "node"};

const char *meta_path(const char *asset, Arena *arena) {
    return arena_format(arena, "%s.meta", asset);
}

static KeptMember **keep(Json member, KeptMember **end, Arena *arena) {
    KeptMember *kept = ARENA_NEW(arena, KeptMember, 1);
    const char *key = arena_copy_text(arena, json_key(member).chars, json_key(member).length);
    const char *json = json_to_text(member, arena);
    if (!kept || !key || !json) {
        json_report(member, DIO_ERROR_MEMORY, "%s", "out of memory");
        return end;
    }
    *kept = (KeptMember){key, json, NULL};
    *end = kept;
    return &kept->next;
}

static KeptMember *keep_all_but(Json object, const char *const *keys, Arena *arena) {
    KeptMember *first = NULL, **end = &first;
    JSON_EACH_MEMBER(member, object) {
        const char *const *key = keys;
        while (*key && strcmp(*key, json_key(member).chars) != 0) key++;
        if (!*key) end = keep(member, end, arena);
    }
    return first;
}

static Thing read_thing(Json item, bool is_node, Arena *arena) {
    static const char *const keys[] = {"id",  "kind",  "name",   "content", "pose", "file",
                                       "sum", "depth", "parent", "path",    NULL};
    Thing thing = {.kind = COOK_NODE, .id = json_as_id(json_required(item, "id"))};
    if (!is_node) {
        thing.kind = json_as_choice(json_required(item, "kind"), thing_kind_names,
                                    COUNT_OF(thing_kind_names), COOK_NODE);
    }
    thing.name = json_as_copy(json_member(item, "name"), arena);
    thing.content = json_as_hash(json_member(item, "content"));
    thing.pose = json_as_hash(json_member(item, "pose"));
    thing.parent = NO_INDEX;
    thing.kept = keep_all_but(item, keys, arena);
    return thing;
}

static void read_products(Json products, Meta *meta, Arena *arena) {
    JSON_EACH_ITEM(item, products) {
        Thing product = read_thing(item, false, arena);
        if (product.kind == COOK_NODE) json_report_invalid(item, "%s", "a node is not a product");
        product.file = json_as_product_name(json_required(item, "file"), arena);
        product.sum = json_as_hash(json_member(item, "sum"));
        meta->things[meta->thing_count++] = product;
    }
    meta->product_count = meta->thing_count;
}

static void read_nodes(Json nodes, Meta *meta, Arena *arena) {
    uint32_t *last_at_depth = json_room_for(nodes, sizeof(uint32_t), arena), deepest = 0;
    if (!last_at_depth) return;
    JSON_EACH_ITEM(item, nodes) {
        Thing node = read_thing(item, true, arena);
        // A merge of two people's versions may leave a gap, which is no reason to refuse the ids.
        uint32_t depth = (uint32_t)json_as_whole(json_member(item, "depth"), UINT32_MAX, 0);
        if (depth > deepest) depth = deepest;
        if (depth > 0) node.parent = last_at_depth[depth - 1];
        last_at_depth[depth] = meta->thing_count;
        deepest = depth + 1;
        meta->things[meta->thing_count++] = node;
    }
}

static void read_orphans(Json orphans, Meta *meta, Arena *arena) {
    meta->orphans = json_room_for(orphans, sizeof(Thing), arena);
    if (!meta->orphans) return;
    JSON_EACH_ITEM(item, orphans) {
        Thing orphan = read_thing(item, false, arena);
        orphan.parent_id = json_as_id(json_member(item, "parent"));
        orphan.path = json_as_copy(json_member(item, "path"), arena);
        meta->orphans[meta->orphan_count++] = orphan;
    }
}

static void read_settings(Json settings, Meta *meta, Arena *arena, Notes *notes) {
    meta->has_settings = json_exists(settings);
    OptionsReader reader = {.texts = arena, .notes = notes};
    if (!options_from_json(&reader, settings, &meta->settings)) return;
    KeptMember **end = &meta->kept_settings;
    JSON_EACH_MEMBER(member, settings) {
        if (!dio_options_find(&meta->settings, json_key(member).chars))
            end = keep(member, end, arena);
    }
}

static void read_members(Json top, Meta *meta, Arena *arena, Notes *notes) {
    static const char *const keys[] = {"version",  "id",    "path",    "settings",
                                       "products", "nodes", "orphans", NULL};
    if (!json_version(top, META_VERSION)) return;
    meta->id = json_as_id(json_member(top, "id"));
    meta->path = json_as_copy(json_member(top, "path"), arena);
    meta->kept = keep_all_but(top, keys, arena);
    read_settings(json_member(top, "settings"), meta, arena, notes);
    Json products = json_member(top, "products"), nodes = json_member(top, "nodes");
    meta->things = ARENA_NEW(arena, Thing, (size_t)json_count(products) + json_count(nodes));
    if (!meta->things) {
        json_report(top, DIO_ERROR_MEMORY, "%s", "out of memory");
        return;
    }
    read_products(products, meta, arena);
    read_nodes(nodes, meta, arena);
    read_orphans(json_member(top, "orphans"), meta, arena);
}

bool meta_parse(Bytes text, Arena *arena, Meta *meta, Notes *notes, DioError *error) {
    *meta = (Meta){.path = "", .settings = dio_import_settings()};
    JsonDocument document;
    bool parsed = json_parse(&document, text,
                             "mend it, or restore it from version control; deleting it loses the "
                             "asset's ids and settings",
                             error);
    document.source = text;
    if (parsed) read_members(json_root(&document), meta, arena, notes);
    bool valid = parsed && !document.failed;
    json_release(&document);
    return valid;
}

bool meta_read_bytes(const char *asset, Arena *arena, Bytes *bytes, uint64_t *sum,
                     DioError *error) {
    const char *path = meta_path(asset, arena);
    *sum = 0;
    if (!path) return error_no_memory(error);
    DioError cause;
    if (bounded_file_read(LARGEST_PROJECT_FILE, path, arena, bytes, &cause)) {
        *sum = hash_bytes(0, bytes->data, bytes->size) | 1;
    } else if (cause.code != DIO_ERROR_NOT_FOUND) {
        *error = cause;
        return false;
    }
    return true;
}

bool meta_read(const char *asset, Arena *arena, Meta *meta, Notes *notes, DioError *error) {
    *meta = (Meta){.path = "", .settings = dio_import_settings()};
    Bytes text;
    uint64_t sum = 0;
    if (!meta_read_bytes(asset, arena, &text, &sum, error)) return false;
    if (sum != 0 && !meta_parse(text, arena, meta, notes, error)) {
        const char *path = meta_path(asset, arena);
        error_prefix(error, path ? path : asset);
        return false;
    }
    meta->sum = sum;
    return true;
}

const char *meta_prefab_file(const Meta *meta) {
    for (uint32_t i = 0; i < meta->product_count; i++) {
        if (meta->things[i].kind == COOK_PREFAB) return meta->things[i].file;
    }
    return NULL;
}
