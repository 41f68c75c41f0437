#include "desk.h"

#include "asset/image_codec.h"
#include "import/invariants.h"
#include "support/quotes.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int desk_set_up(void **state) {
    *state = calloc(1, sizeof(Desk));
    return *state == NULL;
}

int desk_tear_down(void **state) {
    Desk *desk = *state;
    setlocale(LC_ALL, "C");
    prefab_destroy(desk->prefab);
    scratch_remove(&desk->scratch);
    free(desk);
    return 0;
}

const char *desk_write(Desk *desk, const char *name, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    bool is_json = strcasestr(name, ".json") || strstr(name, ".mcmeta");
    if (is_json) double_quotes(text);
    remove(scratch_path(&desk->scratch, name)); // overwriting a file waits for the disk
    const char *path = scratch_write_text(&desk->scratch, name, text);
    free(text);
    return path;
}

const char *desk_write_utf16(Desk *desk, const char *name, const char *text) {
    char wide[512] = "\xFF\xFE";
    size_t size = 2;
    for (; *text && size < sizeof wide; size += 2) wide[size] = *text++;
    return scratch_write(&desk->scratch, name, wide, size);
}

void desk_write_image(Desk *desk, const char *name, uint32_t width, const uint32_t *texels,
                      size_t count) {
    uint8_t *pixels = arena_alloc(&desk->scratch.arena, count, 4);
    assert_non_null(pixels);
    for (size_t i = 0; i < count * 4; i++) pixels[i] = (uint8_t)(texels[i / 4] >> (24 - i % 4 * 8));
    remove(scratch_path(&desk->scratch, name));
    Image image = {name, width, (uint32_t)count / width, pixels};
    assert_true(
        image_write_png(&image, scratch_write_text(&desk->scratch, name, ""), &desk->error));
}

const Prefab *desk_try(Desk *desk, const char *path) {
    prefab_destroy(desk->prefab);
    desk->request.path = path;
    desk->error = (DioError){0};
    desk->prefab = import_prefab(&desk->request, &desk->error);
    if (desk->prefab) {
        assert_prefab_is_sound(desk->prefab);
    } else {
        assert_int_not_equal(desk->error.code, DIO_OK);
        assert_memory_equal(desk->error.message, path, strlen(path));
    }
    return desk->prefab;
}

const Prefab *desk_load(Desk *desk, const char *path) {
    if (!desk_try(desk, path)) fail_msg("%s", desk->error.message);
    return desk->prefab;
}

void desk_refuses(Desk *desk, const char *path, DioErrorCode code, const char *part_of_message) {
    if (desk_try(desk, path)) fail_msg("it loaded, in place of \"%s\"", part_of_message);
    assert_contains(desk->error.message, part_of_message);
    assert_int_equal(desk->error.code, code);
}

void check_note(const Prefab *prefab, const char *code, const char *part, const char *file,
                int line) {
    const char *nearest = "(no note has that code)";
    for (uint32_t i = 0; i < prefab->note_count && !strstr(nearest, part); i++) {
        if (strcmp(prefab->notes[i].code, code) == 0) nearest = prefab->notes[i].message;
    }
    check_contains(nearest, part, file, line);
}

const Texture *texture_of(const Prefab *prefab, uint32_t material, MaterialMap map) {
    assert_true(material < prefab->material_count);
    assert_int_not_equal(prefab->materials[material].maps[map].texture, NO_INDEX);
    return &prefab->textures[prefab->materials[material].maps[map].texture];
}

const Image *image_of(const Prefab *prefab, uint32_t material, MaterialMap map) {
    return &prefab->images[texture_of(prefab, material, map)->image];
}

uint32_t texel_of(const Image *image, size_t index) {
    const uint8_t *t = image->pixels + index * 4;
    return (uint32_t)t[0] << 24 | (uint32_t)t[1] << 16 | (uint32_t)t[2] << 8 | t[3];
}

DioVec3 corner_position(const Mesh *mesh, size_t corner) {
    return vec3_load(mesh->positions + (size_t)mesh_index(mesh, corner) * 3);
}

DioVec3 corner_normal(const Mesh *mesh, size_t corner) {
    assert_non_null(mesh->normals);
    return vec3_load(mesh->normals + (size_t)mesh_index(mesh, corner) * 3);
}

const float *corner_uv(const Mesh *mesh, size_t corner) {
    assert_non_null(mesh->uvs[0]);
    return mesh->uvs[0] + (size_t)mesh_index(mesh, corner) * 2;
}

DioVec3 triangle_area(const Mesh *mesh, size_t triangle) {
    DioVec3 a = corner_position(mesh, triangle * 3), b = corner_position(mesh, triangle * 3 + 1);
    DioVec3 c = corner_position(mesh, triangle * 3 + 2);
    return vec3_scale(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), 0.5f);
}
