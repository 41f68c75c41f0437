#include "uses.h"

#include "asset/shader.h"
#include "core/checksum.h"
#include "game/assets.h"
#include "import/invariants.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CLIPS_PLAYED = 3 };

#define SAMPLE "sample.dioprefab"

// Which of the slower uses an input gets; always the same for one input.
static unsigned lot(const Site *site, unsigned choices) {
    return (unsigned)(checksum_add(CHECKSUM_START, site->input.data, site->input.size) >> 32) %
           choices;
}

static int64_t inspect(Site *site, DioAsset asset) {
    DioAssets *assets = site->assets;
    assert_prefab_is_sound(assets_require(assets, asset, "fuzz", &(DioError){0})->prefab);
    const DioAssetInfo *info = dio_asset_info(assets, asset);
    require(info || site->is_starved, "a model has its info");
    for (int32_t i = 0; info && i < info->node_count; i++) {
        require_text(dio_asset_node(assets, asset, i)->extras);
    }
    DioMeasure measure = {0};
    for (int32_t i = 0; info && i < info->clip_count && i < MOST_CLIPS_PLAYED; i++) {
        const DioClipInfo *clip = dio_asset_clip(assets, asset, i);
        dio_asset_measure(assets, asset, clip->name, clip->duration * 0.6f, &measure, NULL);
    }
    return dio_asset_measure(assets, asset, NULL, 0, &measure, NULL) ? measure.triangles : -1;
}

static void play_clips(Site *site, DioNode model) {
    DioClipOptions options = dio_clip_options();
    options.fade = 0.5f;
    int32_t count = dio_clip_count(site->app, model);
    for (int32_t i = count - 1; i >= 0 && i >= count - MOST_CLIPS_PLAYED; i--) {
        dio_clip_play(site->app, model, dio_clip_name_at(site->app, model, i), &options, NULL);
        dio_app_step(site->app, 0.2f);
    }
    site_play(site);
}

static void make_swarm(Site *site, const Reader *reader) {
    const DioClipInfo *clip = dio_asset_clip(site->assets, site->asset, 0);
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = reader->entry;
    emitter.clip = clip ? clip->name : NULL;
    emitter.per_particle_phase = true;
    emitter.baked_frames = 2;
    dio_options_set(&emitter, "shape", "mesh", NULL);
    emitter.shape_model = reader->entry;
    dio_effect_spawn_emitter(site->app, &emitter, NULL, NULL);
}

void use_model(Site *site, const Reader *reader) {
    inspect(site, site->asset);
    DioLevelOptions options = dio_level_options();
    unsigned way = lot(site, 4);
    if (way == 0) make_swarm(site, reader);
    if (way == 1) options.solid = DIO_SOLID_ALL;
    if (way == 2) options.space = DIO_SPACE_2D;
    DioNode level = dio_level_load(site->app, reader->entry, &options, NULL);
    if (!level.id) return;
    DioHit3d hit;
    dio_query_sweep_3d(site->app, (DioVec3){0, 9, 1}, (DioVec3){0, -9, 0}, 0.5f, NULL, &hit);
    play_clips(site, level);
}

// Whatever loads can be cooked, with any settings, into products that have the same triangles.
static void cook(Site *site, const Reader *reader) {
    static const char *const settings[] = {NULL, "merge_static=on, palette=on, flip_v=on",
                                           "merge_clips=on, trim_clips=on, scale=0.01"};
    DioImportOptions options = dio_import_options();
    options.output = "cooked";
    options.set = settings[lot(site, COUNT_OF(settings))];
    options.threads = 1;
    DioImport *import = dio_import_start(reader->entry, &options, NULL);
    const DioImportResult *result = dio_import_next(import, 1e9);
    require(result, "an import has a result");
    require(result->prefab || result->error->code == DIO_ERROR_LIMIT, result->error->message);
    DioError error = {.code = DIO_ERROR_LIMIT};
    DioAsset cooked = {0};
    if (result->prefab) cooked = dio_asset_load(site->assets, result->prefab, NULL, &error);
    require(cooked.id || error.code == DIO_ERROR_LIMIT, error.message);
    if (cooked.id) {
        int64_t direct = inspect(site, site->asset), triangles = inspect(site, cooked);
        require(triangles == direct || triangles < 0 || direct < 0, "cooking keeps the triangles");
        dio_asset_release(site->assets, cooked);
    }
    dio_import_destroy(import);
    char meta[64];
    text_format(meta, sizeof meta, "%s.meta", reader->entry);
    remove(meta);
    remove_tree("cooked");
}

void use_source(Site *site, const Reader *reader) {
    use_model(site, reader);
    if (lot(site, 5) == 0 && !site->is_starved) cook(site, reader);
}

void use_product(Site *site, const Reader *reader) {
    use_model(site, reader);
    DioNode model = dio_model_load(site->app, SAMPLE, NULL, NULL);
    if (!model.id) return;
    inspect(site, dio_model_asset(site->app, model));
    play_clips(site, model);
}

void use_clip(Site *site, const Reader *reader) {
    DioNode borrower = dio_model_load(site->app, "rig.glb", NULL, NULL);
    if (dio_model_add_clips(site->app, borrower, site->asset, NULL)) play_clips(site, borrower);
    use_product(site, reader);
}

void use_material(Site *site, const Reader *reader) {
    DioNode model = dio_model_load(site->app, "sample_1_0.diomesh", NULL, NULL);
    dio_node_set_asset_material(site->app, model, site->asset, NULL);
    use_product(site, reader);
}

// Without the driver's compiler, which is not ours to fuzz.
bool load_shader(Site *site, const Reader *reader, DioError *error) {
    Arena arena = {0};
    const char *source = arena_copy_text(&arena, (const char *)site->input.data, site->input.size);
    const Shader *shader = source ? shader_read(reader->entry, source, &arena, error) : NULL;
    if (!source) error_format(error, DIO_ERROR_MEMORY, "%s", "out of memory");
    if (shader) {
        require_text(shader->vertex);
        require_text(shader->fragment);
        for (uint32_t i = 0; i < shader->uniform_count; i++) require_text(shader->uniforms[i].name);
    }
    arena_release(&arena);
    return shader != NULL;
}
