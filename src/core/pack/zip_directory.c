// The list of a zip's entries, which is at its end.
#include "core/array.h"
#include "core/error.h"
#include "core/pack/zip.h"
#include "core/pack/zip_format.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    LONGEST_COMMENT = 0xFFFF,
    BEST_DEFLATE_RATIO = 1032, // 258 bytes from two bits
};

typedef struct Directory {
    uint64_t start, size, count;
    uint64_t limit; // where the records that follow it begin
    bool is_split;
} Directory;

static bool read_end64(const Zip *zip, Directory *directory, DioError *error) {
    uint8_t locator[ZIP_LOCATOR64_SIZE], end[ZIP_END64_SIZE];
    if (directory->limit < sizeof locator) return true;
    uint64_t locator_at = directory->limit - sizeof locator;
    if (!zip_read_at(zip, locator_at, locator, sizeof locator, error)) return false;
    if (zip_number(locator, 4) != ZIP_LOCATOR64_SIGNATURE) return true;
    uint64_t at = zip_number(locator + 8, 8);
    if (!zip_read_at(zip, at, end, sizeof end, error)) return false;
    if (zip_number(end, 4) != ZIP_END64_SIGNATURE || at + sizeof end > locator_at)
        return zip_damaged(error, "%s", "its Zip64 record is not where it is said to be");
    *directory = (Directory){zip_number(end + 48, 8), zip_number(end + 40, 8),
                             zip_number(end + 32, 8), at, zip_number(end + 16, 8) != 0};
    return true;
}

static bool explain_missing_end(const Zip *zip, DioError *error) {
    char start[24] = "";
    if (!zip_read_at(zip, 0, start, zip->size < sizeof start ? zip->size : sizeof start, error))
        return false;
    if (memcmp(start, "PK", 2) == 0) return zip_damaged(error, "%s", "its end is missing");
    return error_set(error, DIO_ERROR_INVALID, "%s",
                     memcmp(start, "version https://git-lfs", 23) == 0
                         ? "it is a Git LFS pointer, not the file itself; run `git lfs pull`"
                         : "it is not a pack, which is a zip file; make one with `diorama pack`");
}

static bool find_directory(const Zip *zip, Arena *scratch, Directory *directory, DioError *error) {
    size_t size = ZIP_END_SIZE + LONGEST_COMMENT;
    if (size > zip->size) size = (size_t)zip->size;
    uint8_t *tail = arena_alloc(scratch, size, 1);
    if (!tail) return error_no_memory(error);
    if (!zip_read_at(zip, zip->size - size, tail, size, error)) return false;
    for (size_t back = ZIP_END_SIZE; back <= size; back++) {
        const uint8_t *end = tail + size - back;
        if (zip_number(end, 4) != ZIP_END_SIGNATURE ||
            zip_number(end + 20, 2) != back - ZIP_END_SIZE)
            continue;
        *directory =
            (Directory){zip_number(end + 16, 4), zip_number(end + 12, 4), zip_number(end + 10, 2),
                        zip->size - back, zip_number(end + 4, 4) != 0};
        return read_end64(zip, directory, error);
    }
    return explain_missing_end(zip, error);
}

static bool check_directory(Directory directory, DioError *error) {
    if (directory.is_split) {
        return error_set(error, DIO_ERROR_UNSUPPORTED, "%s",
                         "it is one part of a split zip; join the parts");
    }
    if (directory.start > directory.limit || directory.size != directory.limit - directory.start ||
        directory.size > UINT32_MAX || directory.count > directory.size / ZIP_CENTRAL_SIZE) {
        return zip_damaged(error, "%s", "its list of files is not where or as long as it says");
    }
    return true;
}

// Each number that did not fit has its place in the Zip64 field, in this order.
static bool read_large_numbers(ZipEntry *entry, const uint8_t *extra, size_t size) {
    uint64_t *numbers[] = {&entry->size, &entry->packed_size, &entry->start};
    Bytes field = {0};
    for (size_t at = 0; at + 4 <= size && !field.data; at += 4 + zip_number(extra + at + 2, 2)) {
        size_t length = zip_number(extra + at + 2, 2);
        if (zip_number(extra + at, 2) == ZIP_EXTRA_64 && length <= size - at - 4)
            field = (Bytes){extra + at + 4, length};
    }
    for (size_t i = 0, at = 0; i < COUNT_OF(numbers); i++) {
        if (*numbers[i] != ZIP_SEE_64) continue;
        if (at + 8 > field.size) return false;
        *numbers[i] = zip_number(field.data + at, 8);
        at += 8;
    }
    return true;
}

static bool stays_inside(const char *name) {
    for (;; name++) {
        size_t length = strcspn(name, "/");
        if (length <= 2 && strspn(name, ".") == length) return false;
        name += length;
        if (!*name) return true;
    }
}

