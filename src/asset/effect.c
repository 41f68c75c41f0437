#include "asset/effect.h"

#include "core/error.h"

uint32_t emitter_list_files(DioEmitterOptions *options, EmitterFile files[MOST_EMITTER_FILES]) {
    DioParticleForm form = emitter_form(options);
    bool is_drawn = form != DIO_DRAW_NONE, draws_models = form == DIO_DRAW_MODEL;
    bool is_mesh = options->shape == DIO_EMIT_MESH;
    bool has_material = is_drawn && option_is_given(options->material);
    EmitterFile all[MOST_EMITTER_FILES] = {
        {&options->image, "image", DIO_ASSET_IMAGE, is_drawn && !draws_models},
        {&options->model, "model", DIO_ASSET_MODEL,
         draws_models || (is_mesh && !option_is_given(options->shape_model))},
        {&options->model_material, "model_material", DIO_ASSET_MODEL, draws_models},
        {&options->shape_model, "shape_model", DIO_ASSET_MODEL, is_mesh},
        {&options->material, "material", DIO_ASSET_DATA, has_material}};
    uint32_t total = 5, count = 0;
    for (int32_t i = 0; i < options->clip_files.count; i++) {
        all[total++] = (EmitterFile){&options->clip_files.items[i], "clip_files", DIO_ASSET_MODEL,
                                     draws_models || is_mesh};
    }
    for (int32_t i = 0; i < options->uniforms.count; i++) {
        all[total++] = (EmitterFile){&options->uniforms.items[i].image, "uniforms", DIO_ASSET_IMAGE,
                                     has_material};
    }
    for (uint32_t i = 0; i < total; i++) {
        if (option_is_given(*all[i].text)) files[count++] = all[i];
    }
    return count;
}

AssetReference effect_reference(const Effect *effect, const char *path) {
    for (uint32_t i = 0; i < effect->reference_count; i++) {
        if (strcmp(effect->references[i].path, path) == 0) return effect->references[i];
    }
    return (AssetReference){.path = path};
}

uint32_t effect_find_emitter(const Effect *effect, const char *name) {
    for (uint32_t i = 0; option_is_given(name) && i < effect->emitter_count; i++) {
        const char *own = effect->emitters[i].options.name;
        if (own && strcmp(own, name) == 0) return i;
    }
    return NO_INDEX;
}

void effect_lacks_emitter(const Effect *effect, const char *name, DioError *error) {
    char names[512] = "";
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const char *own = effect->emitters[i].options.name;
        if (option_is_given(own)) text_list_append(names, sizeof names, own);
    }
    error_format(error, DIO_ERROR_NOT_FOUND, "no emitter is called \"%s\"; %s%s", name ? name : "",
                 names[0] ? "there are: " : "none has a name", names);
}

void effect_blame_emitter(const Effect *effect, uint32_t index, DioError *error) {
    char place[32];
    text_format(place, sizeof place, "emitters[%u]", index);
    error_prefix(error, place);
    text_format(place, sizeof place, "line %u", effect->emitters[index].line);
    if (effect->emitters[index].line > 0) error_prefix(error, place);
}

static bool find_targets(Effect *effect, uint32_t index, EffectFault *fault, DioError *error) {
    EffectEmitter *emitter = &effect->emitters[index];
    const DioEmitterOptions *options = &emitter->options;
    *fault = (EffectFault){index, NO_INDEX};
    if (option_is_given(options->name) && effect_find_emitter(effect, options->name) != index) {
        return error_set(error, DIO_ERROR_INVALID, "two emitters are called \"%s\"; rename one",
                         options->name);
    }
    for (uint32_t i = 0; i < (uint32_t)options->sub_emitters.count; i++) {
        const char *name = options->sub_emitters.items[i].emitter;
        uint32_t target = emitter->targets[i] = effect_find_emitter(effect, name);
        if (target != NO_INDEX) {
            effect->emitters[target].is_sub_emitter = true;
        } else if (option_is_given(name)) {
            fault->sub_emitter = i;
            effect_lacks_emitter(effect, name, error);
            return false;
        }
    }
    return true;
}

typedef struct Ordering {
    Effect *effect;
    uint32_t unplaced; // the order is filled from its end
    uint64_t placed;
    uint32_t trail[MOST_EMITTERS], depth;
} Ordering;

