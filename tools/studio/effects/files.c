#include "files.h"

#include "playback.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool files_locate(const Document *document, const char *text, Path *path) {
    if (!text || !*text) return false;
    bool fits = *text == '/' ? path_format(path, "%s", text)
                             : path_format(path, "%s/../%s", document->path, text);
    path_tidy(path);
    return fits;
}

const char *files_refer(const Document *document, const char *path) {
    if (!*path) return NULL;
    Path folder, ups = {""}, result;
    path_format(&folder, "%s", document->path);
    size_t length = 0;
    for (path_cut_to_folder(&folder); !path_is_inside(folder.text, path);
         path_cut_to_folder(&folder)) {
        if (!folder.text[0] || length + 4 > sizeof ups.text)
            return studio_keep_text(document->studio, path);
        memcpy(ups.text + length, "../", 4);
        length += 3;
    }
    bool fits = path_format(&result, "%s%s", ups.text, path + strlen(folder.text) + 1);
    return studio_keep_text(document->studio, fits ? result.text : path);
}

DioAsset files_load_model(const Document *document, const char *text, bool afresh,
                          DioError *error) {
    Path path;
    DioLoadOptions options = dio_load_options();
    options.type = DIO_ASSET_MODEL;
    options.reload = afresh;
    if (files_locate(document, text, &path))
        return dio_asset_load(document->studio->assets, path.text, &options, error);
    fail_with(error, DIO_ERROR_ARGUMENT, "No model is chosen");
    return (DioAsset){0};
}

enum { MOST_MODELS = DIO_MAX_EMITTER_ITEMS + 2 };

// Gives how many.
static int list_models(const DioEmitterOptions *emitter, const char *texts[MOST_MODELS]) {
    int count = 0;
    if (emitter->model && *emitter->model) texts[count++] = emitter->model;
    if (emitter->shape_model && *emitter->shape_model) texts[count++] = emitter->shape_model;
    for (int32_t i = 0; i < emitter->clip_files.count; i++) {
        const char *text = emitter->clip_files.items[i];
        if (text && *text) texts[count++] = text;
    }
    return count;
}

// What the file is made from, or NULL.
static const DioProjectEntry *source_of(const Document *document, const char *text) {
    Path path;
    const DioProjectEntry *entry = files_locate(document, text, &path)
                                       ? content_find(document->studio->content, path.text)
                                       : NULL;
    return entry ? entry->source : NULL;
}

void files_reload(Document *document, int32_t index) {
    Tuning *tuning = tuning_of(document);
    DioEmitterOptions emitter = dio_emitter_options();
    const char *texts[MOST_MODELS];
    if (!dio_effect_get_emitter(document->studio->assets, tuning->effect, index, &emitter, NULL))
        return;
    for (int i = list_models(&emitter, texts); i-- > 0;) {
        const DioProjectEntry *source = source_of(document, texts[i]);
        if (source) content_reimport(document->studio->content, source->full_path);
    }
    tuning->is_reloading = true;
    tuning->reloaded = index;
}

static bool read_again(Document *document, const char *text, DioError *error) {
    const DioProjectEntry *source = source_of(document, text);
    if (source && source->error) {
        *error = *source->error;
        return false;
    }
    DioAsset model = files_load_model(document, text, true, error);
    dio_asset_release(document->studio->assets, model);
    return model.id != 0;
}

void files_follow_reload(Document *document) {
    Tuning *tuning = tuning_of(document);
    Studio *studio = document->studio;
    if (!tuning->is_reloading) return;
    studio->is_busy = true;
    DioEmitterOptions emitter = dio_emitter_options();
    DioError error;
    const char *texts[MOST_MODELS];
    int count =
        dio_effect_get_emitter(studio->assets, tuning->effect, tuning->reloaded, &emitter, &error)
            ? list_models(&emitter, texts)
            : 0;
    for (int i = 0; i < count; i++) {
        const DioProjectEntry *source = source_of(document, texts[i]);
        if (source && content_is_reimporting(studio->content, source->full_path)) return;
    }
    tuning->is_reloading = false;
    bool all_were_read = count > 0;
    for (int i = 0; i < count; i++)
        all_were_read &= studio_check(studio, read_again(document, texts[i], &error), &error);
    if (all_were_read) studio_say(studio, "Reloaded %s", file_name_of(texts[0]));
    playback_refresh(document);
}

// `folder` grows and shrinks in place. Links to folders are passed over, as in the listing.
static void search_folder(Studio *studio, Path *folder, Shaders *shaders) {
    DIR *listing = opendir(folder->text);
    if (!listing) return;
    size_t length = strlen(folder->text);
    for (const struct dirent *item; shaders->count < MOST_SHADERS && (item = readdir(listing));) {
        size_t size = strlen(item->d_name) + 1;
        if (item->d_name[0] == '.' || length + 1 + size > sizeof folder->text) continue;
        folder->text[length] = '/';
        memcpy(folder->text + length + 1, item->d_name, size);
        struct stat status;
        if (lstat(folder->text, &status) == 0 && S_ISDIR(status.st_mode)) {
            search_folder(studio, folder, shaders);
        } else if (path_ends_with(folder->text, ".glsl")) {
            const char *kept = studio_keep_text(studio, folder->text);
            if (kept) shaders->paths[shaders->count++] = kept;
        }
    }
    closedir(listing);
}

static int by_path(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void files_find_shaders(Studio *studio, Shaders *shaders) {
    Path folder;
    path_format(&folder, "%s", studio->root);
    shaders->count = 0;
    search_folder(studio, &folder, shaders);
    qsort((void *)shaders->paths, (size_t)shaders->count, sizeof *shaders->paths, by_path);
}