// The name is "" for a folder.
static bool read_name(ZipEntry *entry, Bytes text, Arena *arena, DioError *error) {
    char *name = arena_copy_text(arena, (const char *)text.data, text.size);
    if (!name) return error_no_memory(error);
    if (text.size == 0 || text.size > ZIP_LONGEST_NAME || strlen(name) != text.size)
        return zip_damaged(error, "the name \"%.80s\" is empty, too long or cut off", name);
    for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/'; // from Windows' tools
    entry->name = name[text.size - 1] == '/' ? "" : name;
    return !entry->name[0] || stays_inside(name) ||
           error_set(error, DIO_ERROR_INVALID,
                     "it holds \"%.200s\", which is not a plain path inside the pack; pack it "
                     "again",
                     name);
}

static bool check_sizes(const ZipEntry *entry, DioError *error) {
    bool lies = entry->method == ZIP_STORED
                    ? entry->size != entry->packed_size
                    : entry->method == ZIP_DEFLATED &&
                          entry->size / BEST_DEFLATE_RATIO > entry->packed_size;
    return !lies || entry->is_encrypted ||
           zip_damaged(error, "\"%.200s\" claims a size that its data cannot have", entry->name);
}

// Moves `list` past the record.
static bool read_record(Bytes *list, ZipEntry *entry, Arena *arena, DioError *error) {
    const uint8_t *record = list->data;
    if (list->size < ZIP_CENTRAL_SIZE || zip_number(record, 4) != ZIP_CENTRAL_SIGNATURE)
        return zip_damaged(error, "%s", "its list of files breaks off");
    Bytes name = {record + ZIP_CENTRAL_SIZE, zip_number(record + 28, 2)};
    size_t extra_size = zip_number(record + 30, 2);
    size_t size = ZIP_CENTRAL_SIZE + name.size + extra_size + zip_number(record + 32, 2);
    *entry = (ZipEntry){
        .start = zip_number(record + 42, 4),
        .size = zip_number(record + 24, 4),
        .packed_size = zip_number(record + 20, 4),
        .checksum = (uint32_t)zip_number(record + 16, 4),
        .method = (uint16_t)zip_number(record + 10, 2),
        .is_encrypted = record[8] & ZIP_FLAG_ENCRYPTED,
        .is_link = record[5] == ZIP_MADE_ON_UNIX && S_ISLNK(zip_number(record + 40, 2)),
    };
    if (size > list->size || !read_large_numbers(entry, name.data + name.size, extra_size))
        return zip_damaged(error, "%s", "its list of files breaks off");
    *list = (Bytes){record + size, list->size - size};
    return read_name(entry, name, arena, error) && check_sizes(entry, error);
}

static int by_start(const void *first, const void *second) {
    uint64_t a = ((const ZipEntry *)first)->start, b = ((const ZipEntry *)second)->start;
    return (a > b) - (a < b);
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const ZipEntry *)a)->name, ((const ZipEntry *)b)->name);
}

// Entries that share their data would let a small zip hold any amount.
static bool set_apart(Zip *zip, uint64_t end, DioError *error) {
    qsort(zip->entries, zip->count, sizeof(ZipEntry), by_start);
    for (uint32_t i = zip->count; i-- > 0; end = zip->entries[i].start) {
        ZipEntry *entry = &zip->entries[i];
        entry->end = end;
        if (entry->start > end || end - entry->start < ZIP_LOCAL_SIZE ||
            entry->packed_size > end - entry->start - ZIP_LOCAL_SIZE)
            return zip_damaged(error, "\"%.200s\" overlaps what follows it", entry->name);
    }
    qsort(zip->entries, zip->count, sizeof(ZipEntry), by_name);
    for (uint32_t i = 1; i < zip->count; i++) {
        if (by_name(&zip->entries[i - 1], &zip->entries[i]) == 0)
            return zip_damaged(error, "it holds \"%.200s\" twice", zip->entries[i].name);
    }
    return true;
}

static bool read_directory(Zip *zip, Arena *arena, Arena *scratch, DioError *error) {
    Directory directory = {0};
    if (!find_directory(zip, scratch, &directory, error) || !check_directory(directory, error))
        return false;
    uint8_t *records = arena_alloc(scratch, directory.size, 1);
    zip->entries = ARENA_NEW(arena, ZipEntry, directory.count);
    zip->count = 0;
    if (!records || !zip->entries) return error_no_memory(error);
    if (!zip_read_at(zip, directory.start, records, directory.size, error)) return false;
    Bytes list = {records, directory.size};
    for (uint64_t i = 0; i < directory.count; i++) {
        if (!read_record(&list, &zip->entries[zip->count], arena, error)) return false;
        if (zip->entries[zip->count].name[0]) zip->count++;
    }
    if (list.size > 0) return zip_damaged(error, "%s", "it lists more files than it counts");
    return set_apart(zip, directory.start, error);
}

bool zip_read_directory(Zip *zip, Arena *arena, DioError *error) {
    Arena scratch = {0};
    bool done = read_directory(zip, arena, &scratch, error);
    arena_release(&scratch);
    return done;
}
