#include "import/pack/zip_writer.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/pack/zip_format.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum {
    DEFLATE_LEVEL = 9,
    LEAST_GAIN = 16,         // one part in this many; less is not worth the time to unpack
    FIRST_DATE = 1 << 5 | 1, // 1 January 1980
    PLAIN_VERSION = 20,      // of the specification that a reader needs
    ZIP64_VERSION = 45,
    ALIGNMENT_FIELD_SIZE = 6, // before its padding
    OFFSET_FIELD_SIZE = 12,
    MOST_PLAIN_ENTRIES = 0xFFFE,
};

bool zip_data_make(Bytes bytes, bool may_compress, Arena *arena, ZipData *data) {
    *data = (ZipData){bytes, bytes.size, libdeflate_crc32(0, bytes.data, bytes.size), ZIP_STORED};
    if (!may_compress || bytes.size == 0) return true;
    size_t room = bytes.size - bytes.size / LEAST_GAIN - 1;
    uint8_t *packed = arena_alloc(arena, room, 1);
    struct libdeflate_compressor *deflater =
        packed ? libdeflate_alloc_compressor(DEFLATE_LEVEL) : NULL;
    if (!deflater) return false;
    size_t size = libdeflate_deflate_compress(deflater, bytes.data, bytes.size, packed, room);
    libdeflate_free_compressor(deflater);
    // What packs too well would be taken for a bomb.
    if (size == 0 || bytes.size > limit_unpacked(NULL, size)) return true;
    data->packed = (Bytes){packed, size};
    data->method = ZIP_DEFLATED;
    return true;
}

// Large enough for any one of them.
typedef struct Record {
    uint8_t bytes[ZIP_CENTRAL_SIZE + ZIP_LONGEST_NAME + ALIGNMENT_FIELD_SIZE + ZIP_ALIGNMENT];
    size_t size;
} Record;

static void put(Record *record, uint64_t number, int size) {
    for (int i = 0; i < size; i++) record->bytes[record->size++] = (uint8_t)(number >> 8 * i);
}

static void put_name(Record *record, const char *name) {
    while (*name) record->bytes[record->size++] = (uint8_t)*name++;
}

static uint64_t at_most(uint64_t number, uint64_t most) { return number < most ? number : most; }

// The fields that an entry's two headers share.
static void put_description(Record *record, const ZipEntry *entry, size_t extra_size) {
    put(record, entry->start >= ZIP_SEE_64 ? ZIP64_VERSION : PLAIN_VERSION, 2);
    put(record, ZIP_FLAG_UTF8, 2);
    put(record, entry->method, 2);
    put(record, 0, 2); // the time of day
    put(record, FIRST_DATE, 2);
    put(record, entry->checksum, 4);
    put(record, entry->packed_size, 4);
    put(record, entry->size, 4);
    put(record, strlen(entry->name), 2);
    put(record, extra_size, 2);
}

static bool append(ZipWriter *writer, const uint8_t *bytes, size_t size, DioError *error) {
    writer->size += size;
    return file_writer_add(&writer->file, (Bytes){bytes, size}, error);
}

bool zip_writer_begin(ZipWriter *writer, const char *path, DioError *error) {
    *writer = (ZipWriter){0};
    return file_writer_begin(&writer->file, path, error);
}

