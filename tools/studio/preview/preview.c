#include "preview.h"

#include "../effects/swarm.h"
#include "../kinds.h"
#include "../vectors.h"
#include "exhibits.h"
#include "settings.h"

#include <stdio.h>
#include <string.h>

// Only one document is shown at a time, so these are its own.
static const char *const names[] = {"preview", "preview's clip"};

void preview_frame(Document *document) {
    Preview *preview = preview_of(document);
    DioBounds posed;
    bool has_meshes = preview->type == DIO_ASSET_MODEL &&
                      dio_node_bounds(document->studio->app, preview->node, &posed);
    if (preview->type != DIO_ASSET_AUTO)
        view_frame(&document->studio->view, has_meshes ? posed : preview->box);
}

void preview_make_swarm(Document *document) {
    const Preview *preview = preview_of(document);
    swarm_make(document->studio, preview->subject.path.text,
               preview->is_clip_users && preview->clip[0] ? preview->clip : NULL);
}

bool preview_has_sound(const Document *document) {
    return preview_shows(document, DIO_ASSET_SOUND) || preview_shows(document, DIO_ASSET_MUSIC);
}

void preview_toggle_sound(Document *document) {
    Studio *studio = document->studio;
    DioMusicOptions options = dio_music_options();
    options.fade = 0;
    options.loop = false;
    DioError error;
    if (dio_music_is_playing(studio->app))
        dio_music_stop(studio->app, 0);
    else
        studio_check(studio, dio_music_play(studio->app, names[0], &options, &error), &error);
}

static const char *find_clip(const Document *document, const char *name) {
    const Preview *preview = preview_of(document);
    for (int32_t i = 0; i < dio_clip_count(document->studio->app, preview->node); i++) {
        const char *own = dio_clip_name_at(document->studio->app, preview->node, i);
        if (own && strncmp(own, name, sizeof preview->clip - 1) == 0) return own;
    }
    return NULL;
}

// The node's own clock stands still, and follows the playhead.
static void take_up_clip(Document *document) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    const char *clip = preview->clip[0] ? find_clip(document, preview->clip) : NULL;
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    DioError error;
    if (clip && studio_check(studio, dio_clip_play(studio->app, preview->node, clip, &once, &error),
                             &error)) {
        dio_clip_pause(studio->app, preview->node);
    } else {
        preview->clip[0] = '\0';
        preview->playhead.is_playing = false;
        if (preview->node.id != 0) dio_clip_stop(studio->app, preview->node);
    }
    preview->playhead.duration =
        preview->clip[0] ? dio_clip_duration(studio->app, preview->node) : 0;
    playhead_seek(&preview->playhead, preview->playhead.time);
    preview->posed_time = NAN;
    if (preview->type != DIO_ASSET_ATLAS) return;
    dio_node_set_visible(studio->app, preview->node, preview->clip[0] != '\0');
    dio_node_set_visible(studio->app, preview->still, preview->clip[0] == '\0');
}

void preview_choose_clip(Document *document, const char *name, bool is_users) {
    Preview *preview = preview_of(document);
    if (!preview->has_started) preview->playhead = playhead_make(0);
    preview->has_started = true;
    snprintf(preview->clip, sizeof preview->clip, "%s", name ? name : "");
    preview->playhead.time = 0;
    preview->playhead.is_playing = preview->is_clip_users = is_users;
    take_up_clip(document);
}

static void choose_first_clip(Document *document) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    if (preview->subject.is_clip) {
        DioAsset file = dio_asset_load(studio->assets, names[1], NULL, NULL);
        const DioClipInfo *clip = dio_asset_clip(studio->assets, file, 0);
        preview_choose_clip(document, clip ? clip->name : NULL, true);
        dio_asset_release(studio->assets, file);
    } else {
        bool is_model = preview->type == DIO_ASSET_MODEL;
        preview_choose_clip(
            document, is_model ? dio_clip_name_at(studio->app, preview->node, 0) : NULL, false);
    }
}

static void pose(Document *document, float seconds) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    studio->is_busy |= playhead_advance(&preview->playhead, seconds);
    preview->overlays.is_still = preview->posed_time == preview->playhead.time;
    if (!preview->overlays.is_still && preview->clip[0])
        dio_clip_seek(studio->app, preview->node, preview->playhead.time);
    preview->posed_time = preview->playhead.time;
}

static void fail(Document *document) {
    exhibit_clear(document);
    preview_of(document)->stage = PREVIEW_FAILED;
    preview_of(document)->type = DIO_ASSET_AUTO;
    preview_of(document)->playhead.duration = 0;
}

// The user's viewpoint stays, unless what it looked at has become a very different size.
static void settle(Document *document) {
    Preview *preview = preview_of(document);
    Viewpoint *viewpoint = &document->viewpoint;
    bool is_2d = preview->type != DIO_ASSET_MODEL;
    float radius = length_of(from_to(preview->box.min, preview->box.max)) / 2;
    bool keeps_view = preview->has_started && viewpoint->is_2d == is_2d &&
                      radius <= preview->radius * 2.2f && preview->radius <= radius * 2.2f;
    if (preview->has_started)
        take_up_clip(document);
    else
        choose_first_clip(document);
    if (!keeps_view) {
        viewpoint->is_2d = is_2d;
        preview->radius = radius;
        if (preview->clip[0])
            dio_clip_seek(document->studio->app, preview->node, preview->playhead.time);
        preview_frame(document);
    }
    preview->stage = PREVIEW_SHOWN;
}

