#include "scene/sprite_look.h"

#include "asset/image_codec.h"
#include "core/error.h"
#include "core/options.h"

static const char *const blend_names[] = {"normal", "additive", "multiply", "screen", NULL};
static const char *const billboard_names[] = {"none", "camera", "upright", "fixed", NULL};

#define PIXELS(member, text)                                                                       \
    FIELD(DioSpriteOptions, member, INT, "0", .max = IMAGE_LARGEST_SIDE, .help = (text))
#define ANCHOR(member, text)                                                                       \
    FIELD(DioSpriteOptions, member, FLOAT, "unset", .min = -LARGEST_ANCHOR, .max = LARGEST_ANCHOR, \
          .optional = true, .help = text " Unset is the atlas's pivot, or else the centre.")
#define SIZE(member)                                                                               \
    FIELD(DioSpriteOptions, member, FLOAT, "unset", .max = LARGEST_SPRITE, .optional = true,       \
          .help = "In pixels, as drawn. Unset is the frame's own.")
#define BORDER(member)                                                                             \
    FIELD(DioSpriteOptions, member, INT, "-1", .min = -1, .max = IMAGE_LARGEST_SIDE,               \
          .help = "Pixels at this edge that do not stretch. -1 is the atlas's, or else none.")

static const DioField sprite_fields[] = {
    FIELD(DioSpriteOptions, frame, STRING, "",
          .help = "The name of an atlas's frame. Empty goes by frame_index."),
    FIELD(DioSpriteOptions, frame_index, INT, "0", .max = INT32_MAX,
          .help = "Of the grid if there is one, else of the atlas."),
    PIXELS(region_x, "The left edge of the part of the image or frame that is used."),
    PIXELS(region_y, "The top edge of that part."),
    PIXELS(region_width, "The width of that part. 0 takes all the rest."),
    PIXELS(region_height, "The height of that part. 0 takes all the rest."),
    PIXELS(frame_width, "Cuts that part into a grid of frames this wide. 0 is one column."),
    PIXELS(frame_height, "Cuts that part into a grid of frames this high. 0 is one row."),
    PIXELS(margin, "Pixels before the grid's first row and column."),
    PIXELS(spacing, "Pixels between the grid's frames."),
    ANCHOR(anchor_x, "The point at the node's position, from 0 (left) to 1 (right)."),
    ANCHOR(anchor_y, "The point at the node's position, from 0 (top) to 1 (bottom)."),
    SIZE(width),
    SIZE(height),
    FIELD(DioSpriteOptions, flip_x, BOOL, "off", .help = "Swaps left and right, about the anchor."),
    FIELD(DioSpriteOptions, flip_y, BOOL, "off", .help = "Swaps top and bottom, about the anchor."),
    FIELD(DioSpriteOptions, blend, ENUM, "normal", .choices = blend_names,
          .help = "How it mixes with what is behind it."),
    FIELD(DioSpriteOptions, filter, ENUM, "auto", .choices = filter_names,
          .help = "Auto is the app's, or else nearest."),
    BORDER(border_left),
    BORDER(border_top),
    BORDER(border_right),
    BORDER(border_bottom),
    FIELD(DioSpriteOptions, normal_map, STRING, "",
          .help = "The name or path of an image of the same size. An atlas's own wins."),
    FIELD(DioSpriteOptions, green_down, BOOL, "off",
          .help = "The normal map's green points down, as DirectX has it."),
    FIELD(DioSpriteOptions, shininess, FLOAT, "0", .max = MOST_SHININESS,
          .help = "Higher makes smaller highlights on a normal map. 0 is matte."),
    FIELD(DioSpriteOptions, self_lit, BOOL, "off", .help = "Neither darkened nor shaded."),
    FIELD(DioSpriteOptions, billboard, ENUM, "none", .choices = billboard_names,
          .help = "Puts it in the 3D world, and says how it turns to the camera."),
    FIELD(DioSpriteOptions, pixels_per_meter, FLOAT, "100", .min = 1e-6, .max = 1e6,
          .help = "Its size in the 3D world."),
    FIELD(DioSpriteOptions, alpha_cutoff, FLOAT, "unset", .max = 1, .optional = true,
          .help = "In 3D, less alpha is cut out and the rest is solid; 0 blends. Unset is 0.5 "
                  "with the normal blend, else 0."),
};
static const DioFieldTable sprite_table =
    FIELD_TABLE(DioSpriteOptions, dio_sprite_options, sprite_fields);

