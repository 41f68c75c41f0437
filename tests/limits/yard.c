#include "limits/yard.h"

#include "support/quotes.h"

#include <stdlib.h>
#include <string.h>

static void ignore(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

int yard_set_up(void **state) {
    Yard *yard = *state = calloc(1, sizeof(Yard));
    DioAssetsOptions options = dio_assets_options();
    options.threads = 1; // each thread would take its share of a cap on the address space
    if (yard) yard->assets = dio_assets_create(&options, NULL);
    if (!yard || !yard->assets) return -1;
    dio_assets_on_log(yard->assets, ignore, NULL);
    return 0;
}

int yard_tear_down(void **state) {
    Yard *yard = *state;
    dio_assets_destroy(yard->assets);
    scratch_remove(&yard->scratch);
    free(yard);
    return 0;
}

static char *format_text(Yard *yard, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char nothing[1];
    size_t size = text_format_list(nothing, sizeof nothing, format, again) + 1;
    va_end(again);
    char *text = arena_alloc(&yard->scratch.arena, size, 1);
    assert_non_null(text);
    text_format_list(text, size, format, arguments);
    return text;
}

const char *yard_text(Yard *yard, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(yard, format, arguments);
    va_end(arguments);
    return text;
}

const char *yard_repeat(Yard *yard, const char *piece, size_t count) {
    size_t length = strlen(piece);
    char *text = arena_zalloc(&yard->scratch.arena, count * length + 1, 1);
    assert_non_null(text);
    for (size_t i = 0; i < count * length; i++) text[i] = piece[i % length];
    return text;
}

const char *yard_write(Yard *yard, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_text(yard, format, arguments);
    va_end(arguments);
    double_quotes(text);
    return scratch_write_text(&yard->scratch, name, text);
}

const char *yard_write_glb(Yard *yard, const char *name, GltfFile file) {
    const char *path = scratch_write(&yard->scratch, name, file.bytes, file.size);
    free(file.bytes);
    return path;
}
