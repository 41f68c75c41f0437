#include "workshop.h"

#include "core/file_steps.h"
#include "core/folder_walk.h"
#include "core/hash.h"
#include "core/path_parts.h"
#include "import/import.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int workshop_open(void **state) {
    // These tests import hundreds of times, and each import would wait for a real disk.
    if (access("/dev/shm", W_OK) == 0) setenv("TMPDIR", "/dev/shm", 1);
    Workshop *shop = *state = calloc(1, sizeof *shop);
    assert_non_null(shop);
    shop->options = dio_import_options();
    shop_write(shop, "diorama.json", "{\"version\": 1}");
    return 0;
}

int workshop_close(void **state) {
    Workshop *shop = *state;
    dio_import_destroy(shop->import);
    prefab_destroy(shop->prefab);
    scratch_remove(&shop->scratch);
    free(shop);
    return 0;
}

const char *shop_path(Workshop *shop, const char *name) {
    return scratch_path(&shop->scratch, name);
}

static Bytes read_path(Workshop *shop, const char *path) {
    Bytes bytes = {0};
    if (!file_read(path, &shop->scratch.arena, &bytes, &shop->error))
        fail_msg("%s", shop->error.message);
    return bytes;
}

Bytes shop_read(Workshop *shop, const char *name) { return read_path(shop, shop_path(shop, name)); }

void shop_write(Workshop *shop, const char *name, const char *text) {
    assert_false(file_is_link(shop_path(shop, name)));
    scratch_write_text(&shop->scratch, name, text);
}

void shop_copy(Workshop *shop, const char *from, const char *to) {
    Bytes bytes = shop_read(shop, from);
    assert_false(file_is_link(shop_path(shop, to)));
    scratch_write(&shop->scratch, to, bytes.data, bytes.size);
}

void shop_move(Workshop *shop, const char *from, const char *to) {
    shop_copy(shop, from, to);
    shop_remove(shop, from);
}

void shop_remove(Workshop *shop, const char *name) {
    Scratch part = {.folder = shop_path(shop, name)};
    if (file_name_is_taken(part.folder)) scratch_remove(&part);
}

// As a link, since an import waits a moment for a file that has only just been written.
void shop_export(Workshop *shop, int number, const char *name) {
    const char *export = arena_format(&shop->scratch.arena, "%s/yard_%d.glb",
                                      SOURCE_DIR "/tests/import/project/exports", number);
    const char *path = shop_path(shop, name);
    assert_true(folder_make(path_folder(path, &shop->scratch.arena), &shop->error));
    assert_true(file_remove(path, &shop->error));
    assert_int_equal(symlink(export, path), 0);
}

bool shop_try(Workshop *shop, const char *name) {
    dio_import_destroy(shop->import);
    memset(shop->counts, 0, sizeof shop->counts);
    shop->result = NULL;
    shop->import = dio_import_start(shop_path(shop, name), &shop->options, &shop->error);
    for (const DioImportResult *result; (result = dio_import_next(shop->import, INFINITY));) {
        shop->counts[result->status]++;
        shop->result = result;
    }
    return shop->import && dio_import_wait(shop->import, &shop->error);
}

void shop_import(Workshop *shop, const char *name) {
    if (!shop_try(shop, name)) fail_msg("%s", shop->error.message);
}

const Prefab *shop_load(Workshop *shop, const char *name) {
    prefab_destroy(shop->prefab);
    shop->prefab = import_prefab(&(ImportRequest){.path = shop_path(shop, name)}, &shop->error);
    if (!shop->prefab) fail_msg("%s", shop->error.message);
    return shop->prefab;
}

const char *shop_contents(Workshop *shop, const char *folder) {
    Arena *arena = &shop->scratch.arena;
    const char *top = shop_path(shop, folder), *text = "";
    PathList files = {0};
    assert_true(folder_walk(top, arena, &files, NULL, &shop->error));
    for (uint32_t i = 0; i < files.count; i++) {
        Bytes bytes = read_path(shop, path_join(top, files.items[i], arena));
        text = arena_format(arena, "%s%s %016" PRIx64 "\n", text, files.items[i],
                            hash_bytes(0, bytes.data, bytes.size));
    }
    free(files.items);
    return text;
}

uint64_t fingerprint_of(const char *path) {
    DioError error;
    Prefab *prefab = import_prefab(&(ImportRequest){.path = path}, &error);
    if (!prefab) return 0;
    uint64_t hash = 1 + prefab->note_count;
    for (const PrefabNode *node = prefab->nodes; node < prefab->nodes + prefab->node_count; node++)
        hash = hash_bytes(hash, node->name, strlen(node->name));
    for (const Mesh *mesh = prefab->meshes; mesh < prefab->meshes + prefab->mesh_count; mesh++)
        hash = hash_bytes(hash, mesh->positions, sizeof(float[3]) * mesh->vertex_count);
    for (uint32_t i = 0; i < prefab->image_count; i++)
        hash = hash_bytes(hash, prefab->images[i].pixels, 4);
    for (uint32_t i = 0; i < prefab->material_count; i++)
        hash = hash_bytes(hash, &prefab->materials[i].base_color, sizeof(float[3]));
    for (uint32_t i = 0; i < prefab->clip_count; i++)
        hash = hash_bytes(hash, prefab->clips[i].channels[0].values, sizeof(float[3]));
    prefab_destroy(prefab);
    return hash;
}

const char *notes_of(Workshop *shop, const DioNote *notes, int64_t count, const char *code) {
    const char *text = "";
    for (int64_t i = 0; i < count; i++) {
        if (strcmp(notes[i].code, code) == 0)
            text = arena_format(&shop->scratch.arena, "%s%s\n", text, notes[i].message);
    }
    return text;
}
