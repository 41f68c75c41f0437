// The public functions that make, read and change an effect's asset.
#include "core/field.h"
#include "game/effects/drafts.h"

// NULL is the defaults that suit the effect.
static bool read_emitter(const Effect *effect, const void *given, DioEmitterOptions *checked,
                         DioError *error) {
    if (!given) *checked = emitter_defaults(&effect->settings);
    return !given || options_read(&emitter_options_table, given, checked, error);
}

// A program's array has the stride that the struct had when it was compiled.
static bool read_emitters(Effect *effect, const DioEmitterOptions *given, DioError *error) {
    const char *next = (const char *)given;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        effect->emitters[i].serial = i;
        if (!read_emitter(effect, next, &effect->emitters[i].options, error)) return false;
        if (given) next += given->header.size;
    }
    return true;
}

static DioAsset create(DioAssets *assets, const DioEmitterOptions *emitters, int32_t count,
                       const DioEffectSettings *settings, DioError *error) {
    Arena scratch = {0};
    Effect draft = {.emitters = ARENA_NEW(&scratch, EffectEmitter, (size_t)count),
                    .emitter_count = (uint32_t)count};
    AssetContent content = {0};
    if ((draft.emitters || error_no_memory(error)) &&
        options_read(&effect_settings_table, settings, &draft.settings, error) &&
        read_emitters(&draft, emitters, error))
        content = effect_copy(&draft, "effect", error);
    arena_release(&scratch);
    DioAsset asset = content.data ? registry_add(&assets->registry, content, NULL) : (DioAsset){0};
    if (content.data && asset.id == 0) (void)error_no_memory(error);
    return asset;
}

DioAsset dio_effect_create(DioAssets *assets, const DioEmitterOptions *emitters, int32_t count,
                           const DioEffectSettings *settings, DioError *error) {
    DioError failure;
    DioAsset asset = {0};
    if (!assets) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: assets is NULL", __func__);
    } else if (count < 1 || count > MOST_EMITTERS) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: an effect has 1 to %d emitters, not %d",
                     __func__, MOST_EMITTERS, count);
    } else {
        asset = create(assets, emitters, count, settings, &failure);
    }
    if (asset.id == 0) assets_report(assets, &failure, error);
    return asset;
}

static const Effect *data_of(const DioAssets *assets, DioAsset asset, const char *function,
                             DioError *error) {
    const AssetRevision *revision = effect_require(assets, asset, function, error);
    return revision ? revision->content.data : NULL;
}

DioId dio_effect_id(const DioAssets *assets, DioAsset effect) {
    DioError unwanted;
    const Effect *data = data_of(assets, effect, __func__, &unwanted);
    return data ? data->id : (DioId){{0}};
}

int32_t dio_effect_emitter_count(const DioAssets *assets, DioAsset effect) {
    DioError unwanted;
    const Effect *data = data_of(assets, effect, __func__, &unwanted);
    return data ? (int32_t)data->emitter_count : 0;
}

int32_t dio_effect_find_emitter(const DioAssets *assets, DioAsset effect, const char *name) {
    DioError unwanted;
    const Effect *data = data_of(assets, effect, __func__, &unwanted);
    uint32_t index = data ? effect_find_emitter(data, name) : NO_INDEX;
    return index == NO_INDEX ? -1 : (int32_t)index;
}

static bool check_index(int32_t index, uint32_t limit, const char *function, DioError *error) {
    return (uint32_t)index < limit ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: the index is %d, and must be from 0 to %u",
                     function, index, limit - 1);
}

bool dio_effect_get_settings(const DioAssets *assets, DioAsset effect, DioEffectSettings *settings,
                             DioError *error) {
    DioError failure;
    const Effect *data = data_of(assets, effect, __func__, &failure);
    return (data && options_write(&effect_settings_table, &data->settings, settings, &failure)) ||
           assets_report(assets, &failure, error);
}

bool dio_effect_get_emitter(const DioAssets *assets, DioAsset effect, int32_t index,
                            DioEmitterOptions *emitter, DioError *error) {
    DioError failure;
    const Effect *data = data_of(assets, effect, __func__, &failure);
    return (data && check_index(index, data->emitter_count, __func__, &failure) &&
            options_write(&emitter_options_table, &data->emitters[index].options, emitter,
                          &failure)) ||
           assets_report(assets, &failure, error);
}

bool dio_effect_set_settings(DioAssets *assets, DioAsset effect, const DioEffectSettings *settings,
                             DioError *error) {
    Draft draft;
    bool done =
        draft_begin(&draft, assets, effect, __func__) &&
        options_read(&effect_settings_table, settings, &draft.effect.settings, &draft.error) &&
        draft_commit(&draft);
    return draft_end(&draft, done, error);
}

static bool has_emitter(Draft *draft, int32_t index) {
    return check_index(index, draft->effect.emitter_count, draft->function, &draft->error);
}

// Where an item of a list has gone: to an equal one, or else nowhere if the list has shrunk.
static uint32_t follow_item(const UnknownKey *key, const void *before, const void *after) {
    const DioField *list = key->list;
    const char *old = (const char *)before + list->offset,
               *now = (const char *)after + list->offset;
    uint32_t count = field_part_count(list, now);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t item = (key->item + i) % count;
        if (field_values_are_equal(list->members, old + field_part_offset(list, key->item),
                                   now + field_part_offset(list, item)))
            return item;
    }
    return count < field_part_count(list, old) ? NO_INDEX : key->item;
}