void dio_sprite_options_init(DioSpriteOptions *options, size_t size) {
    options_init(&sprite_table, options, size);
}

bool sprite_options_read(const DioSpriteOptions *given, DioSpriteOptions *checked,
                         DioError *error) {
    return options_read(&sprite_table, given, checked, error);
}

bool sprite_options_write(const DioSpriteOptions *values, DioSpriteOptions *given,
                          DioError *error) {
    return options_write(&sprite_table, values, given, error);
}

// The region is checked against one frame, and another may be smaller.
static Cut cut_of_region(const Look *look, const Sheet *sheet) {
    Cut cut = sheet->frames[look->sheet_frame].cut;
    PixelRect part = look->region;
    if ((part.x | part.y | part.width | part.height) == 0) return cut;
    if (part.width == 0 && part.x < cut.width) part.width = (uint16_t)(cut.width - part.x);
    if (part.height == 0 && part.y < cut.height) part.height = (uint16_t)(cut.height - part.y);
    return cut_crop(cut, part);
}

// The grid along one axis. As in Tiled, the last cell needs no margin after it.
typedef struct Cells {
    uint32_t size, count;
} Cells;

static Cells cells_along(const Look *look, uint32_t size, uint32_t room) {
    uint32_t margin = look->margin;
    if (size == 0) return room > 2 * margin ? (Cells){room - 2 * margin, 1} : (Cells){0};
    if (room < margin + size) return (Cells){size, 0};
    return (Cells){size, (room - margin + look->spacing) / (size + look->spacing)};
}

uint32_t look_frame_count(const Look *look, const Sheet *sheet) {
    if (!look_has_grid(look)) return sheet->frame_count;
    Cut cut = cut_of_region(look, sheet);
    return cells_along(look, look->cell_width, cut.width).count *
           cells_along(look, look->cell_height, cut.height).count;
}

static Cut cut_of_look(const Look *look, const Sheet *sheet) {
    Cut cut = cut_of_region(look, sheet);
    if (!look_has_grid(look)) return cut;
    Cells columns = cells_along(look, look->cell_width, cut.width);
    Cells rows = cells_along(look, look->cell_height, cut.height);
    if (columns.count == 0) return cut;
    uint32_t x = look->margin + look->cell % columns.count * (columns.size + look->spacing);
    uint32_t y = look->margin + look->cell / columns.count * (rows.size + look->spacing);
    return cut_crop(
        cut, (PixelRect){(uint16_t)x, (uint16_t)y, (uint16_t)columns.size, (uint16_t)rows.size});
}

bool look_check_frame(const Look *look, const AssetContent *content, int32_t index,
                      DioError *error) {
    uint32_t count = look_frame_count(look, content->data);
    if ((uint32_t)index < count) return true;
    bool lacks_grid = content->type == DIO_ASSET_IMAGE && !look_has_grid(look);
    return error_set(error, DIO_ERROR_NOT_FOUND, "%s: there is no frame %d; %s has %u, from 0%s",
                     content->path, index, look_has_grid(look) ? "the grid" : "it", count,
                     lacks_grid ? "; set frame_width and frame_height to cut it into more" : "");
}

static bool check_region(const Look *look, const AssetContent *content, DioError *error) {
    const SheetFrame *frame = &sheet_of(content)->frames[look->sheet_frame];
    PixelRect part = look->region;
    if (part.x + part.width > frame->cut.width || part.y + part.height > frame->cut.height) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: the region of %dx%d at (%d, %d) is not within \"%s\", which is %dx%d",
                         content->path, part.width, part.height, part.x, part.y, frame->name,
                         frame->cut.width, frame->cut.height);
    }
    if (look_frame_count(look, content->data) > 0) return true;
    Cut cut = cut_of_region(look, content->data);
    return error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: no frame of %dx%d with a margin of %d fits in %dx%d pixels; check "
                     "frame_width and frame_height",
                     content->path, look->cell_width, look->cell_height, look->margin, cut.width,
                     cut.height);
}

