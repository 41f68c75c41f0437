#include "disk.h"

#include "content/paths.h"
#include "studio.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES = 1 << 30 };

static const float seconds_between_looks = 0.25f;

// FNV-1a.
static const uint64_t hash_start = 0xCBF29CE484222325;
static uint64_t hashed(uint64_t hash, uint64_t value) { return (hash ^ value) * 0x100000001B3; }

// 0 if there is no file.
static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    uint64_t stamp = hashed(hashed(hash_start, status.st_ino), (uint64_t)status.st_size);
    return hashed(hashed(stamp, (uint64_t)status.st_ctim.tv_sec), (uint64_t)status.st_ctim.tv_nsec);
}

// NULL on failure, with errno set.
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

static uint64_t hash_of_bytes(const char *bytes, size_t size) {
    uint64_t hash = hash_start;
    for (size_t i = 0; i < size; i++) hash = hashed(hash, (unsigned char)bytes[i]);
    return hash;
}

// 0 if there is no file.
static uint64_t hash_of(const char *path) {
    size_t size = 0;
    char *bytes = read_bytes(path, &size);
    uint64_t hash = bytes ? hash_of_bytes(bytes, size) : stamp_of(path);
    free(bytes);
    return hash;
}

static bool read_file(Document *document) {
    Disk *disk = &document->disk;
    disk->stamp = stamp_of(document->path); // first, so that a later change is not taken for known
    size_t size = 0;
    char *bytes = read_bytes(document->path, &size);
    if (!bytes) {
        fail_with(&disk->damage, errno == ENOENT ? DIO_ERROR_NOT_FOUND : DIO_ERROR_IO,
                  "%s: it cannot be read: %s", document->path, strerror(errno));
        disk->judged = disk->stamp;
        return false;
    }
    disk->judged = hash_of_bytes(bytes, size);
    bool is_read = document->kind->read(document, bytes, size, &disk->damage);
    free(bytes);
    return is_read;
}

static bool record_as_saved(Document *document, DioError *error) {
    if (!document->disk.was_read) return document_start_history(document, error);
    studio_say(document->studio, "Loaded %s again, as it has changed on disk",
               studio_short_path(document->studio, document->path));
    History *history = &document->history;
    const char *text = document->kind->text(document, error);
    return text &&
           ((history_record(history, "Load from Disk", text) && history_mark_saved(history)) ||
            fail_for_memory(error));
}

bool disk_take_up(Document *document) {
    Disk *disk = &document->disk;
    document_finish_edit(document);
    if (!read_file(document)) {
        disk->state = DISK_DAMAGED;
        if (!disk->was_read) document->fault = disk->damage;
        return studio_check(document->studio, false, &disk->damage);
    }
    DioError error;
    studio_check(document->studio, record_as_saved(document, &error), &error);
    disk->state = DISK_AGREES;
    disk->known = disk->judged;
    disk->was_read = true;
    return true;
}

static bool judge(Document *document, bool may_take_up) {
    Disk *disk = &document->disk;
    uint64_t hash = hash_of(document->path);
    bool is_news = hash != disk->judged;
    disk->judged = hash;
    if (disk->was_read && (hash == 0 || hash == disk->known)) {
        disk->state = hash == 0 ? DISK_GONE : DISK_AGREES;
    } else if (is_news && may_take_up) {
        return disk_take_up(document);
    } else if (is_news) {
        disk->state = DISK_DIFFERS;
    }
    return false;
}

bool disk_follow(Document *document) {
    Disk *disk = &document->disk;
    uint64_t stamp = stamp_of(document->path);
    bool may_differ = stamp != disk->stamp;
    disk->stamp = stamp;
    disk->seconds_unseen = 0;
    return may_differ && judge(document, !document_has_edits(document));
}

bool disk_watch(Document *document, float seconds) {
    document->disk.seconds_unseen += seconds;
    return document->disk.seconds_unseen >= seconds_between_looks && disk_follow(document);
}

bool disk_save(Document *document, DioError *error) {
    Disk *disk = &document->disk;
    if (!disk->was_read) {
        *error = disk->damage;
        return false;
    }
    judge(document, false);
    if (disk->state == DISK_DIFFERS || disk->state == DISK_DAMAGED) {
        return fail_with(error, DIO_ERROR_ARGUMENT,
                         "%s was not saved, as it has changed on disk; choose Overwrite or Load "
                         "from Disk in its tab",
                         studio_short_path(document->studio, document->path));
    }
    if (!path_make_folders(document->path, error) || !document->kind->write(document, error))
        return false;
    disk->stamp = stamp_of(document->path);
    disk->known = disk->judged = hash_of(document->path);
    disk->state = DISK_AGREES;
    return true;
}

void disk_overwrite(Document *document) {
    Disk *disk = &document->disk;
    uint64_t known = disk->known;
    DiskState state = disk->state;
    disk->known = disk->judged;
    if (document_save(document)) return;
    disk->known = known;
    disk->state = state;
}