static bool follow_items(Draft *draft, EffectEmitter *emitter, const DioEmitterOptions *before) {
    UnknownKeys kept = {ARENA_NEW(&draft->scratch, UnknownKey, emitter->unknown.count), 0};
    if (!kept.items) return error_no_memory(&draft->error);
    for (uint32_t i = 0; i < emitter->unknown.count; i++) {
        UnknownKey key = emitter->unknown.items[i];
        if (key.list) key.item = follow_item(&key, before, &emitter->options);
        if (key.item != NO_INDEX) kept.items[kept.count++] = key;
    }
    emitter->unknown = kept;
    return true;
}

static bool replace_emitter(Draft *draft, uint32_t index, const DioEmitterOptions *given) {
    EffectEmitter *changed = &draft->effect.emitters[index];
    DioEmitterOptions before = changed->options;
    if (!read_emitter(&draft->effect, given, &changed->options, &draft->error)) return false;
    for (uint32_t i = 0; i < draft->effect.emitter_count; i++) {
        EffectEmitter *other = &draft->effect.emitters[i];
        for (int32_t sub = 0; i != index && sub < other->options.sub_emitters.count; sub++) {
            if (other->targets[sub] == index)
                other->options.sub_emitters.items[sub].emitter = changed->options.name;
        }
    }
    return follow_items(draft, changed, &before);
}

bool dio_effect_set_emitter(DioAssets *assets, DioAsset effect, int32_t index,
                            const DioEmitterOptions *emitter, DioError *error) {
    Draft draft;
    bool done = draft_begin(&draft, assets, effect, __func__) && has_emitter(&draft, index) &&
                replace_emitter(&draft, (uint32_t)index, emitter) && draft_commit(&draft);
    return draft_end(&draft, done, error);
}

static void move_emitter(Effect *effect, uint32_t from, uint32_t to) {
    EffectEmitter *all = effect->emitters, moved = all[from];
    if (from < to) memmove(all + from, all + from + 1, (to - from) * sizeof *all);
    if (to < from) memmove(all + to + 1, all + to, (from - to) * sizeof *all);
    all[to] = moved;
}

static bool insert_emitter(Draft *draft, int32_t index, const DioEmitterOptions *given) {
    Effect *effect = &draft->effect;
    if (effect->emitter_count == MOST_EMITTERS) {
        return error_set(&draft->error, DIO_ERROR_LIMIT, "%s: an effect has at most %d emitters",
                         draft->function, MOST_EMITTERS);
    }
    EffectEmitter *added = &effect->emitters[effect->emitter_count++];
    added->serial = MOST_EMITTERS + draft->revision->number;
    if (!has_emitter(draft, index) || !read_emitter(effect, given, &added->options, &draft->error))
        return false;
    move_emitter(effect, effect->emitter_count - 1, (uint32_t)index);
    return true;
}

bool dio_effect_insert_emitter(DioAssets *assets, DioAsset effect, int32_t index,
                               const DioEmitterOptions *emitter, DioError *error) {
    Draft draft;
    bool done = draft_begin(&draft, assets, effect, __func__) &&
                insert_emitter(&draft, index, emitter) && draft_commit(&draft);
    return draft_end(&draft, done, error);
}

bool dio_effect_move_emitter(DioAssets *assets, DioAsset effect, int32_t from, int32_t to,
                             DioError *error) {
    Draft draft;
    bool can = draft_begin(&draft, assets, effect, __func__) && has_emitter(&draft, from) &&
               has_emitter(&draft, to);
    if (can) move_emitter(&draft.effect, (uint32_t)from, (uint32_t)to);
    return draft_end(&draft, can && draft_commit(&draft), error);
}

static bool remove_emitter(Draft *draft, uint32_t index) {
    Effect *effect = &draft->effect;
    if (effect->emitter_count == 1) {
        return error_set(&draft->error, DIO_ERROR_ARGUMENT,
                         "%s: an effect needs an emitter; turn its `enabled` off instead",
                         draft->function);
    }
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        EffectEmitter *other = &effect->emitters[i];
        DioEmitterOptions before = other->options, *options = &other->options;
        options->sub_emitters.count = 0;
        for (int32_t sub = 0; sub < before.sub_emitters.count; sub++) {
            if (other->targets[sub] == index) continue;
            options->sub_emitters.items[options->sub_emitters.count++] =
                before.sub_emitters.items[sub];
        }
        if (!follow_items(draft, other, &before)) return false;
    }
    move_emitter(effect, index, effect->emitter_count - 1);
    effect->emitter_count--;
    return true;
}

bool dio_effect_remove_emitter(DioAssets *assets, DioAsset effect, int32_t index, DioError *error) {
    Draft draft;
    bool done = draft_begin(&draft, assets, effect, __func__) && has_emitter(&draft, index) &&
                remove_emitter(&draft, (uint32_t)index) && draft_commit(&draft);
    return draft_end(&draft, done, error);
}
