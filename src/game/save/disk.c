#include "game/save/disk.h"

#include "core/bounded_file.h"
#include "core/error.h"
#include "core/file_lock.h"

#include <string.h>

enum { LONGEST_FOLDER_NAME = 120, LOCK_SECONDS = 5 };

// One part of a path, neither hidden nor special, and free of the characters that Windows forbids.
static void make_folder_name(const char *title, char name[LONGEST_FOLDER_NAME + 1]) {
    text_format(name, LONGEST_FOLDER_NAME + 1, "%s", title + strspn(title, ". "));
    for (const char *bad; (bad = save_find_bad_utf8(name));) name[bad - name] = '_';
    size_t length = strlen(name);
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)name[i] < ' ' || strchr("/\\:*?\"<>|\x7F", name[i])) name[i] = '_';
    }
    while (length > 0 && strchr(". ", name[length - 1])) name[--length] = '\0';
    if (length == 0) text_format(name, LONGEST_FOLDER_NAME + 1, "%s", "Diorama");
}

static bool find_paths(SaveDisk *disk, const DioAppOptions *options, DioError *error) {
    char name[LONGEST_FOLDER_NAME + 1];
    make_folder_name(options->name, name);
    if (options->save_folder ? !folder_make_absolute(options->save_folder, disk->folder, error)
                             : !folder_of_user(USER_DATA, name, disk->folder, error)) {
        return false;
    }
    text_format(disk->save, PATH_CAPACITY, "%s/save.json", disk->folder);
    text_format(disk->lock, PATH_CAPACITY, "%s/save.lock", disk->folder);
    return text_format(disk->backup, PATH_CAPACITY, "%s/save.backup.json", disk->folder) <
               PATH_CAPACITY ||
           error_set(error, DIO_ERROR_LIMIT, "%.200s...: the path is too long", disk->folder);
}

static void warn(SaveWarning *warning, const char *format, ...) PRINTF_LIKE(2, 3);
static void warn(SaveWarning *warning, const char *format, ...) {
    char *message = warning->message;
    size_t length = strlen(message);
    if (length > 0) length += text_format(message + length, sizeof warning->message - length, ". ");
    if (length >= sizeof warning->message) return;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message + length, sizeof warning->message - length, format, arguments);
    va_end(arguments);
}

// One of the two files, as it was found.
typedef struct Copy {
    const char *path;
    DioError fault; // DIO_OK if it is good, NOT_FOUND if it is missing and INVALID if it is damaged
    SaveDocument document;
} Copy;

static void read_copy(Copy *copy, const char *path, bool needs_checksum) {
    *copy = (Copy){.path = path};
    Arena arena = {0};
    Bytes text;
    if (bounded_file_read(LARGEST_SAVE, path, &arena, &text, &copy->fault) &&
        !save_document_parse(&copy->document, text, &copy->fault)) {
        error_prefix(&copy->fault, path);
    }
    arena_release(&arena);
    if (copy->fault.code == DIO_OK && needs_checksum && copy->document.checksum != CHECKSUM_RIGHT) {
        error_format(&copy->fault, DIO_ERROR_INVALID, "%s: it does not match its checksum", path);
        save_document_release(&copy->document);
    }
}

static bool is_good(const Copy *copy) { return copy->fault.code == DIO_OK; }
static bool is_damaged(const Copy *copy) { return copy->fault.code == DIO_ERROR_INVALID; }

// False for one that is newer or unreadable, and so may hold the player's progress.
static bool check_replaceable(const Copy *copy, DioError *error) {
    if (is_good(copy) || is_damaged(copy) || copy->fault.code == DIO_ERROR_NOT_FOUND) return true;
    *error = copy->fault;
    return false;
}

typedef struct Copies {
    Copy save, backup;
} Copies;

// The document to go on from, empty if neither is good. Release the copies whatever the result.
static SaveDocument *read_copies(const SaveDisk *disk, Copies *copies, DioError *error) {
    read_copy(&copies->save, disk->save, false);
    read_copy(&copies->backup, disk->backup, true);
    if (is_good(&copies->save)) return &copies->save.document;
    bool usable =
        check_replaceable(&copies->save, error) && check_replaceable(&copies->backup, error);
    return usable ? &copies->backup.document : NULL;
}

static void release_copies(Copies *copies) {
    save_document_release(&copies->save.document);
    save_document_release(&copies->backup.document);
}

