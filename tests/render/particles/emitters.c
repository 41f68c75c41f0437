#include "emitters.h"

#include <stdio.h>
#include <string.h>

static void add_image(DioAssets *assets, const char *name, int32_t side, const uint8_t *pixels) {
    if (dio_asset_load(assets, name, NULL, &(DioError){0}).id != 0) return;
    assert_true(
        dio_asset_add_name(assets, dio_image_create(assets, side, side, pixels, NULL), name, NULL));
}

DioEmitterOptions emitter_with(DioApp *app, const char *settings) {
    static const uint8_t corners[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    static char text[1024]; // which the options point into
    add_image(dio_app_assets(app), "white", 1, corners[3]);
    add_image(dio_app_assets(app), "corners", 2, (const uint8_t *)corners);
    DioEmitterOptions options = dio_emitter_options();
    snprintf(text, sizeof text, "rate=0;lifetime=100;speed=0;image=white;filter=nearest;%s",
             settings);
    for (char *rest = NULL, *name = strtok_r(text, ";", &rest); name;
         name = strtok_r(NULL, ";", &rest)) {
        char *value = strchr(name, '=');
        assert_non_null(value);
        *value = '\0';
        DioError error;
        if (!dio_options_set(&options, name, value + 1, &error)) fail_msg("%s", error.message);
    }
    return options;
}

static DioNode emit_in(DioApp *app, const char *settings, bool is_2d) {
    DioEmitterOptions options = emitter_with(app, settings);
    DioEffectSettings effect = dio_effect_settings();
    effect.is_2d = is_2d;
    DioError error;
    DioNode node = dio_effect_spawn_emitter(app, &options, &effect, &error);
    if (node.id == 0) fail_msg("%s", error.message);
    return node;
}

DioNode emit(DioApp *app, const char *settings) { return emit_in(app, settings, false); }

DioNode emit_2d(DioApp *app, const char *settings) { return emit_in(app, settings, true); }

DioNode launch(DioApp *app, DioNode effect, DioVec3 position, DioVec3 velocity) {
    assert_true(dio_effect_add_particle(app, effect, NULL, position, velocity, NULL));
    return effect;
}

DioNode place(DioApp *app, DioNode effect, float x, float y, float z) {
    return launch(app, effect, (DioVec3){x, y, z}, (DioVec3){0});
}

void run_for(DioApp *app, int sixtieths) {
    for (int i = 0; i < sixtieths; i++) dio_app_step(app, 1.0f / 60);
}
