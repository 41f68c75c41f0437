// Valid values that are too long for calls.txt.
#include "misuse/playground.h"

#include <stdio.h>
#include <stdlib.h>

static void set(void *options, const char *const pairs[][2]) {
    for (; (*pairs)[0]; pairs++) {
        if (!dio_options_set(options, (*pairs)[0], (*pairs)[1], NULL)) abort();
    }
}

static DioEmitterOptions make_emitter(int form) {
    static const char *const common[][2] = {{"rate", "200"},
                                            {"max_particles", "16"},
                                            {"lifetime", "0.03..1"},
                                            {"rate_per_distance", "1"},
                                            {"bursts[0].count", "4"},
                                            {"bursts[0].repeat", "1"},
                                            {"attractors[0].strength", "1"},
                                            {"vortices[0].strength", "1"},
                                            {"noise", "1"},
                                            {NULL}};
    static const char *const forms[][9][2] = {
        [EMIT_BILLBOARDS] = {{"shape", "cone"},
                             {"collision", "plane"},
                             {"image", "tile.png"},
                             {"sheet_columns", "2"},
                             {"facing", "velocity"},
                             {"sort", "depth"}},
        [EMIT_TRAILS] = {{"draw", "trail"},
                         {"shape", "box"},
                         {"collision", "ground"},
                         {"tile_length", "1"}},
        [EMIT_BEAMS] = {{"draw", "beam"},
                        {"shape", "sphere"},
                        {"beam_segments", "3"},
                        {"beam_jitter", "1"},
                        {"material", "wave.glsl"},
                        {"uniforms[0].name", "strength"}},
        [EMIT_PARENTS] = {{"sub_emitters[0].emitter", "flock"}, {"sub_emitters[0].at", "birth"}},
        [EMIT_MODELS] = {{"model", "hero.glb"},
                         {"shape", "mesh"},
                         {"per_particle_phase", "on"},
                         {"baked_frames", "2"},
                         {"cast_ground_shadow", "on"}},
    };
    DioEmitterOptions emitter = dio_emitter_options();
    set(&emitter, common);
    set(&emitter, forms[form]);
    return emitter;
}

DioEmitterOptions playground_emitter(int form) {
    static DioEmitterOptions made[EMIT_MODELS + 1];
    if (!made[form].header.size) made[form] = make_emitter(form);
    return made[form];
}

DioAppOptions playground_app_options(void) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = SIDE;
    options.samples = options.threads = 1;
    options.shader_cache = false;
    options.save_folder = "saves";
    return options;
}

DioLightOptions playground_sun(void) {
    DioLightOptions sun = dio_light_options();
    sun.cast_shadows = true;
    sun.shadow_cascades = 1;
    sun.shadow_size = (int32_t)dio_options_find(&sun, "shadow_size")->min;
    return sun;
}

DioTransitionOptions playground_mask(void) {
    static DioVec2 points[] = {{-1, -1}, {1, -1}, {0, 1}};
    DioTransitionOptions mask = dio_transition_options();
    mask.type = DIO_TRANSITION_MASK;
    mask.points = points;
    mask.point_count = 3;
    return mask;
}

DioMeshArrays playground_arrays(void) {
    static DioVec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    static DioVec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static DioVec2 uvs[] = {{0, 0}, {1, 0}, {0, 1}};
    static DioLinearColor colors[] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    static float tangents[] = {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1};
    static uint32_t indices[] = {0, 1, 2};
    return (DioMeshArrays){3, positions, normals, uvs, colors, tangents, 3, indices};
}

DioTriangleBatch playground_batch(const Playground *w) {
    static DioTriangleVertex vertices[] = {{{0, 0}, {0, 0}, {1, 1, 1, 1}},
                                           {{8, 0}, {1, 0}, {1, 1, 1, 1}},
                                           {{0, 8}, {0, 1}, {1, 1, 1, 1}}};
    static uint16_t indices[] = {0, 1, 2};
    return (DioTriangleBatch){vertices, indices, NULL, 3, 3, w->image, true, {0, 0, 6, 6}};
}

DioImportOptions playground_import_options(void) {
    DioImportOptions options = dio_import_options();
    options.threads = 1;
    return options;
}

const void *playground_pack(size_t *size) {
    static char bytes[4096];
    static size_t length;
    if (length == 0) {
        FILE *file = fopen("small.diopack", "rb");
        if (!file) abort();
        length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
    }
    if (size) *size = length;
    return bytes;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)
void ignore_log(DioLogLevel level, const char *message, void *user) {}
bool ignore_close(DioApp *app, void *user) { return false; }
void ignore_contact(DioApp *app, const DioContact2d *contact, void *user) {}
void ignore_contact_3d(DioApp *app, const DioContact3d *contact, void *user) {}
void ignore_node(DioApp *app, DioNode node, void *user) {}
void ignore_update(DioApp *app, DioNode node, float seconds, void *user) {}
void ignore_event(DioApp *app, const DioEvent *event, void *user) {}
void ignore_input(DioApp *app, const DioInputEvent *event, void *user) {}
void ignore_level(DioApp *app, const char *name, DioNode root, const DioError *error, void *user) {}
void ignore_object(DioApp *app, const DioMapObject *object, void *user) {}
void ignore_entry(const DioPackEntry *entry, void *user) {}
void ignore_region(DioApp *app, const DioRegionEvent *event, void *user) {}
void ignore_timer(DioApp *app, DioTimer timer, void *user) {}
void quit_on_timer(DioApp *app, DioTimer timer, void *user) { dio_app_quit(app); }
// NOLINTEND(misc-unused-parameters)
