#include "text/lettering.h"

#include "text/face.h"

#include <string.h>

extern const unsigned char default_font[];
extern const size_t default_font_size;

static bool draw_letter(FT_Face face, FT_ULong character, Arena *arena, Letter *letter) {
    if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT))
        return false;
    FT_GlyphSlot glyph = face->glyph;
    size_t width = glyph->bitmap.width, height = glyph->bitmap.rows;
    uint8_t *coverage = arena_alloc(arena, width, height);
    for (size_t y = 0; coverage && width > 0 && y < height; y++)
        memcpy(coverage + y * width, glyph->bitmap.buffer + y * (size_t)glyph->bitmap.pitch, width);
    *letter = (Letter){coverage,       glyph->bitmap_left, -glyph->bitmap_top,
                       (int32_t)width, (int32_t)height,    (int32_t)(glyph->advance.x + 32) / 64};
    return coverage != NULL;
}

bool lettering_init(Lettering *lettering, uint32_t size, Arena *arena, DioError *error) {
    Face face;
    if (!face_open(&face, (Bytes){default_font, default_font_size}, error)) return false;
    bool drawn = FT_Set_Pixel_Sizes(face.glyphs, 0, size) == 0;
    for (FT_ULong c = FIRST_LETTER; drawn && c <= LAST_LETTER; c++)
        drawn = draw_letter(face.glyphs, c, arena, &lettering->letters[c - FIRST_LETTER]);
    face_close(&face);
    return drawn || error_no_memory(error);
}

static const Letter *letter_of(const Lettering *lettering, char c) {
    return &lettering->letters[(c >= FIRST_LETTER && c <= LAST_LETTER ? c : '?') - FIRST_LETTER];
}

int32_t lettering_width(const Lettering *lettering, const char *text) {
    int32_t width = 0;
    for (; *text; text++) width += letter_of(lettering, *text)->advance;
    return width;
}

static void blend(Page page, int32_t x, int32_t y, uint32_t color, uint32_t share) {
    if (x < 0 || x >= page.width || y < 0 || y >= page.height) return;
    uint8_t *pixel = page.pixels + ((size_t)y * (size_t)page.width + (size_t)x) * 4;
    const uint32_t ink[] = {color >> 16 & 255, color >> 8 & 255, color & 255, 255};
    for (int i = 0; i < 4; i++)
        pixel[i] = (uint8_t)((ink[i] * share + pixel[i] * (255 - share) + 127) / 255);
}

void lettering_write(const Lettering *lettering, Page page, int32_t x, int32_t y, const char *text,
                     uint32_t color) {
    for (; *text; text++) {
        const Letter *letter = letter_of(lettering, *text);
        for (int32_t at = 0; at < letter->width * letter->height; at++) {
            blend(page, x + letter->left + at % letter->width, y + letter->top + at / letter->width,
                  color, letter->coverage[at]);
        }
        x += letter->advance;
    }
}