bool zip_writer_add(ZipWriter *writer, const char *name, ZipData data, DioError *error) {
    if (strlen(name) > ZIP_LONGEST_NAME || data.size >= ZIP_SEE_64) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "%.200s: a file in a pack must be smaller than 4 GiB, and its path no "
                         "longer than %d bytes",
                         name, ZIP_LONGEST_NAME);
    }
    ZipEntry entry = {name,
                      writer->size,
                      .size = data.size,
                      .packed_size = data.packed.size,
                      .checksum = data.checksum,
                      .method = data.method};
    if (!ARRAY_PUSH(writer->entries, entry)) return error_no_memory(error);
    // The padding is the extra field that Android's zipalign writes.
    uint64_t unpadded = entry.start + ZIP_LOCAL_SIZE + strlen(name) + ALIGNMENT_FIELD_SIZE;
    size_t padding = (ZIP_ALIGNMENT - unpadded % ZIP_ALIGNMENT) % ZIP_ALIGNMENT;
    bool is_aligned = data.method == ZIP_STORED;
    Record record = {0};
    put(&record, ZIP_LOCAL_SIGNATURE, 4);
    put_description(&record, &entry, is_aligned ? ALIGNMENT_FIELD_SIZE + padding : 0);
    put_name(&record, name);
    if (is_aligned) {
        put(&record, ZIP_EXTRA_ALIGNMENT, 2);
        put(&record, 2 + padding, 2);
        put(&record, ZIP_ALIGNMENT, 2);
        record.size += padding;
    }
    return append(writer, record.bytes, record.size, error) &&
           append(writer, data.packed.data, data.packed.size, error);
}

static bool list_entry(ZipWriter *writer, const ZipEntry *entry, DioError *error) {
    bool is_far = entry->start >= ZIP_SEE_64;
    Record record = {0};
    put(&record, ZIP_CENTRAL_SIGNATURE, 4);
    put(&record, ZIP_MADE_ON_UNIX << 8 | ZIP64_VERSION, 2);
    put_description(&record, entry, is_far ? OFFSET_FIELD_SIZE : 0);
    put(&record, 0, 6); // no comment, the first disk, and no internal attributes
    put(&record, (uint64_t)(S_IFREG | 0644) << 16, 4);
    put(&record, at_most(entry->start, ZIP_SEE_64), 4);
    put_name(&record, entry->name);
    if (is_far) {
        put(&record, ZIP_EXTRA_64, 2);
        put(&record, 8, 2);
        put(&record, entry->start, 8);
    }
    return append(writer, record.bytes, record.size, error);
}

static void put_end64(Record *record, uint32_t count, uint64_t start, uint64_t size) {
    put(record, ZIP_END64_SIGNATURE, 4);
    put(record, ZIP_END64_SIZE - 12, 8); // what follows this field
    put(record, ZIP64_VERSION, 2);
    put(record, ZIP64_VERSION, 2);
    put(record, 0, 8); // both disk numbers
    put(record, count, 8);
    put(record, count, 8);
    put(record, size, 8);
    put(record, start, 8);
    put(record, ZIP_LOCATOR64_SIGNATURE, 4);
    put(record, 0, 4);
    put(record, start + size, 8);
    put(record, 1, 4); // disks
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const ZipEntry *)a)->name, ((const ZipEntry *)b)->name);
}

static bool write_directory(ZipWriter *writer, DioError *error) {
    uint32_t count = writer->entries.count;
    uint64_t start = writer->size;
    if (count > 1) qsort(writer->entries.items, count, sizeof(ZipEntry), by_name);
    for (uint32_t i = 0; i < count; i++) {
        if (!list_entry(writer, &writer->entries.items[i], error)) return false;
    }
    uint64_t size = writer->size - start;
    Record record = {0};
    if (count > MOST_PLAIN_ENTRIES || writer->size >= ZIP_SEE_64)
        put_end64(&record, count, start, size);
    put(&record, ZIP_END_SIGNATURE, 4);
    put(&record, 0, 4); // both disk numbers
    put(&record, at_most(count, UINT16_MAX), 2);
    put(&record, at_most(count, UINT16_MAX), 2);
    put(&record, at_most(size, ZIP_SEE_64), 4);
    put(&record, at_most(start, ZIP_SEE_64), 4);
    put(&record, 0, 2); // no comment
    return append(writer, record.bytes, record.size, error);
}

bool zip_writer_end(ZipWriter *writer, bool keep, DioError *error) {
    keep = keep && write_directory(writer, error);
    free(writer->entries.items);
    return file_writer_end(&writer->file, keep, error);
}
