// The public functions that turn an effect into text and files, and back.
#include "core/path_parts.h"
#include "game/effects/drafts.h"
#include "game/effects/particle_limit.h"
#include "import/effect/effect.h"
#include "import/project/references.h"

const char *dio_effect_text(DioAssets *assets, DioAsset effect, DioError *error) {
    DioError failure;
    AssetRevision *revision = effect_require(assets, effect, __func__, &failure);
    Effect *data = revision ? revision->content.data : NULL;
    Bytes text;
    if (data && !data->text && effect_write(data, revision->content.arena, &text, &failure))
        data->text = (const char *)text.data;
    if (data && data->text) return data->text;
    assets_report(assets, &failure, error);
    return NULL;
}

static bool replace_with_text(Draft *draft, const char *text) {
    if (!text)
        return error_set(&draft->error, DIO_ERROR_ARGUMENT, "%s: text is NULL", draft->function);
    ImportRequest request = {draft->revision->content.path, text, .size = strlen(text)};
    AssetContent content = effect_read(&request, &draft->error);
    if (!content.data) return false;
    Effect before = draft->effect;
    draft->effect = *(const Effect *)content.data;
    draft->effect.path = before.path;
    draft->effect.file_sum = before.file_sum;
    if (!id_is_null(before.id)) draft->effect.id = before.id;
    bool done = draft_commit(draft);
    content_destroy(content);
    return done;
}

bool dio_effect_set_text(DioAssets *assets, DioAsset effect, const char *text, DioError *error) {
    Draft draft;
    bool done = draft_begin(&draft, assets, effect, __func__) && replace_with_text(&draft, text);
    return draft_end(&draft, done, error);
}

// What the file at `target` should hold for one of an emitter's files. A file that is missing keeps
// its id, and its place relative to the effect. The path is NULL if there is no memory.
static AssetReference refer_from(Draft *draft, const char *target, const EmitterFile *file) {
    const Effect *effect = draft->revision->content.data;
    Arena *scratch = &draft->scratch;
    const char *text = *file->text;
    if (names_find(draft->assets, text)) return (AssetReference){.path = text};
    if (!effect->path) {
        AssetSource source;
        if (!source_find(draft->assets, text, file->type, NULL, scratch, &source))
            return (AssetReference){0};
        return reference_to(target, source.request.path, scratch);
    }
    char found[PATH_CAPACITY];
    DioError unwanted;
    Notes notes = {.arena = scratch};
    if (effect_find_file(effect, draft->assets->files, text, found, &notes, &unwanted))
        return reference_to(target, found, scratch);
    const char *place =
        text[0] == '/' ? text : path_join(path_folder(effect->path, scratch), text, scratch);
    return (AssetReference){effect_reference(effect, text).id,
                            path_between(path_folder(target, scratch), place, scratch)};
}

static void add_reference(Effect *effect, AssetReference reference) {
    for (uint32_t i = 0; i < effect->reference_count; i++) {
        if (strcmp(effect->references[i].path, reference.path) == 0) return;
    }
    if (!id_is_null(reference.id)) effect->references[effect->reference_count++] = reference;
}

static bool move_paths(Draft *draft, const char *target) {
    Effect *effect = &draft->effect;
    effect->reference_count = 0;
    effect->references = ARENA_NEW(&draft->scratch, AssetReference,
                                   (size_t)effect->emitter_count * MOST_EMITTER_FILES);
    if (!effect->references) return error_no_memory(&draft->error);
    for (uint32_t e = 0; e < effect->emitter_count; e++) {
        EmitterFile files[MOST_EMITTER_FILES];
        uint32_t count = emitter_list_files(&effect->emitters[e].options, files);
        for (uint32_t i = 0; i < count; i++) {
            AssetReference reference = refer_from(draft, target, &files[i]);
            if (!reference.path) return error_no_memory(&draft->error);
            *files[i].text = reference.path;
            add_reference(effect, reference);
        }
    }
    effect->path = target;
    return true;
}

// Gives the id of the effect that is there now, if any, since other files know the place by it.
static bool look_at_target(Draft *draft, const char *target, DioId *id) {
    DioError fault = {0};
    AssetContent content = effect_read(&(ImportRequest){.path = target}, &fault);
    if (content.data) *id = ((const Effect *)content.data)->id;
    content_destroy(content);
    if (fault.code != DIO_ERROR_UNSUPPORTED && fault.code != DIO_ERROR_MEMORY) return true;
    return error_set(&draft->error, fault.code, "%s. It was not overwritten", fault.message);
}

static bool check_unchanged(Draft *draft) {
    const Effect *effect = &draft->effect;
    uint64_t sum = 0;
    if (effect->file_sum && !files_sum(draft->assets->files, effect->path, &sum))
        return error_no_memory(&draft->error);
    return sum == 0 || sum == effect->file_sum ||
           error_set(&draft->error, DIO_ERROR_IO,
                     "%s: it is not saved, since the file has changed on disk; load it again, or "
                     "pass its path to replace it",
                     effect->path);
}

static bool save(Draft *draft, const char *target) {
    Effect *effect = &draft->effect;
    if (!target && effect->path && !check_unchanged(draft)) return false;
    if (!target) target = effect->path;
    if (!target) {
        return error_set(&draft->error, DIO_ERROR_ARGUMENT,
                         "%s: the effect has no file yet; give a path", draft->function);
    }
    if (!effect_check_limit(draft->assets->files.limits, effect, target, &draft->error))
        return error_set(&draft->error, DIO_ERROR_LIMIT,
                         "%s. It is not saved, since it would not load", draft->error.message);
    const char *own = effect->path ? path_real(effect->path, &draft->scratch) : "";
    const char *real = path_real(target, &draft->scratch);
    if (!own || !real) return error_no_memory(&draft->error);
    bool is_copy = effect->path && strcmp(own, real) != 0;
    DioId there = {{0}};
    if (!look_at_target(draft, target, &there) || !move_paths(draft, target)) return false;
    if (is_copy || id_is_null(effect->id)) effect->id = id_is_null(there) ? id_random() : there;
    draft->is_saved = true;
    Bytes text;
    if (!effect_write(effect, &draft->scratch, &text, &draft->error)) return false;
    effect->file_sum = files_sum_of(text);
    return file_write_atomic(target, text.data, text.size, &draft->error) &&
           (is_copy || draft_commit(draft));
}

bool dio_effect_save(DioAssets *assets, DioAsset effect, const char *path, DioError *error) {
    Draft draft;
    bool done = draft_begin(&draft, assets, effect, __func__) && save(&draft, path);
    return draft_end(&draft, done, error);
}