static bool refuse_cycle(const Ordering *ordering, uint32_t from, DioError *error) {
    char names[640] = "";
    for (uint32_t i = from; i < ordering->depth; i++) {
        text_list_append(names, sizeof names,
                         ordering->effect->emitters[ordering->trail[i]].options.name);
    }
    return error_set(error, DIO_ERROR_INVALID,
                     "sub-emitters go round in a circle (%s, %s), and would never end; add an "
                     "emitter for the last stage",
                     names, ordering->effect->emitters[ordering->trail[from]].options.name);
}

static bool place(Ordering *ordering, uint32_t index, EffectFault *fault, DioError *error) {
    if (ordering->placed >> index & 1) return true;
    for (uint32_t i = 0; i < ordering->depth; i++) {
        if (ordering->trail[i] == index) return refuse_cycle(ordering, i, error);
    }
    const EffectEmitter *emitter = &ordering->effect->emitters[index];
    ordering->trail[ordering->depth++] = index;
    for (uint32_t i = 0; i < (uint32_t)emitter->options.sub_emitters.count; i++) {
        *fault = (EffectFault){index, i};
        if (emitter->targets[i] != NO_INDEX && !place(ordering, emitter->targets[i], fault, error))
            return false;
    }
    ordering->depth--;
    ordering->placed |= (uint64_t)1 << index;
    ordering->effect->order[--ordering->unplaced] = (uint8_t)index;
    return true;
}

bool effect_link(Effect *effect, EffectFault *fault, DioError *error) {
    for (uint32_t i = 0; i < effect->emitter_count; i++) effect->emitters[i].is_sub_emitter = false;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        if (!find_targets(effect, i, fault, error)) return false;
    }
    Ordering ordering = {effect, .unplaced = effect->emitter_count};
    for (uint32_t i = effect->emitter_count; i-- > 0;) {
        if (!place(&ordering, i, fault, error)) return false;
    }
    return true;
}

static bool own_text(const char **text, Arena *arena) {
    if (!*text) return true;
    *text = arena_copy_text(arena, *text, strlen(*text));
    return *text != NULL;
}

static void *copy_of(const void *items, size_t count, size_t size, Arena *arena) {
    void *copy = arena_alloc(arena, count, size);
    if (copy && count) memcpy(copy, items, count * size);
    return copy;
}

static bool own_unknown_keys(UnknownKeys *keys, Arena *arena) {
    keys->items = copy_of(keys->items, keys->count, sizeof *keys->items, arena);
    for (uint32_t i = 0; keys->items && i < keys->count; i++) {
        if (!own_text(&keys->items[i].key, arena) || !own_text(&keys->items[i].json, arena))
            return false;
    }
    return keys->items != NULL;
}

static bool own_all(Effect *effect, Arena *arena) {
    effect->emitters =
        copy_of(effect->emitters, effect->emitter_count, sizeof *effect->emitters, arena);
    effect->references =
        copy_of(effect->references, effect->reference_count, sizeof *effect->references, arena);
    bool owned = effect->emitters && effect->references && own_text(&effect->path, arena) &&
                 own_unknown_keys(&effect->unknown, arena);
    for (uint32_t i = 0; owned && i < effect->emitter_count; i++) {
        effect->emitters[i].line = 0;
        owned = options_copy_texts(&effect->emitters[i].options, arena) &&
                own_unknown_keys(&effect->emitters[i].unknown, arena);
    }
    for (uint32_t i = 0; owned && i < effect->reference_count; i++)
        owned = own_text(&effect->references[i].path, arena);
    return owned;
}

AssetContent effect_copy(const Effect *draft, const char *name, DioError *error) {
    AssetContent content = content_create(DIO_ASSET_EFFECT, name, sizeof(Effect));
    Effect *effect = content.data;
    EffectFault fault;
    if (effect) {
        *effect = *draft;
        effect->text = NULL;
    }
    if (!effect || !own_all(effect, content.arena)) {
        (void)error_no_memory(error);
    } else if (effect_link(effect, &fault, error)) {
        return content;
    }
    content_destroy(content);
    return (AssetContent){0};
}
