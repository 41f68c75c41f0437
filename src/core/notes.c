#include "core/notes.h"

#include "core/printable.h"

#include <string.h>

enum { MOST_OF_ONE_CODE = 16, MOST_ADMITTED = 4 * MOST_OF_ONE_CODE };

static bool make_room(Notes *notes) {
    if (notes->count < notes->capacity) return true;
    uint32_t capacity = notes->capacity ? notes->capacity * 2 : 8;
    DioNote *items = ARENA_NEW(notes->arena, DioNote, capacity);
    NoteTally *tallies = ARENA_NEW(notes->arena, NoteTally, capacity);
    if (!items || !tallies) return false;
    for (uint32_t i = 0; i < notes->count; i++) {
        items[i] = notes->items[i];
        tallies[i] = notes->tallies[i];
    }
    notes->items = items;
    notes->tallies = tallies;
    notes->capacity = capacity;
    return true;
}

void notes_add(Notes *notes, const char *code, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);

    uint32_t of_this_code = 0;
    for (uint32_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].code, code) != 0) continue;
        if (strcmp(notes->items[i].message, message) == 0) return;
        if (++of_this_code == MOST_OF_ONE_CODE) {
            notes->tallies[i].left_out++;
            return;
        }
    }
    const char *copy = arena_copy_text(notes->arena, message, strlen(message));
    if (!copy || !make_room(notes)) {
        notes->out_of_memory = true;
        return;
    }
    notes->items[notes->count++] = (DioNote){code, copy};
}

bool notes_have_room(const Notes *notes, const char *code) {
    uint32_t of_this_code = 0;
    for (uint32_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].code, code) == 0) of_this_code++;
    }
    return of_this_code < MOST_OF_ONE_CODE;
}

bool notes_admit(Notes *notes, const char *code) {
    NoteTally *first = NULL, *last = NULL;
    for (uint32_t i = 0; i < notes->count; i++) {
        if (strcmp(notes->items[i].code, code) != 0) continue;
        last = &notes->tallies[i];
        if (!first) first = last;
    }
    if (!first) return !notes->out_of_memory;
    if (notes_have_room(notes, code) && first->admitted++ < MOST_ADMITTED) return true;
    last->left_out++;
    return false;
}

bool notes_finish(Notes *notes) {
    for (uint32_t i = 0; i < notes->count; i++) {
        if (notes->tallies[i].left_out == 0) continue;
        const char *message = arena_format(notes->arena, "%s (and %u more like it)",
                                           notes->items[i].message, notes->tallies[i].left_out);
        if (!message) return false;
        notes->items[i].message = message;
        notes->tallies[i].left_out = 0;
    }
    return !notes->out_of_memory;
}