static bool check_borders(const Look *look, const AssetContent *content, DioError *error) {
    int given[4];
    for (int side = 0; side < 4; side++) {
        given[side] = look->borders[side] < 0 ? 0 : look->borders[side];
    }
    Cut cut = cut_of_look(look, content->data);
    return (given[0] + given[2] <= cut.width && given[1] + given[3] <= cut.height) ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: borders of %d + %d across and %d + %d down overlap in a frame of %dx%d",
                     content->path, given[0], given[2], given[1], given[3], cut.width, cut.height);
}

bool look_read(const DioSpriteOptions *options, const AssetContent *content, Look *look,
               DioError *error) {
    *look = (Look){.region = {(uint16_t)options->region_x, (uint16_t)options->region_y,
                              (uint16_t)options->region_width, (uint16_t)options->region_height},
                   .cell_width = (uint16_t)options->frame_width,
                   .cell_height = (uint16_t)options->frame_height,
                   .margin = (uint16_t)options->margin,
                   .spacing = (uint16_t)options->spacing,
                   .borders = {(int16_t)options->border_left, (int16_t)options->border_top,
                               (int16_t)options->border_right, (int16_t)options->border_bottom},
                   .anchor = {options->anchor_x, options->anchor_y},
                   .size = {options->width, options->height},
                   .flip_x = options->flip_x,
                   .flip_y = options->flip_y};
    bool is_named = options->frame && options->frame[0];
    if (is_named) look->sheet_frame = sheet_require_frame(content, options->frame, error);
    if (look->sheet_frame == NO_INDEX) return false;
    if (look_has_grid(look) && !check_region(look, content, error)) return false;
    if (look_has_grid(look) || !is_named) {
        if (!look_check_frame(look, content, options->frame_index, error)) return false;
        look_set_frame(look, (uint32_t)options->frame_index);
    }
    return check_region(look, content, error) && check_borders(look, content, error);
}

void look_describe(const Look *look, const Sheet *sheet, DioSpriteOptions *options) {
    bool needs_name = look_has_grid(look) && sheet->frame_count > 1;
    options->frame = needs_name ? sheet->frames[look->sheet_frame].name : NULL;
    options->frame_index = (int32_t)look_frame(look);
    options->region_x = look->region.x;
    options->region_y = look->region.y;
    options->region_width = look->region.width;
    options->region_height = look->region.height;
    options->frame_width = look->cell_width;
    options->frame_height = look->cell_height;
    options->margin = look->margin;
    options->spacing = look->spacing;
    options->anchor_x = look->anchor.x;
    options->anchor_y = look->anchor.y;
    options->width = look->size.x;
    options->height = look->size.y;
    options->flip_x = look->flip_x;
    options->flip_y = look->flip_y;
    options->border_left = look->borders[0];
    options->border_top = look->borders[1];
    options->border_right = look->borders[2];
    options->border_bottom = look->borders[3];
}

static float given_or(float given, float fallback) { return isnan(given) ? fallback : given; }

static uint16_t border_within(int given, int fallback, int room) {
    int border = given < 0 ? fallback : given;
    return (uint16_t)(border < room ? border : room);
}

Layout look_lay_out(const Look *look, const Sheet *sheet) {
    const SheetFrame *frame = &sheet->frames[look->sheet_frame];
    Cut cut = cut_of_look(look, sheet);
    DioVec2 size = {given_or(look->size.x, cut.width), given_or(look->size.y, cut.height)};
    Layout layout = {.cut = cut,
                     .size = size,
                     .origin = {given_or(look->anchor.x, frame->pivot.x) * size.x,
                                given_or(look->anchor.y, frame->pivot.y) * size.y},
                     .mirror = {look->flip_x ? -1 : 1, look->flip_y ? -1 : 1}};
    if (size.x == (float)cut.width && size.y == (float)cut.height) return layout;
    bool is_whole = cut.width == frame->cut.width && cut.height == frame->cut.height;
    Borders own = is_whole ? frame->borders : (Borders){0}, *borders = &layout.borders;
    borders->left = border_within(look->borders[0], own.left, cut.width);
    borders->top = border_within(look->borders[1], own.top, cut.height);
    borders->right = border_within(look->borders[2], own.right, cut.width - borders->left);
    borders->bottom = border_within(look->borders[3], own.bottom, cut.height - borders->top);
    return layout;
}
