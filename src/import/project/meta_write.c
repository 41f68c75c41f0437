#include "core/bounded_file.h"
#include "core/error.h"
#include "core/file_lock.h"
#include "core/file_steps.h"
#include "core/hash.h"
#include "core/options_json.h"
#include "core/path_parts.h"
#include "import/project/meta.h"
#include "import/project/values.h"

enum { LOCK_SECONDS = 60 };

static void write_kept(JsonWriter *writer, const KeptMember *kept) {
    for (; kept; kept = kept->next) json_write_raw(writer, kept->key, kept->json);
}

static void begin_thing(JsonWriter *writer, const Thing *thing) {
    json_begin_object(writer, NULL, JSON_ONE_LINE);
    json_write_id(writer, "id", thing->id);
}

static void end_thing(JsonWriter *writer, const Thing *thing) {
    if (*thing->name) json_write_text(writer, "name", thing->name);
    json_write_hash(writer, "content", thing->content);
    json_write_hash(writer, "pose", thing->pose);
    write_kept(writer, thing->kept);
    json_end(writer);
}

static void write_products(JsonWriter *writer, const Meta *meta) {
    json_begin_array(writer, "products", JSON_LINES);
    for (const Thing *thing = meta->things; thing < meta->things + meta->product_count; thing++) {
        begin_thing(writer, thing);
        json_write_text(writer, "kind", thing_kind_names[thing->kind]);
        json_write_text(writer, "file", thing->file);
        json_write_hash(writer, "sum", thing->sum);
        end_thing(writer, thing);
    }
    json_end(writer);
}

// By depth and not by parent, so that a new node is one new line.
static void write_nodes(JsonWriter *writer, const Meta *meta, uint32_t *depths) {
    json_begin_array(writer, "nodes", JSON_LINES);
    for (uint32_t i = meta->product_count; i < meta->thing_count; i++) {
        const Thing *node = &meta->things[i];
        depths[i] = node->parent == NO_INDEX ? 0 : depths[node->parent] + 1;
        begin_thing(writer, node);
        json_write_whole(writer, "depth", depths[i]);
        end_thing(writer, node);
    }
    json_end(writer);
}

static void write_orphans(JsonWriter *writer, const Meta *meta) {
    json_begin_array(writer, "orphans", JSON_LINES);
    for (const Thing *thing = meta->orphans; thing < meta->orphans + meta->orphan_count; thing++) {
        begin_thing(writer, thing);
        json_write_text(writer, "kind", thing_kind_names[thing->kind]);
        if (*thing->path) json_write_text(writer, "path", thing->path);
        if (!id_is_null(thing->parent_id)) json_write_id(writer, "parent", thing->parent_id);
        end_thing(writer, thing);
    }
    json_end(writer);
}

static bool encode(const Meta *meta, Arena *arena, Bytes *bytes, DioError *error) {
    uint32_t *depths = ARENA_NEW(arena, uint32_t, meta->thing_count);
    if (!depths) return error_no_memory(error);
    JsonWriter writer = {0};
    json_begin_object(&writer, NULL, JSON_LINES);
    json_write_whole(&writer, "version", META_VERSION);
    if (!id_is_null(meta->id)) json_write_id(&writer, "id", meta->id);
    if (*meta->path) json_write_text(&writer, "path", meta->path);
    if (meta->has_settings) {
        json_begin_object(&writer, "settings", JSON_LINES);
        options_to_json(&writer, &meta->settings, OPTIONS_ALL);
        write_kept(&writer, meta->kept_settings);
        json_end(&writer);
    }
    write_kept(&writer, meta->kept);
    if (meta->product_count > 0) write_products(&writer, meta);
    if (meta->thing_count > meta->product_count) write_nodes(&writer, meta, depths);
    if (meta->orphan_count > 0) write_orphans(&writer, meta);
    json_end(&writer);
    return json_finish(&writer, arena, bytes, error);
}

MetaSaving meta_draft(const char *asset, const Meta *old, Meta *meta, Arena *arena, Bytes *text,
                      DioError *error) {
    *text = (Bytes){0};
    Bytes on_disk, before, after;
    const char *path = meta_path(asset, arena);
    if (!meta_read_bytes(asset, arena, &on_disk, &meta->sum, error)) return META_FAILED;
    if (meta->sum != old->sum) return META_OVERTAKEN;
    if (!path) return (void)error_no_memory(error), META_FAILED;
    if (!encode(old, arena, &before, error) || !encode(meta, arena, &after, error))
        return META_FAILED;
    // A file that differs only in its layout or line ends is left as its owner saved it.
    if (old->sum && before.size == after.size && memcmp(before.data, after.data, after.size) == 0)
        return META_SAVED;
    if (!bounded_file_check(LARGEST_PROJECT_FILE, path, after.size, error)) return META_FAILED;
    if (file_is_link(path)) {
        error_format(error, DIO_ERROR_IO,
                     "%s: it is a link, and an import writes through none; put the file there",
                     path);
        return META_FAILED;
    }
    meta->sum = hash_bytes(0, after.data, after.size) | 1;
    *text = after;
    return META_SAVED;
}

static MetaSaving replace(const char *asset, const Meta *old, Meta *meta, Arena *arena,
                          DioError *error) {
    Bytes text;
    const char *path = meta_path(asset, arena);
    if (!path) return (void)error_no_memory(error), META_FAILED;
    MetaSaving saving = meta_draft(asset, old, meta, arena, &text, error);
    return !text.data || file_write_as(FILE_LOCKED, path, text, error) ? saving : META_FAILED;
}

MetaSaving meta_save(const char *asset, const Meta *old, Meta *meta, Arena *arena,
                     DioError *error) {
    const char *folder = path_folder(asset, arena);
    if (!folder) return (void)error_no_memory(error), META_FAILED;
    FileLock lock;
    if (!file_lock_folder(&lock, folder, LOCK_SECONDS, error)) return META_FAILED;
    MetaSaving saving = replace(asset, old, meta, arena, error);
    file_unlock(lock);
    return saving;
}
