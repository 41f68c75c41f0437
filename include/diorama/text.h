// Text as 2D nodes. Strings are UTF-8, and lengths are in the node's units. A text is laid out the
// same at every zoom, and drawn from glyphs made for the pixels that it lands on.
#ifndef DIORAMA_TEXT_H
#define DIORAMA_TEXT_H

#include <diorama/color.h>
#include <diorama/node2d.h>

typedef enum DioTextAlign {
    DIO_TEXT_LEFT = 0,
    DIO_TEXT_CENTER = 1,
    DIO_TEXT_RIGHT = 2,
    DIO_TEXT_JUSTIFY = 3, // lines that were wrapped fill the width; the others are on the left
} DioTextAlign;

typedef enum DioTextVerticalAlign {
    DIO_TEXT_TOP = 0,
    DIO_TEXT_MIDDLE = 1,
    DIO_TEXT_BOTTOM = 2,
} DioTextVerticalAlign;

typedef struct DioTextOptions {
    DioOptionsHeader header;
    DioAsset font; // a DIO_ASSET_FONT, which the node keeps alive; none is the built-in font
    const char *font_name; // an asset's name or a path, which is loaded and takes that one's place
    float size;            // of the em, as with CSS's font-size
    DioColor color;
    float outline_width; // outwards from the glyphs; it does not move them
    DioColor outline_color;
    float width, height; // of the box that the lines are aligned in; 0 fits the text
    DioTextAlign align;
    DioTextVerticalAlign vertical_align;
    float anchor_x, anchor_y; // the point of the box that is at the node, from 0 to 1 across it
    float line_spacing;       // times the font's own distance between lines
    float letter_spacing;     // added between characters
    bool wrap;                // breaks lines to fit `width`, unless that is 0
    bool clip;                // hides what lies outside the box
    bool kerning;
    bool bold, italic; // made from the font's own glyphs; a bold or italic font looks better
    bool underline, strikeout;
} DioTextOptions;

DIO_API void dio_text_options_init(DioTextOptions *options, size_t size);
static inline DioTextOptions dio_text_options(void) {
    DioTextOptions options;
    dio_text_options_init(&options, sizeof options);
    return options;
}

// The string is copied, and may be a mebibyte long. dio_node_rect gives the box at once.
DIO_API DioNode dio_text_create(DioApp *app, const char *string, const DioTextOptions *options,
                                DioError *error);

// Valid until the string is next set or the node is destroyed. NULL if the node is no text.
DIO_API const char *dio_text_string(const DioApp *app, DioNode text);

// Fit for every frame: the same string costs one comparison. A failure changes nothing.
DIO_API bool dio_text_set_string(DioApp *app, DioNode text, const char *string, DioError *error);

// `options` must have come from dio_text_options. Setting them also takes up a reloaded font.
DIO_API bool dio_text_get_options(const DioApp *app, DioNode text, DioTextOptions *options,
                                  DioError *error);
DIO_API bool dio_text_set_options(DioApp *app, DioNode text, const DioTextOptions *options,
                                  DioError *error);

// Of the lines themselves, whatever box they are in, and without their outline.
typedef struct DioTextMetrics {
    float width, height;
    float baseline; // of the first line, down from its top
    int32_t line_count;
} DioTextMetrics;

// Lays a string out as a node would, without making one.
DIO_API bool dio_text_measure(DioApp *app, const char *string, const DioTextOptions *options,
                              DioTextMetrics *metrics, DioError *error);

#endif
