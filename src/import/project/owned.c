#include "import/project/owned.h"

#include "core/error.h"
#include "core/file_mark.h"
#include "core/file_steps.h"
#include "core/path_parts.h"
#include "import/project/asset_id.h"

enum { NOT_OURS = NO_INDEX - 1 };

static uint32_t *slot_of(Owned *owned, const char *name) {
    uint32_t *slot = key_table_value(&owned->by_name, name, strlen(name));
    owned->out_of_memory |= !slot;
    return slot;
}

OwnedFile *owned_file(Owned *owned, const char *name) {
    const uint32_t *slot = slot_of(owned, name);
    return slot && *slot < NOT_OURS ? &owned->files[*slot] : NULL;
}

bool owned_name_is_free(const char *name, void *context) {
    Owned *owned = context;
    const char *path = path_join(owned->output, name, owned->by_name.arena);
    owned->out_of_memory |= !path;
    return !path || owned_file(owned, name) || !file_name_is_taken(path);
}

typedef struct Examined {
    RecordedFile file; // the sum is 0 if it is not a file that can be read
    OwnLabel label;
    const char *path;
} Examined;

static bool examine(Owned *owned, const char *name, Examined *found, DioError *error) {
    *found = (Examined){.path = path_join(owned->output, name, owned->by_name.arena)};
    if (!found->path) return error_no_memory(error);
    found->file = (RecordedFile){name, file_mark(found->path).lasting, 0};
    if (!found->file.mark || file_is_link(found->path)) return true;
    Arena scratch = {0};
    Bytes bytes;
    bool was_read = file_read(found->path, &scratch, &bytes, error);
    if (was_read) {
        found->file.sum = record_sum(bytes);
        found->label = own_label_of(bytes);
    }
    arena_release(&scratch);
    return was_read;
}

static bool add(Owned *owned, const Examined *found, bool is_edited, DioError *error) {
    if (found->label.is_newer) {
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "%s: a newer Diorama wrote it, so this one does not replace it; update "
                         "Diorama, or delete the file",
                         found->path);
    }
    uint32_t *slot = slot_of(owned, found->file.path);
    if (!slot) return error_no_memory(error);
    *slot = owned->count;
    owned->files[owned->count++] = (OwnedFile){found->file, is_edited, false};
    return true;
}

static bool is_open(Owned *owned, const char *name) {
    const uint32_t *slot = slot_of(owned, name);
    return slot && *slot == NO_INDEX;
}

static bool is_in_meta(const Meta *meta, DioId id) {
    for (uint32_t i = 0; i < meta->product_count; i++) {
        if (dio_id_equal(meta->things[i].id, id)) return true;
    }
    for (uint32_t i = 0; i < meta->orphan_count; i++) {
        if (dio_id_equal(meta->orphans[i].id, id)) return true;
    }
    return false;
}

static bool add_recorded(Owned *owned, const Claims *claims, DioError *error) {
    for (uint32_t i = 0; i < claims->recorded.count; i++) {
        const RecordedFile *written = &claims->recorded.items[i];
        Examined found;
        if (!is_open(owned, written->path)) continue;
        if (!examine(owned, written->path, &found, error)) return false;
        bool is_edited = found.file.sum != written->sum;
        // Ours was deleted, and another asset has taken the name.
        bool is_another =
            is_edited && !id_is_null(found.label.id) && !is_in_meta(claims->meta, found.label.id);
        if (found.file.sum && !is_another && !add(owned, &found, is_edited, error)) return false;
    }
    return true;
}

static bool add_listed(Owned *owned, const Meta *meta, DioError *error) {
    for (uint32_t i = 0; i < meta->product_count; i++) {
        const Thing *thing = &meta->things[i];
        Examined found;
        if (!is_open(owned, thing->file)) continue;
        if (!examine(owned, thing->file, &found, error)) return false;
        bool agrees = thing->kind == COOK_IMAGE ? found.file.sum == thing->sum
                                                : dio_id_equal(found.label.id, thing->id);
        if (!found.file.sum || !(agrees || found.label.is_newer)) continue;
        if (!add(owned, &found, false, error)) return false;
        owned->has_unrecorded = true;
    }
    return true;
}

// An exporter that now writes an image as a file may give it the name that its product had.
static bool rule_out_inputs(Owned *owned, const Claims *claims, Arena *arena) {
    const char *output = path_real_folder(claims->output, arena);
    for (uint32_t i = 0; output && i < claims->inputs.count; i++) {
        if (!claims->inputs.items[i].mark) continue;
        const char *path = path_join(claims->source_folder, claims->inputs.items[i].path, arena);
        const char *name = path_relative(output, path_real(path, arena), arena);
        uint32_t *slot = name ? slot_of(owned, name) : NULL;
        if (!slot) return false;
        *slot = NOT_OURS;
    }
    return output != NULL;
}

bool owned_find(const Claims *claims, Arena *arena, Owned *owned, DioError *error) {
    size_t most = (size_t)claims->recorded.count + claims->meta->product_count;
    *owned =
        (Owned){claims->output, ARENA_NEW(arena, OwnedFile, most), .by_name = {.arena = arena}};
    if (!owned->files || !rule_out_inputs(owned, claims, arena)) return error_no_memory(error);
    return add_recorded(owned, claims, error) && add_listed(owned, claims->meta, error) &&
           (!owned->out_of_memory || error_no_memory(error));
}
