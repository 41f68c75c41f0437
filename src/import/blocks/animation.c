// An animated texture is a strip or grid of frames, described by a .mcmeta file beside it.
#include "import/blocks/reader.h"

#include "core/json_nesting.h"

#define ADVICE "the whole image is used until that is corrected"

typedef struct Frame {
    uint32_t x, y, width, height;
    uint32_t count; // of all the image's frames; 0 if it is not animated
} Frame;

static Frame first_frame(Json animation, const Image *image) {
    if (!json_exists(animation)) return (Frame){0};
    Json width = json_member(animation, "width"), height = json_member(animation, "height");
    uint32_t square = image->width < image->height ? image->width : image->height;
    bool is_square = !json_exists(width) && !json_exists(height);
    Frame frame = {
        .width = (uint32_t)json_as_whole(width, image->width, is_square ? square : image->width),
        .height =
            (uint32_t)json_as_whole(height, image->height, is_square ? square : image->height)};
    if (frame.width == 0 || frame.height == 0) {
        json_report_invalid(animation, "%s", "a frame has no size");
        return (Frame){0};
    }
    uint32_t columns = image->width / frame.width;
    frame.count = columns * (image->height / frame.height);
    Json first = json_first_item(json_member(animation, "frames"));
    if (json_kind(first) == JSON_KIND_OBJECT) first = json_required(first, "index");
    uint32_t index = (uint32_t)json_as_whole(first, frame.count - 1, 0);
    frame.x = index % columns * frame.width;
    frame.y = index / columns * frame.height;
    return frame;
}

static bool read_frame(Import *import, const char *path, const Image *image, Frame *frame,
                       DioError *error) {
    const Blob *blob = import_read_file(import, path, error);
    if (!blob) return false;
    JsonDocument document;
    bool is_read =
        json_parse_within(import->request->files.limits, &document, blob->bytes, ADVICE, error);
    if (is_read) *frame = first_frame(json_member(json_root(&document), "animation"), image);
    is_read = is_read && !document.failed;
    json_release(&document);
    if (!is_read) error_prefix(error, path);
    return is_read;
}

static uint32_t cut(TextureSet *set, const Image *image, Frame frame) {
    uint8_t *pixels = NULL;
    uint32_t still = texture_set_add_blank(set, image->name, frame.width, frame.height, &pixels);
    for (size_t y = 0; still != NO_INDEX && y < frame.height; y++) {
        memcpy(pixels + y * frame.width * 4,
               image->pixels + ((frame.y + y) * image->width + frame.x) * 4,
               (size_t)frame.width * 4);
    }
    return still;
}

// Blockbench writes "texture_size" for a texture that is meant not to be square.
static void note_lone_strip(Blocks *blocks, const Image *image) {
    if (image->height < 2 * image->width || image->height % image->width != 0) return;
    if (json_exists(blocks_inherited(blocks, "texture_size"))) return;
    notes_add(&blocks->import->notes, "texture-animated",
              "%s looks like a strip of frames, but is used whole, as in Minecraft; if it is one, "
              "put {\"animation\": {}} in %s.mcmeta",
              image->name, image->name);
}

uint32_t blocks_still_image(Blocks *blocks, TextureSet *set, const Sprite *sprite) {
    Import *import = blocks->import;
    const Image *image = texture_set_image(set, sprite->image);
    char name[PATH_CAPACITY], found[PATH_CAPACITY];
    text_format(name, sizeof name, "%s.mcmeta", path_file_name(sprite->path));
    DioError cause;
    Frame frame = {0};
    if (!path_resolve((Reference){sprite->path, name, REFERENCE_PLAIN, import->request->files},
                      found, &import->notes, &cause)) {
        texture_set_check(set, cause.code != DIO_ERROR_MEMORY);
        note_lone_strip(blocks, image);
        return sprite->image;
    }
    if (!read_frame(import, found, image, &frame, &cause)) {
        texture_set_check(set, cause.code != DIO_ERROR_MEMORY);
        notes_add(&import->notes, "mcmeta-unreadable", "%s", cause.message);
        return sprite->image;
    }
    if (frame.count < 2) return sprite->image;
    notes_add(&import->notes, "texture-animated", "%s has %u frames, and stays at its first",
              image->name, frame.count);
    return cut(set, image, frame);
}
