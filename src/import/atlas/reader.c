#include "import/atlas/reader.h"

#include "asset/image_codec.h"

void *atlas_checked(AtlasReader *reader, void *memory) {
    if (!memory) json_report(reader->root, DIO_ERROR_MEMORY, "%s", "out of memory");
    return memory;
}

const char *atlas_keep_text(AtlasReader *reader, JsonText text) {
    const char *copy =
        atlas_checked(reader, arena_copy_text(reader->keep, text.chars, text.length));
    return copy ? copy : "";
}

uint32_t atlas_count(Json list) {
    if (json_kind(list) != JSON_KIND_OBJECT) return json_count(list);
    uint32_t count = 0;
    JSON_EACH_MEMBER(member, list) count++;
    return count;
}

void atlas_note(AtlasReader *reader, Json value, const char *code, const char *format, ...) {
    if (!notes_admit(&reader->notes, code)) return;
    char place[256], text[768];
    json_path(value, place, sizeof place);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    notes_add(&reader->notes, code, "%s%s%s", place, *place ? ": " : "", text);
}

uint16_t atlas_pixels(Json value) { return (uint16_t)json_as_whole(value, IMAGE_LARGEST_SIDE, 0); }

PixelRect atlas_rect(Json object) {
    PixelRect rect;
    rect.x = atlas_pixels(json_required(object, "x"));
    rect.y = atlas_pixels(json_required(object, "y"));
    rect.width = atlas_pixels(json_required(object, "w"));
    rect.height = atlas_pixels(json_required(object, "h"));
    return rect;
}

Borders atlas_borders_around(Json middle, const Cut *cut) {
    PixelRect rect = atlas_rect(middle);
    int right = cut->width - rect.x - rect.width, bottom = cut->height - rect.y - rect.height;
    if (right >= 0 && bottom >= 0) {
        return (Borders){rect.x, rect.y, (uint16_t)right, (uint16_t)bottom};
    }
    json_report_invalid(middle, "%dx%d pixels at (%d, %d) are not within the frame, which is %dx%d",
                        rect.width, rect.height, rect.x, rect.y, cut->width, cut->height);
    return (Borders){0};
}
