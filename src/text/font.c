#include "text/font.h"

#include "core/limits.h"
#include "core/notes.h"
#include "text/face.h"

#include FT_TRUETYPE_TABLES_H

#include <string.h>

extern const unsigned char default_font[];
extern const size_t default_font_size;

static bool has_table(FT_Face face, FT_ULong tag) {
    FT_ULong size = 0;
    return FT_Load_Sfnt_Table(face, tag, 0, NULL, &size) == 0;
}

static void note_what_is_left_out(FT_Face face, Notes *notes) {
    if (face->num_faces > 1) {
        notes_add(notes, "font-collection", "the file holds %ld fonts, and only the first is used",
                  face->num_faces);
    }
    if (FT_HAS_MULTIPLE_MASTERS(face)) {
        notes_add(notes, "font-variable", "%s",
                  "a variable font is drawn in its default style; for another, use a static font");
    }
    if (FT_HAS_COLOR(face) || has_table(face, FT_MAKE_TAG('S', 'V', 'G', ' '))) {
        notes_add(notes, "font-color", "%s", "coloured glyphs are drawn in the text's one colour");
    }
}

// FreeType reserves what a WOFF says that it unpacks to.
static bool check_unpacked_size(const ImportRequest *request, Bytes file, DioError *error) {
    enum { SIZE_AT = 16 };
    if (file.size < SIZE_AT + 4 || memcmp(file.data, "wOF", 3) != 0) return true;
    uint64_t size = 0;
    for (int i = 0; i < 4; i++) size = size << 8 | file.data[SIZE_AT + i];
    const DioLimits *limits = request->files.limits;
    return size <= limit_unpacked(limits, file.size) ||
           error_set(error, DIO_ERROR_LIMIT,
                     "its %zu bytes claim to unpack to %llu; use the font as .ttf or .otf%s",
                     file.size, (unsigned long long)size, limit_text(limits, LIMIT_EXPANSION).text);
}

static bool check(AssetContent *content, DioError *error) {
    const Font *font = content->data;
    Face face;
    if (!face_open(&face, font->file, error)) return false;
    Notes notes = {.arena = content->arena};
    note_what_is_left_out(face.glyphs, &notes);
    face_close(&face);
    if (!notes_finish(&notes)) return error_no_memory(error);
    content->notes = notes.items;
    content->note_count = notes.count;
    return true;
}

AssetContent font_read(const ImportRequest *request, DioError *error) {
    AssetContent content = content_create(DIO_ASSET_FONT, request->path, sizeof(Font));
    Font *font = content.data;
    if (!font) {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", request->path);
    } else if (import_read_source(request, content.arena, &font->file, error)) {
        if (check_unpacked_size(request, font->file, error) && check(&content, error))
            return content;
        error_prefix(error, request->path);
    }
    content_destroy(content);
    return (AssetContent){0};
}

AssetContent font_built_in(void) {
    AssetContent content = content_create(DIO_ASSET_FONT, "the built-in font", sizeof(Font));
    Font *font = content.data;
    if (font) font->file = (Bytes){default_font, default_font_size};
    return content;
}
