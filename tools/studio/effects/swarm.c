#include "swarm.h"

#include "../content/content.h"
#include "../vectors.h"

#include <string.h>

// Lengths are in models, and times in seconds.
static const float ring_radius = 7, ring_thickness = 0.65f, pace = 1.4f, drag = 4, life = 16;
static const float most_models = 110, fewest_models = 8, most_triangles = 2e6f;

// To two digits, since the user reads these.
static float tidy(float number) {
    if (!isnormal(number)) return 0;
    double unit = pow(10, floor(log10(fabs((double)number))) - 1);
    return (float)(round(number / unit) * unit);
}

static const char *travelling_clip(DioAssets *assets, DioAsset model) {
    static const char *const gaits[] = {"run", "gallop", "fly", "swim", "walk"};
    for (size_t gait = 0; gait < sizeof gaits / sizeof *gaits; gait++) {
        for (int32_t i = 0; i < dio_asset_info(assets, model)->clip_count; i++) {
            const char *name = dio_asset_clip(assets, model, i)->name;
            if (search_matches(gaits[gait], name)) return name;
        }
    }
    return NULL;
}

// The model keeps the size that it has in a scene, and all else is measured by it. Drag holds the
// models to their pace, and the pull bends them round the middle of the ring.
static DioEmitterOptions circling_herd(const DioMeasure *measure) {
    DioVec3 size = from_to(measure->bounds.min, measure->bounds.max);
    DioVec3 middle = moved(measure->bounds.min, size, 0.5f);
    float unit = fmaxf(size.x, fmaxf(size.y, size.z));
    float count = clamped(most_triangles / (float)measure->triangles, fewest_models, most_models);
    DioEmitterOptions herd = dio_emitter_options();
    herd.name = "swarm";
    herd.space = DIO_EMITTER_LOCAL;
    herd.rate = tidy(count / life);
    herd.lifetime = (DioRange){life, life};
    herd.shape = DIO_EMIT_CIRCLE;
    herd.radius = tidy(ring_radius * unit);
    herd.thickness = ring_thickness;
    herd.speed = (DioRange){0, 0};
    herd.size = (DioRange){0.85f, 1.15f};
    dio_options_set(&herd, "size_over_life", "0:0, 0.03:1, 0.97:1, 1:0", NULL);
    herd.drag = drag;
    herd.vortices.count = 1;
    herd.vortices.items[0] =
        (DioVortex){.axis = {0, 1, 0},
                    .strength = tidy(pace * drag * unit),
                    .pull = tidy(pace * pace / (ring_radius * (1 - ring_thickness / 2)) * unit)};
    herd.align_to_velocity = true;
    DioVec3 foot = vector(middle.x, measure->bounds.min.y, middle.z);
    if (length_of(foot) > unit / 2) herd.pivot = foot;
    return herd;
}

static bool write_swarm(Studio *studio, DioAsset model, const char *model_path, const char *clip,
                        const char *path, DioError *error) {
    DioAssets *assets = studio->assets;
    DioMeasure measure;
    if (!dio_asset_measure(assets, model, NULL, 0, &measure, error)) return false;
    if (measure.triangles == 0) {
        return fail_with(error, DIO_ERROR_INVALID,
                         "%s has no triangles; choose a model that has a mesh to make a swarm",
                         studio_short_path(studio, model_path));
    }
    DioEmitterOptions herd = circling_herd(&measure);
    herd.model = model_path;
    herd.clip = clip ? clip : travelling_clip(assets, model);
    herd.per_particle_phase = dio_asset_info(assets, model)->clip_count > 0;
    DioEffectSettings settings = dio_effect_settings();
    settings.prewarm = life;
    DioAsset effect = dio_effect_create(assets, &herd, 1, &settings, error);
    bool saved = effect.id != 0 && path_make_folders(path, error) &&
                 dio_effect_save(assets, effect, path, error);
    dio_asset_release(assets, effect);
    return saved;
}

bool swarm_make(Studio *studio, const char *model, const char *clip) {
    const DioProjectEntry *entry = content_find(studio->content, model);
    const char *usable = entry ? content_usable_path(entry) : model;
    const char *name = file_name_of(entry && entry->source ? entry->source->path : model);
    const char *ending = strrchr(name, '.');
    Path wanted, path;
    path_format(&wanted, "effects/%.*s_swarm.diofx", ending ? (int)(ending - name) : 200, name);
    DioError error;
    DioLoadOptions options = dio_load_options();
    options.type = DIO_ASSET_MODEL;
    DioAsset asset = dio_asset_load(studio->assets, usable, &options, &error);
    bool made = asset.id != 0 && path_find_free(studio->root, wanted.text, &path, &error) &&
                write_swarm(studio, asset, usable, clip, path.text, &error);
    dio_asset_release(studio->assets, asset);
    if (!made) return studio_check(studio, false, &error);
    studio_say(studio, "Made %s", studio_short_path(studio, path.text));
    content_refresh(studio->content);
    studio_open_soon(studio, path.text);
    return true;
}