static bool remember(SaveDisk *disk, const SaveDocument *document, DioError *error) {
    Arena arena = {0};
    Bytes text;
    if (!save_document_spell(document, &arena, &text)) return error_no_memory(error);
    arena_release(&disk->arena);
    disk->arena = arena;
    disk->last_text = text;
    return true;
}

// Moves whatever could not be read out of the way of a write.
static bool clear_place(const Copy *copy, SaveWarning *warning, DioError *error) {
    if (is_good(copy) || copy->fault.code == DIO_ERROR_NOT_FOUND) return true;
    if (copy->fault.code == DIO_ERROR_MEMORY) return error_no_memory(error);
    const char *label = is_damaged(copy) ? "damaged" : "unread";
    unsigned number = 0;
    if (!file_set_aside(copy->path, label, &number, error)) return false;
    warn(warning, "%s. It is set aside as %s.%s-%u", copy->fault.message,
         strrchr(copy->path, '/') + 1, label, number);
    return true;
}

// The save first, and then the backup: at every moment one of them is whole.
static bool write_copies(SaveDisk *disk, Copies *copies, const SaveChange *changes, uint32_t count,
                         SaveWarning *warning, DioError *error) {
    SaveDocument *document = read_copies(disk, copies, error);
    if (!document) return false;
    if (!is_good(&copies->save) && !is_good(&copies->backup) &&
        !save_document_parse(document, disk->last_text, error)) {
        return false;
    }
    if (!save_document_change(document, changes, count)) return error_no_memory(error);
    return remember(disk, document, error) &&
           bounded_file_check(LARGEST_SAVE, disk->save, disk->last_text.size, error) &&
           clear_place(&copies->save, warning, error) &&
           file_write_as(FILE_LOCKED, disk->save, disk->last_text, error) &&
           clear_place(&copies->backup, warning, error) &&
           file_write_as(FILE_LOCKED, disk->backup, disk->last_text, error);
}

bool save_disk_write(SaveDisk *disk, const SaveChange *changes, uint32_t count,
                     SaveWarning *warning, DioError *error) {
    FileLock lock;
    if (!folder_create(disk->folder, error) || !file_lock(&lock, disk->lock, LOCK_SECONDS, error)) {
        return false;
    }
    Copies copies;
    bool written = write_copies(disk, &copies, changes, count, warning, error);
    file_unlock(lock);
    release_copies(&copies);
    return written;
}

static void warn_of_edits(const Copy *save, SaveWarning *warning) {
    if (save->document.checksum == CHECKSUM_WRONG) {
        warn(warning,
             "%s: it was changed outside the game, and is used as it is; to go back to what the "
             "game saved, delete it",
             save->path);
    }
    if (save->document.repeated) {
        warn(warning, "%s: \"%s\" is there more than once, and the last counts", save->path,
             save->document.repeated);
    }
}

static void recover(SaveDisk *disk, const Copies *copies, SaveWarning *warning) {
    const Copy *damaged = is_damaged(&copies->save) ? &copies->save : &copies->backup;
    if (!is_damaged(damaged)) {
        if (!is_good(&copies->backup)) return; // the first run
        warn(warning, "%s is missing, and the backup is used; to start afresh, delete %s too",
             disk->save, disk->backup);
        return;
    }
    warn(warning, "the save is damaged, and %s",
         is_good(&copies->backup) ? "the backup is used"
                                  : "with no good backup every key starts from its default");
    DioError failure;
    if (save_disk_write(disk, NULL, 0, warning, &failure)) return;
    warn(warning, "%s. The repair failed: %s", damaged->fault.message, failure.message);
}

// It takes no lock, since files only ever appear whole.
bool save_disk_open(SaveDisk *disk, const DioAppOptions *options, SaveDocument *document,
                    SaveWarning *warning, DioError *error) {
    if (!find_paths(disk, options, error)) return false;
    Copies copies;
    SaveDocument *found = read_copies(disk, &copies, error);
    bool opened = found && remember(disk, found, error);
    if (opened) {
        warn_of_edits(&copies.save, warning);
        if (!is_good(&copies.save)) recover(disk, &copies, warning);
        *document = *found;
        *found = (SaveDocument){0};
    }
    release_copies(&copies);
    return opened;
}

void save_disk_release(SaveDisk *disk) { arena_release(&disk->arena); }
