#include "scene/label.h"

#include "core/options.h"
#include "scene/figure_node.h"
#include "scene/label_figure.h"
#include "text/font.h"

#include <stdlib.h>
#include <string.h>

static const char *const aligns[] = {"left", "center", "right", "justify", NULL};
static const char *const vertical_aligns[] = {"top", "middle", "bottom", NULL};

#define TEXT_FIELD(...) FIELD(DioTextOptions, __VA_ARGS__)

static const DioField text_fields[] = {
    TEXT_FIELD(font_name, STRING, "", .help = "A font's asset name or path, in place of `font`."),
    TEXT_FIELD(size, FLOAT, "16", .min = 0.001, .max = 100000,
               .help = "The height of the em, as with CSS's font-size."),
    TEXT_FIELD(color, COLOR, "white", .help = "The colour of the glyphs."),
    TEXT_FIELD(outline_width, FLOAT, "0", .max = 10000,
               .help = "How far an outline reaches out from the glyphs."),
    TEXT_FIELD(outline_color, COLOR, "black", .help = "The colour of the outline."),
    TEXT_FIELD(width, FLOAT, "0", .max = 1e9,
               .help = "The width of the box that the lines are in. 0 fits the text."),
    TEXT_FIELD(height, FLOAT, "0", .max = 1e9, .help = "The height of the box. 0 fits the text."),
    TEXT_FIELD(align, ENUM, "left", .choices = aligns,
               .help = "Where each line is across the box."),
    TEXT_FIELD(vertical_align, ENUM, "top", .choices = vertical_aligns,
               .help = "Where the lines are down the box."),
    TEXT_FIELD(anchor_x, FLOAT, "0", .min = -1000, .max = 1000,
               .help = "The point of the box that is at the node: 0 is its left and 1 its right."),
    TEXT_FIELD(anchor_y, FLOAT, "0", .min = -1000, .max = 1000,
               .help = "0 is the box's top and 1 its bottom."),
    TEXT_FIELD(line_spacing, FLOAT, "1", .max = 1000,
               .help = "Multiplies the font's own distance between lines."),
    TEXT_FIELD(letter_spacing, FLOAT, "0", .min = -100000, .max = 100000,
               .help = "Added between characters."),
    TEXT_FIELD(wrap, BOOL, "on", .help = "Breaks lines to fit the width, unless that is 0."),
    TEXT_FIELD(clip, BOOL, "off", .help = "Hides what lies outside the box."),
    TEXT_FIELD(kerning, BOOL, "on", .help = "Spaces pairs such as AV as the font says."),
    TEXT_FIELD(bold, BOOL, "off", .help = "Thickens the font's glyphs."),
    TEXT_FIELD(italic, BOOL, "off", .help = "Slants the font's glyphs."),
    TEXT_FIELD(underline, BOOL, "off", .help = "Draws a line under the text."),
    TEXT_FIELD(strikeout, BOOL, "off", .help = "Draws a line through the text."),
};
static const DioFieldTable text_table = FIELD_TABLE(DioTextOptions, dio_text_options, text_fields);

void dio_text_options_init(DioTextOptions *options, size_t size) {
    options_init(&text_table, options, size);
}

bool label_options_read(const DioTextOptions *given, DioTextOptions *checked, DioError *error) {
    return options_read(&text_table, given, checked, error);
}

bool label_options_write(const Label *label, DioTextOptions *given, DioError *error) {
    return options_write(&text_table, &label->options, given, error);
}

static bool open_fonts(Scene *scene, DioAsset own) {
    if (!scene->labels) scene->labels = calloc(1, sizeof *scene->labels);
    Labels *labels = scene->labels;
    if (!labels) return false;
    if (labels->built_in_font.id == 0) {
        AssetContent content = font_built_in();
        if (content.data) labels->built_in_font = registry_add(scene->registry, content, NULL);
        if (labels->built_in_font.id == 0) return false;
    }
    DioAsset assets[] = {
        [FONT_OWN] = own.id ? own : labels->built_in_font, [FONT_FALLBACK] = labels->built_in_font};
    for (int i = 0; i < FONT_CHOICES; i++) {
        labels->fonts[i] = typeface_of(registry_get(scene->registry, assets[i]));
        if (!labels->fonts[i]) return false;
    }
    return true;
}

bool labels_lay_out(Scene *scene, const char *string, const DioTextOptions *options) {
    return open_fonts(scene, options->font) &&
           layout_text(&scene->labels->layout, string, options, scene->labels->fonts);
}

void labels_release(Scene *scene) {
    if (!scene->labels) return;
    registry_drop_load(scene->registry, scene->labels->built_in_font);
    layout_release(&scene->labels->layout);
    free(scene->labels);
    scene->labels = NULL;
}

static void let_go_of_fonts(Scene *scene, Label *label) {
    if (!label->fonts[FONT_OWN]) return;
    label_unpin(label);
    revision_drop(label->fonts[FONT_OWN]->revision);
    registry_drop_use(scene->registry, label->options.font);
}

static void show_layout(const Scene *scene, Flat *flat) {
    flat->rect = scene->labels->layout.box;
    flat_mark_stale(flat);
}

bool label_set_options(Scene *scene, Flat *flat, const DioTextOptions *options) {
    Label *label = flat->data;
    if (!labels_lay_out(scene, label->string.items, options)) return false;
    registry_add_use(scene->registry, options->font);
    revision_hold(scene->labels->fonts[FONT_OWN]->revision);
    let_go_of_fonts(scene, label);
    figure_clear(flat->figure);
    memcpy(label->fonts, scene->labels->fonts, sizeof label->fonts);
    label->options = *options;
    show_layout(scene, flat);
    return true;
}

// The string may be the end of the label's own, which then has room already.
static bool copy_string(Label *label, const char *string) {
    size_t size = strlen(string) + 1;
    if (!ARRAY_RESERVE(label->string, size)) return false;
    memmove(label->string.items, string, size);
    return true;
}

bool label_set_string(Scene *scene, Flat *flat, const char *string) {
    Label *label = flat->data;
    memcpy(scene->labels->fonts, label->fonts, sizeof label->fonts);
    if (!layout_text(&scene->labels->layout, string, &label->options, label->fonts) ||
        !copy_string(label, string)) {
        return false;
    }
    show_layout(scene, flat);
    return true;
}

static bool build(Scene *scene, Flat *flat, float density) {
    Label *label = flat->data;
    TextLayout *layout = &scene->labels->layout;
    return layout_text(layout, label->string.items, &label->options, label->fonts) &&
           label_fill_figure(label, layout, density, flat->is_faded, flat->figure);
}

static void release(Scene *scene, Flat *flat) {
    Label *label = flat->data;
    let_go_of_fonts(scene, label);
    free(label->string.items);
    free(label);
}

const FlatKind label_kind = {.build = build, .release = release, .minds_fading = true};

bool label_add(Scene *scene, uint32_t slot, const char *string, const DioTextOptions *options) {
    Paint paint = {.filter = DIO_FILTER_LINEAR};
    Flat *flat = figure_node_add(scene, slot, &label_kind, sizeof(Label), paint);
    return flat && copy_string(flat->data, string) && label_set_options(scene, flat, options);
}
