// ASCII in the built-in font at one size, for writing straight into pixels.
#ifndef DIORAMA_TEXT_LETTERING_H
#define DIORAMA_TEXT_LETTERING_H

#include "core/arena.h"
#include "core/error.h"

enum { FIRST_LETTER = ' ', LAST_LETTER = '~' };

typedef struct Letter {
    const uint8_t *coverage;
    int32_t left, top, width, height; // the first two from the pen, with Y down
    int32_t advance;
} Letter;

typedef struct Lettering {
    Letter letters[LAST_LETTER - FIRST_LETTER + 1];
} Lettering;

// RGBA, premultiplied, top row first.
typedef struct Page {
    uint8_t *pixels;
    int32_t width, height;
} Page;

// `size` is the em in pixels. The letters' pictures go in `arena`.
bool lettering_init(Lettering *lettering, uint32_t size, Arena *arena, DioError *error);

int32_t lettering_width(const Lettering *lettering, const char *text);

// In an opaque 0xRRGGBB, from `x` along the baseline `y`. What is off the page is left out.
void lettering_write(const Lettering *lettering, Page page, int32_t x, int32_t y, const char *text,
                     uint32_t color);

#endif
