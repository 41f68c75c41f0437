#include "import/loading.h"

#include "import/invariants.h"
#include "support/quotes.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int add_triangle(GltfBuilder *builder) {
    return GLTF_FLOATS(builder, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

int add_accessor_json(GltfBuilder *builder, const char *format, ...) {
    char members[1024], *before = builder->accessors;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(members, sizeof members, format, arguments);
    va_end(arguments);
    assert_true(asprintf(&builder->accessors, "%s%s{%s}", before ? before : "", before ? "," : "",
                         members) > 0);
    free(before);
    return builder->accessor_count++;
}

GltfFile text_file(const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    assert_true(length >= 0);
    double_quotes(text);
    return (GltfFile){(uint8_t *)text, (size_t)length};
}

Prefab *try_load(GltfFile file, const char *scene, DioError *error) {
    keep_as_seed(".glb", file.bytes, file.size);
    ImportRequest request = {
        .path = "test.glb", .bytes = file.bytes, .size = file.size, .scene = scene};
    Prefab *prefab = import_prefab(&request, error);
    free(file.bytes);
    if (prefab) {
        assert_prefab_is_sound(prefab);
    } else {
        assert_int_not_equal(error->code, DIO_OK);
        assert_memory_equal(error->message, "test.glb: ", 10);
    }
    return prefab;
}

Prefab *load(GltfFile file) {
    DioError error;
    Prefab *prefab = try_load(file, NULL, &error);
    if (!prefab) print_error("%s\n", error.message);
    assert_non_null(prefab);
    return prefab;
}

void assert_refused(GltfFile file, DioErrorCode code, const char *part_of_message) {
    DioError error = {0};
    prefab_destroy(try_load(file, NULL, &error));
    assert_contains(error.message, part_of_message);
    assert_int_equal(error.code, code);
}

Prefab *load_path(const char *path, JobPool *jobs) {
    DioError error;
    Prefab *prefab = import_prefab(&(ImportRequest){.path = path, .jobs = jobs}, &error);
    if (!prefab) print_error("%s\n", error.message);
    assert_non_null(prefab);
    assert_prefab_is_sound(prefab);
    return prefab;
}

const char *note_of(const Prefab *prefab, const char *code) {
    for (uint32_t i = 0; i < prefab->note_count; i++) {
        if (strcmp(prefab->notes[i].code, code) == 0) return prefab->notes[i].message;
    }
    return NULL;
}

void assert_no_notes(const Prefab *prefab) {
    if (prefab->note_count > 0) fail_msg("%s", prefab->notes[0].message);
}

void check_floats_near(const void *got, const float *want, size_t count, const char *file,
                       int line) {
    assert_non_null(got);
    for (size_t i = 0; i < count; i++)
        check_near(((const float *)got)[i], want[i], 1e-5, file, line);
}

void check_corners(const Mesh *mesh, const uint32_t *want, size_t count, const char *file,
                   int line) {
    check_near(mesh->index_count, (double)count, 0, file, line);
    for (size_t i = 0; i < count; i++) check_near(mesh_index(mesh, i), want[i], 0, file, line);
}