static void present(Document *document) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    preview->has_arrived = preview->was_reloaded = false;
    preview->type = dio_asset_type(studio->assets, preview->asset);
    bool is_made = document->fault.code == DIO_OK && exhibit_make(document, &document->fault);
    (is_made ? settle : fail)(document);
}

static void take_asset(DioApp *app, const char *name, DioAsset asset, const DioError *error,
                       void *user) {
    (void)app;
    Document *document = user;
    Preview *preview = preview_of(document);
    if (error) document->fault = *error;
    if (strcmp(name, names[0]) == 0) preview->asset = asset;
    preview->has_arrived = strcmp(name, names[preview->names_held - 1]) == 0;
}

static void note_reload(DioApp *app, const DioEvent *event, void *user) {
    (void)app;
    Preview *preview = user;
    preview->was_reloaded |= event->asset.id == preview->asset.id;
}

static void unload(Document *document) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    if (preview_has_sound(document)) dio_music_stop(studio->app, 0);
    exhibit_clear(document);
    DioError failed_to_load;
    while (preview->names_held > 0)
        dio_asset_unload(studio->assets, names[--preview->names_held], &failed_to_load);
    preview->asset = (DioAsset){0};
    preview->type = DIO_ASSET_AUTO;
    preview->stage = PREVIEW_WAITING;
    preview->has_arrived = preview->was_reloaded = false;
    preview->playhead.duration = 0;
    document->fault.code = DIO_OK;
}

static void start_loading(Document *document) {
    Preview *preview = preview_of(document);
    DioManifestEntry manifest[] = {{names[0], preview->subject.type, preview->subject.path.text},
                                   {names[1], DIO_ASSET_MODEL, document->path}};
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    options.on_asset = take_asset;
    options.user = document;
    int count = preview->subject.is_clip ? 2 : 1;
    if (dio_preload(document->studio->app, manifest, count, DIO_STAGE_NONE, &options,
                    &document->fault)) {
        preview->names_held = count;
        preview->stage = PREVIEW_LOADING;
    } else {
        fail(document);
    }
}

// Live reload keeps a loaded subject up to date, so only a new one, or a new chance, is loaded.
static void follow_content(Document *document) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    preview->revision = content_revision(studio->content);
    if (document->kind == &source_kind) {
        settings_follow_file(document);
    } else if (is_source(studio, document->path)) {
        DioError error; // a block model, which only the listing tells from other JSON
        document->kind = &source_kind;
        studio_check(studio,
                     settings_open(document, &error) && document_start_history(document, &error),
                     &error);
    }
    Subject subject;
    DioError error;
    Outlook outlook = subject_of(studio, document->path, &subject, &error);
    bool is_loaded = preview->stage == PREVIEW_LOADING || preview->stage == PREVIEW_SHOWN;
    if (is_loaded &&
        (outlook == SUBJECT_PENDING ||
         (outlook == SUBJECT_READY && subjects_are_equal(&subject, &preview->subject)))) {
        return;
    }
    unload(document);
    if (outlook == SUBJECT_FAILED) {
        document->fault = error;
        fail(document);
    } else if (outlook == SUBJECT_READY) {
        preview->subject = subject;
        start_loading(document);
    }
}

static bool show(Document *document, DioError *error) {
    Preview *preview = preview_of(document);
    preview->reloads = dio_event_subscribe(document->studio->app, DIO_EVENT_ASSET_RELOADED,
                                           note_reload, preview, NULL, error);
    if (preview->reloads.id == 0) return false;
    follow_content(document);
    return true;
}

static void hide(Document *document) {
    Preview *preview = preview_of(document);
    dio_subscription_cancel(document->studio->app, preview->reloads);
    overlays_hide(&preview->overlays, document);
    unload(document);
}

static void update(Document *document, float seconds) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    if (preview->revision != content_revision(studio->content)) follow_content(document);
    if (preview->has_arrived) present(document);
    if (preview->was_reloaded && preview->stage == PREVIEW_SHOWN) {
        preview->was_reloaded = false;
        (exhibit_refresh(document, &document->fault) ? settle : fail)(document);
    }
    if (preview->stage == PREVIEW_SHOWN) pose(document, seconds);
    if (preview->type == DIO_ASSET_MODEL)
        overlays_update(&preview->overlays, document);
    else
        overlays_hide(&preview->overlays, document);
    studio->is_busy |= preview->stage == PREVIEW_LOADING;
}

static bool takes_any(const Studio *studio, const char *path) { return studio && path; }

const DocumentKind preview_kind = {.takes = takes_any,
                                   .state_size = sizeof(Preview),
                                   .show = show,
                                   .hide = hide,
                                   .update = update};

const DocumentKind source_kind = {.takes = is_source,
                                  .state_size = sizeof(Preview),
                                  .open = settings_open,
                                  .show = show,
                                  .hide = hide,
                                  .update = update,
                                  .text = settings_text,
                                  .set_text = settings_set_text,
                                  .save = settings_save};
