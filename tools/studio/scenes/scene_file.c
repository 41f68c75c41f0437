#include "scene_file.h"

#include "../content/paths.h"
#include "editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static const float seconds_between_looks = 0.25f;

// FNV-1a.
static const uint64_t hash_start = 0xCBF29CE484222325;
static uint64_t hashed(uint64_t hash, uint64_t value) { return (hash ^ value) * 0x100000001B3; }

// Both are 0 if there is no file.
static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    uint64_t stamp = hashed(hashed(hash_start, status.st_ino), (uint64_t)status.st_size);
    return hashed(hashed(stamp, (uint64_t)status.st_ctim.tv_sec), (uint64_t)status.st_ctim.tv_nsec);
}

static uint64_t hash_of(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return stamp_of(path);
    uint64_t hash = hash_start;
    unsigned char bytes[4096];
    for (size_t count = 0; (count = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        for (size_t i = 0; i < count; i++) hash = hashed(hash, bytes[i]);
    }
    fclose(file);
    return hash;
}

static void record_as_saved(Document *document, bool is_first) {
    DioError error;
    if (is_first) {
        studio_check(document->studio, document_start_history(document, &error), &error);
        return;
    }
    document_touch(document, "%s", "Load from Disk");
    document_finish_edit(document);
    studio_check(document->studio,
                 history_mark_saved(&document->history) || fail_for_memory(&error), &error);
    studio_say(document->studio, "Loaded %s again, as it has changed on disk",
               studio_short_path(document->studio, document->path));
}

void scene_file_take_up(SceneEditor *editor) {
    Document *document = editor->document;
    SceneFileWatch *disk = &editor->disk;
    document_finish_edit(document);
    disk->judged = hash_of(document->path); // first, so that a later change is not taken for known
    DioScene *scene = dio_scene_open(editor->studio->assets, document->path, &disk->damage);
    disk->state = scene ? SCENE_FILE_AGREES : SCENE_FILE_DAMAGED;
    if (!scene) {
        if (!editor->scene) document->fault = disk->damage;
        studio_check(editor->studio, false, &disk->damage);
        return;
    }
    DioScene *old = editor->scene;
    editor->scene = scene;
    disk->known = disk->judged;
    record_as_saved(document, !old);
    editor_refresh(editor, true);
    dio_scene_destroy(old);
}

static void judge(SceneEditor *editor, bool may_take_up) {
    SceneFileWatch *disk = &editor->disk;
    uint64_t hash = hash_of(editor->document->path);
    bool is_news = hash != disk->judged;
    disk->judged = hash;
    if (editor->scene && (hash == 0 || hash == disk->known)) {
        disk->state = hash == 0 ? SCENE_FILE_GONE : SCENE_FILE_AGREES;
    } else if (is_news && may_take_up) {
        scene_file_take_up(editor);
    } else if (is_news) {
        disk->state = SCENE_FILE_DIFFERS;
    }
}

// While its file is gone the scene counts as unsaved, so that closing it asks first.
static void follow_change(SceneEditor *editor) {
    SceneFileWatch *disk = &editor->disk;
    History *history = &editor->document->history;
    if (history->saved)
        free(disk->lost_text);
    else
        history->saved = disk->lost_text;
    disk->lost_text = NULL;
    judge(editor, !document_has_unsaved(editor->document));
    if (disk->state != SCENE_FILE_GONE) return;
    disk->lost_text = history->saved;
    history->saved = NULL;
}

void scene_file_watch(SceneEditor *editor, float seconds) {
    SceneFileWatch *disk = &editor->disk;
    disk->seconds_unseen += seconds;
    if (disk->seconds_unseen < seconds_between_looks) return;
    disk->seconds_unseen = 0;
    uint64_t stamp = stamp_of(editor->document->path);
    if (stamp != disk->stamp) follow_change(editor);
    disk->stamp = stamp;
}

static bool write_file(SceneEditor *editor, DioError *error) {
    if (!path_make_folders(editor->document->path, error) ||
        !dio_scene_save(editor->scene, NULL, error))
        return false;
    editor->disk.known = editor->disk.judged = hash_of(editor->document->path);
    editor->disk.state = SCENE_FILE_AGREES;
    editor_refresh(editor, true);
    return true;
}

bool scene_file_save(SceneEditor *editor, DioError *error) {
    SceneFileWatch *disk = &editor->disk;
    if (!editor->scene) {
        *error = disk->damage;
        return false;
    }
    judge(editor, false);
    if (disk->state == SCENE_FILE_AGREES || disk->state == SCENE_FILE_GONE)
        return write_file(editor, error);
    return fail_with(error, DIO_ERROR_ARGUMENT,
                     "%s is not saved, as it has changed on disk; choose Overwrite or Load from "
                     "Disk in its tab",
                     studio_short_path(editor->studio, editor->document->path));
}

void scene_file_overwrite(SceneEditor *editor) {
    uint64_t known = editor->disk.known;
    SceneFileState state = editor->disk.state;
    editor->disk.known = editor->disk.judged;
    if (document_save(editor->document)) return;
    editor->disk.known = known;
    editor->disk.state = state;
}
