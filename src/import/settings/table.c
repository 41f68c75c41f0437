#include "import/settings/table.h"

#define SETTING(member, type, text, ...) FIELD(DioImportSettings, member, type, text, __VA_ARGS__)

static const DioField fields[] = {
    SETTING(scale, FLOAT, "1", .min = 1e-6, .max = 1e6,
            .help = "Goes on the model's root, and never into its geometry."),
    SETTING(trim_clips, BOOL, "off", .help = "Cuts the time before each clip's first key."),
    SETTING(merge_clips, BOOL, "off", .help = "Joins clips that each move their own objects."),
    SETTING(merge_static, BOOL, "off", .help = "Joins the meshes that no clip moves, by material."),
    SETTING(palette, BOOL, "off",
            .help = "Turns flat-coloured materials into one, with a strip of colours."),
    SETTING(flip_v, BOOL, "off", .help = "Turns texture coordinates upside down."),
};

const DioFieldTable import_settings_table =
    FIELD_TABLE(DioImportSettings, dio_import_settings, fields);

void dio_import_settings_init(DioImportSettings *settings, size_t size) {
    options_init(&import_settings_table, settings, size);
}
