// The images of an atlas.
#include "import/atlas/reader.h"

#include "asset/image_codec.h"
#include "core/error.h"
#include "core/path.h"

#include <math.h>

static bool use_placeholder(AtlasReader *reader, Image *page) {
    static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {48, 48, 48, 255}};
    uint8_t *pixels =
        ATLAS_NEW(reader, reader->keep, uint8_t, PLACEHOLDER_SIDE * PLACEHOLDER_SIDE * 4);
    for (size_t i = 0; pixels && i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++) {
        memcpy(pixels + i * 4, colors[(i + i / PLACEHOLDER_SIDE) % 2], 4);
    }
    *page = (Image){"placeholder", PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, pixels};
    return atlas_ok(reader);
}

static bool resolve(AtlasReader *reader, const char *text, char found[PATH_CAPACITY],
                    DioError *cause) {
    Reference reference = {reader->path, text, REFERENCE_URI, reader->files};
    return path_resolve(reference, found, &reader->notes, cause);
}

static bool decode(AtlasReader *reader, Json about, Bytes encoded, Image *page, DioError *cause) {
    if (!image_measure_within(reader->files.limits, encoded, page, cause)) return false;
    size_t size = (size_t)page->width * page->height * 4;
    if (!budget_spend_pixels(&reader->budget, encoded, page, cause))
        return json_fail(about, cause->code, "%s", cause->message);
    Arena memory = {0};
    uint8_t *pixels = arena_alloc(&memory, size, 1);
    if (!pixels) return error_no_memory(cause);
    if (!image_decode(encoded, page, pixels, cause)) {
        arena_release(&memory);
        return false;
    }
    arena_adopt(reader->keep, &memory);
    page->pixels = pixels;
    return true;
}

static bool load(AtlasReader *reader, Json about, const char *path, Image *page, DioError *cause) {
    Arena file = {0};
    Bytes encoded;
    bool was_read = budget_count_file(&reader->budget, path, cause) &&
                    files_read(reader->files, path, &file, &encoded, cause);
    bool decoded = was_read && decode(reader, about, encoded, page, cause);
    if (was_read && !decoded) error_prefix(cause, path);
    arena_release(&file);
    return decoded;
}

static void note_failure(AtlasReader *reader, Json place, const char *code, const DioError *cause,
                         const char *result) {
    if (cause->code == DIO_ERROR_MEMORY) {
        atlas_checked(reader, NULL);
    } else {
        atlas_note(reader, place, code, "%s. Until then %s", cause->message, result);
    }
}

static void read_normal_map(AtlasReader *reader, Json about, uint32_t page) {
    Json value = json_member(about, "normalMap");
    const char *text = json_as_text(value).chars;
    if (!*text) return;
    char path[PATH_CAPACITY];
    DioError cause;
    Image *normals = &reader->pages[reader->image_count];
    const Image *image = &reader->pages[page];
    bool exists = resolve(reader, text, path, &cause);
    if (!exists || !load(reader, about, path, normals, &cause)) {
        note_failure(reader, value, exists ? "image-unreadable" : "image-missing", &cause,
                     "there is no normal map");
    } else if (normals->width != image->width || normals->height != image->height) {
        json_report(value, DIO_ERROR_INVALID,
                    "the normal map \"%s\" is %ux%u, and \"%s\" is %ux%u; export both again", text,
                    normals->width, normals->height, image->name, image->width, image->height);
    } else {
        normals->name = image->name;
        reader->normal_maps[page] = reader->image_count++;
    }
}

static void compare_sizes(AtlasReader *reader, Json about, const Image *page) {
    Json size = json_member(about, "size");
    double width = json_as_double(json_member(size, "w"), page->width);
    double height = json_as_double(json_member(size, "h"), page->height);
    if (width == page->width && height == page->height) return;
    atlas_note(
        reader, size, "atlas-size",
        "it says %gx%g, but \"%s\" is %ux%u, so frames may be cut wrongly; export both again",
        width, height, page->name, page->width, page->height);
}

// Exporters write it as a number or as text.
static void check_scale(AtlasReader *reader, Json about) {
    Json value = json_member(about, "scale");
    double scale = 1;
    if (json_kind(value) != JSON_KIND_TEXT) {
        scale = json_as_double(value, 1);
    } else if (!text_to_double(json_as_text(value).chars, &scale)) {
        scale = NAN;
    }
    if (scale == 1) return;
    atlas_note(reader, value, "atlas-scale",
               "a scale of %g is not applied: frames are as large as they are in the image; scale "
               "the nodes to undo it",
               scale);
}

// Aseprite names no image when only the data is exported.
static const char *image_name(AtlasReader *reader, Json about) {
    const char *name = json_as_text(json_member(about, "image")).chars;
    if (*name) return name;
    name = atlas_checked(reader, arena_format(&reader->scratch, "%s.png", reader->sheet->name));
    if (name)
        atlas_note(reader, about, "image-unnamed", "it names no image, so \"%s\" is used", name);
    return name;
}

bool atlas_read_page(AtlasReader *reader, Json about, uint32_t page, bool *found) {
    const char *name = image_name(reader, about);
    if (!atlas_ok(reader)) return false;
    check_scale(reader, about);
    reader->normal_maps[page] = NO_INDEX;
    Image *image = &reader->pages[page];
    char path[PATH_CAPACITY];
    DioError cause;
    bool exists = resolve(reader, name, path, &cause);
    *found = exists && load(reader, about, path, image, &cause);
    if (!*found) {
        note_failure(reader, json_member(about, "image"),
                     exists ? "image-unreadable" : "image-missing", &cause,
                     "a checker stands in for its frames");
        return use_placeholder(reader, image);
    }
    name = path_file_name(path);
    image->name = atlas_keep_text(reader, (JsonText){name, (uint32_t)strlen(name)});
    compare_sizes(reader, about, image);
    read_normal_map(reader, about, page);
    return atlas_ok(reader);
}
