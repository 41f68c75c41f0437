#include "browser.h"

#include "content.h"

#include <stdlib.h>
#include <string.h>

Browser *browser_create(Studio *studio, Painter *painter, DioError *error) {
    Browser *browser = calloc(1, sizeof *browser);
    if (browser) browser->drops = drops_create(studio);
    if (!browser || !browser->drops) {
        free(browser);
        fail_for_memory(error);
        return NULL;
    }
    browser->studio = browser->thumbnails.studio = studio;
    browser->thumbnails.painter = painter;
    browser->row_to_show = -1;
    studio_check(studio, painter->process != 0, &painter->error);
    return browser;
}

void browser_destroy(Browser *browser) {
    if (!browser) return;
    drops_destroy(browser->drops);
    thumbnails_release(&browser->thumbnails);
    rows_release(&browser->rows);
    free(browser);
}

void browser_update(Browser *browser) {
    const Content *content = browser->studio->content;
    thumbnails_update(&browser->thumbnails);
    const char *arrived = drops_update(browser->drops);
    if (arrived) browser_select(browser, arrived);
    const DioProjectEntry *revealed = content_find(content, browser->revealed);
    if (revealed) {
        browser->revealed = NULL;
        if (!search_matches(browser->search, revealed->path)) browser->search[0] = '\0';
        rows_open_above(&browser->rows, revealed);
    }
    if (!revealed && !browser->is_outdated && browser->revision == content_revision(content))
        return;
    browser->is_outdated = false;
    browser->revision = content_revision(content);
    DioError error;
    bool built = rows_build(&browser->rows, content_project(content), browser->search);
    studio_check(browser->studio, built || fail_for_memory(&error), &error);
    browser->row_to_show = -1;
    for (int i = 0; revealed && i < browser->rows.count; i++) {
        if (browser->rows.items[i].entry == revealed) browser->row_to_show = i;
    }
}

void browser_select(Browser *browser, const char *path) {
    browser->revealed = studio_keep_text(browser->studio, path);
    studio_open(browser->studio, path);
}

static bool write_scene(DioAssets *assets, const char *path, DioError *error) {
    DioSceneFile *scene = dio_scene_file_create(assets, path, error);
    bool saved = scene && dio_scene_file_save(scene, NULL, error);
    dio_scene_file_destroy(scene);
    return saved;
}

static bool write_effect(DioAssets *assets, const char *path, DioError *error) {
    DioEmitterOptions emitter = dio_emitter_options();
    DioAsset effect = dio_effect_create(assets, &emitter, 1, NULL, error);
    bool saved = effect.id && dio_effect_save(assets, effect, path, error);
    if (effect.id) dio_asset_release(assets, effect);
    return saved;
}

static bool check_is_closed(const Studio *studio, const char *path, DioError *error) {
    for (int i = 0; i < studio->document_count; i++) {
        if (strcmp(studio->documents[i]->path, path) != 0) continue;
        return fail_with(error, DIO_ERROR_ARGUMENT, "%s is open; close its tab before replacing it",
                         studio_short_path(studio, path));
    }
    return true;
}

void browser_make_file(Browser *browser, const char *path) {
    Studio *studio = browser->studio;
    DioError error;
    bool made =
        check_is_closed(studio, path, &error) &&
        (path_ends_with(path, ".diofx") ? write_effect : write_scene)(studio->assets, path, &error);
    if (!studio_check(studio, made, &error)) return;
    studio_say(studio, "Made %s", studio_short_path(studio, path));
    content_refresh(studio->content);
    browser_select(browser, path);
}

const char *entry_kind_name(const DioProjectEntry *entry) {
    static const char *const names[][2] = {
        [DIO_ENTRY_SOURCE] = {"Model"},
        [DIO_ENTRY_PREFAB] = {"Prefab", "Generated prefab"},
        [DIO_ENTRY_MESH] = {"Mesh", "Generated mesh"},
        [DIO_ENTRY_MATERIAL] = {"Material", "Generated material"},
        [DIO_ENTRY_CLIP] = {"Animation", "Generated animation"},
        [DIO_ENTRY_IMAGE] = {"Image", "Generated image"},
        [DIO_ENTRY_ATLAS] = {"Atlas"},
        [DIO_ENTRY_MAP] = {"Map"},
        [DIO_ENTRY_SOUND] = {"Sound"},
        [DIO_ENTRY_FONT] = {"Font"},
        [DIO_ENTRY_SCENE] = {"Scene"},
        [DIO_ENTRY_EFFECT] = {"Effect"},
    };
    const char *name = (size_t)entry->kind < sizeof names / sizeof *names
                           ? names[entry->kind][entry->source != NULL]
                           : NULL;
    return name ? name : "Asset";
}
