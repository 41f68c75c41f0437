#include "disk.h"

#include "../content/content.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES = 64 << 20 };

typedef struct Reading {
    char *bytes; // NULL on failure
    size_t size;
    uint64_t hash; // of the bytes, or else of why there are none
    DioError error;
} Reading;

static char *read_bytes(const char *path, size_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) return NULL;
    errno = S_ISREG(status.st_mode) ? EFBIG : EINVAL;
    FILE *file = S_ISREG(status.st_mode) && status.st_size <= MOST_BYTES ? fopen(path, "rb") : NULL;
    if (!file) return NULL;
    char *bytes = malloc((size_t)status.st_size + 1);
    if (bytes) *size = fread(bytes, 1, (size_t)status.st_size, file);
    fclose(file);
    return bytes;
}

static Reading read_file(const char *path) {
    Reading reading = {.hash = 0xcbf29ce484222325}; // FNV-1a
    reading.bytes = read_bytes(path, &reading.size);
    if (!reading.bytes) {
        reading.hash = (uint64_t)errno;
        fail_with(&reading.error, errno == ENOENT ? DIO_ERROR_NOT_FOUND : DIO_ERROR_IO,
                  "%s: it cannot be read: %s", path, strerror(errno));
        return reading;
    }
    for (size_t i = 0; i < reading.size; i++)
        reading.hash = (reading.hash ^ (unsigned char)reading.bytes[i]) * 0x100000001b3;
    return reading;
}

// Whatever undo then goes back to is not what the file has.
static void forget_saved(Document *document) {
    free(document->history.saved);
    document->history.saved = NULL;
}

static bool load(Document *document, const Reading *reading) {
    Tuning *tuning = tuning_of(document);
    DioAssets *assets = document->studio->assets;
    DioLoadOptions options = dio_load_options();
    options.type = DIO_ASSET_EFFECT;
    DioAsset effect = {0};
    tuning->disk_hash = reading->hash;
    tuning->disk_error = reading->error;
    if (reading->bytes) {
        effect = dio_asset_load_memory(assets, document->path, reading->bytes, reading->size,
                                       &options, &tuning->disk_error);
    }
    if (effect.id == 0) {
        bool is_gone = reading->error.code == DIO_ERROR_NOT_FOUND && tuning->effect.id != 0;
        tuning->disk = is_gone ? DISK_GONE : DISK_UNREADABLE;
        return false;
    }
    dio_asset_release(assets, tuning->effect);
    tuning->effect = effect;
    tuning->disk = DISK_AGREES;
    return true;
}

void disk_open(Document *document) {
    Reading reading = read_file(document->path);
    load(document, &reading);
    free(reading.bytes);
}

static bool take_up(Document *document, const Reading *reading) {
    Studio *studio = document->studio;
    bool had_effect = tuning_of(document)->effect.id != 0;
    document_finish_edit(document);
    if (!load(document, reading)) return false;
    DioError error;
    const char *text = dio_effect_text(studio->assets, tuning_of(document)->effect, &error);
    bool recorded = !had_effect
                        ? document_start_history(document, &error)
                        : text && ((history_record(&document->history, "Change on Disk", text) &&
                                    history_mark_saved(&document->history)) ||
                                   fail_for_memory(&error));
    if (studio_check(studio, recorded, &error))
        studio_say(studio, "Read %s again", studio_short_path(studio, document->path));
    return true;
}

// True if it is not as it was.
static bool look(Document *document, Reading *reading) {
    tuning_of(document)->revision = content_revision(document->studio->content);
    *reading = read_file(document->path);
    return reading->hash != tuning_of(document)->disk_hash;
}

static void note_conflict(Document *document, const Reading *reading) {
    Tuning *tuning = tuning_of(document);
    tuning->disk_hash = reading->hash;
    tuning->disk = reading->error.code == DIO_ERROR_NOT_FOUND ? DISK_GONE : DISK_CHANGED;
    forget_saved(document);
}

bool disk_follow(Document *document) {
    Reading reading;
    bool differs = look(document, &reading), has_edits = document_has_unsaved(document);
    if (differs && has_edits) note_conflict(document, &reading);
    bool is_taken = differs && !has_edits && take_up(document, &reading);
    free(reading.bytes);
    return is_taken;
}

bool disk_save(Document *document, DioError *error) {
    Tuning *tuning = tuning_of(document);
    DioAssets *assets = document->studio->assets;
    if (tuning->effect.id == 0) {
        *error = tuning->disk_error;
        return false;
    }
    Reading reading;
    if (look(document, &reading)) note_conflict(document, &reading);
    free(reading.bytes);
    if (tuning->disk == DISK_CHANGED || tuning->disk == DISK_UNREADABLE) {
        return fail_with(
            error, DIO_ERROR_INVALID,
            "%s was not saved, since it has changed on disk; see the choices at the top right",
            studio_short_path(document->studio, document->path));
    }
    if (!path_make_folders(document->path, error) ||
        !dio_effect_save(assets, tuning->effect, document->path, error))
        return false;
    look(document, &reading);
    free(reading.bytes);
    tuning->disk_hash = reading.hash;
    tuning->disk = DISK_AGREES;
    // Live reload follows an effect that has just been saved, and must leave this one alone.
    const char *text = dio_effect_text(assets, tuning->effect, error);
    return text && dio_effect_set_text(assets, tuning->effect, text, error);
}

void disk_take_theirs(Document *document) {
    Reading reading = read_file(document->path);
    if (take_up(document, &reading)) document_show(document);
    free(reading.bytes);
}

void disk_save_mine(Document *document) {
    Tuning *tuning = tuning_of(document);
    DiskState before = tuning->disk;
    tuning->disk = DISK_AGREES;
    if (!document_save(document) && tuning->disk == DISK_AGREES) tuning->disk = before;
}
