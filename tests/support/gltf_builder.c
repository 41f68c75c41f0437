#include "support/gltf_builder.h"

#include "support/check.h"
#include "support/quotes.h"
#include "support/scratch.h"

#include <spng.h>
#include <stdlib.h>
#include <string.h>

static void append_list(char **text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void append_list(char **text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t old_length = *text ? strlen(*text) : 0;
    size_t added = text_format_list(NULL, 0, format, arguments) + 1;
    char *grown = realloc(*text, old_length + added);
    assert_non_null(grown);
    text_format_list(grown + old_length, added, format, again);
    va_end(again);
    *text = grown;
}

static void append(char **text, const char *format, ...) PRINTF_LIKE(2, 3);
static void append(char **text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(text, format, arguments);
    va_end(arguments);
}

int gltf_add_view(GltfBuilder *builder, const void *bytes, size_t size) {
    size_t offset = builder->binary_size;
    builder->binary_size += (size + 3) & ~(size_t)3;
    uint8_t *grown = realloc(builder->binary, builder->binary_size);
    assert_non_null(grown);
    builder->binary = grown;
    memset(grown + offset, 0, builder->binary_size - offset);
    memcpy(grown + offset, bytes, size);
    append(&builder->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}",
           builder->views ? "," : "", offset, size);
    return builder->view_count++;
}

static size_t element_size(const char *type, int component) {
    size_t side = type[0] == 'S' ? 1 : (size_t)(type[3] - '0');
    size_t bytes = component <= GLTF_U8 ? 1 : component <= GLTF_U16 ? 2 : 4;
    return (type[0] == 'M' ? side * side : side) * bytes;
}

int gltf_add_accessor(GltfBuilder *builder, const char *type, int component, const void *values,
                      size_t size) {
    int view = gltf_add_view(builder, values, size);
    int plain = component & ~GLTF_NORMALIZED;
    append(&builder->accessors, "%s{'bufferView':%d,'type':'%s','componentType':%d,'count':%zu%s}",
           builder->accessors ? "," : "", view, type, plain, size / element_size(type, plain),
           component & GLTF_NORMALIZED ? ",'normalized':true" : "");
    return builder->accessor_count++;
}

int gltf_add_image(GltfBuilder *builder, uint32_t width, uint32_t height, const uint8_t *rgba) {
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_ihdr(encoder, &(struct spng_ihdr){.width = width,
                                               .height = height,
                                               .bit_depth = 8,
                                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA});
    int status = spng_encode_image(encoder, rgba, (size_t)width * height * 4, SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    assert_int_equal(status, 0);
    size_t size = 0;
    void *png = spng_get_png_buffer(encoder, &size, &status);
    assert_non_null(png);
    append(&builder->images, "%s{'bufferView':%d,'mimeType':'image/png'}",
           builder->images ? "," : "", gltf_add_view(builder, png, size));
    free(png);
    spng_ctx_free(encoder);
    return builder->image_count++;
}

static uint8_t *put_chunk(uint8_t *out, const char *tag, const void *bytes, size_t size) {
    uint32_t length = (uint32_t)size;
    memcpy(out, &length, 4);
    memcpy(out + 4, tag, 4);
    memcpy(out + 8, bytes, size);
    return out + 8 + size;
}

static GltfFile wrap_in_glb(const char *json, const GltfBuilder *builder) {
    size_t json_size = strlen(json);
    GltfFile file = {NULL, 20 + json_size + (builder->binary ? 8 + builder->binary_size : 0)};
    file.bytes = malloc(file.size);
    assert_non_null(file.bytes);
    const uint32_t header[] = {0x46546C67, 2, (uint32_t)file.size};
    memcpy(file.bytes, header, sizeof header);
    uint8_t *next = put_chunk(file.bytes + sizeof header, "JSON", json, json_size);
    if (builder->binary) put_chunk(next, "BIN", builder->binary, builder->binary_size);
    return file;
}

GltfFile gltf_finish(GltfBuilder *builder, const char *members, ...) {
    char *json = NULL;
    append(&json, "{'asset':{'version':'2.0'},");
    if (builder->views) {
        append(&json, "'buffers':[{'byteLength':%zu}],'bufferViews':[%s],", builder->binary_size,
               builder->views);
    }
    if (builder->accessors) append(&json, "'accessors':[%s],", builder->accessors);
    if (builder->images) append(&json, "'images':[%s],", builder->images);
    va_list arguments;
    va_start(arguments, members);
    append_list(&json, members, arguments);
    va_end(arguments);
    append(&json, "}%*s", (int)(3 - strlen(json) % 4), "");
    double_quotes(json);

    GltfFile file = wrap_in_glb(json, builder);
    keep_as_seed(".glb", file.bytes, file.size);
    free(json);
    free(builder->binary);
    free(builder->views);
    free(builder->accessors);
    free(builder->images);
    *builder = (GltfBuilder){0};
    return file;
}
