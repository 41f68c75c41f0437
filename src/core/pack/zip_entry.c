// The bytes of one entry of a zip.
#include "core/error.h"
#include "core/pack/zip.h"
#include "core/pack/zip_format.h"

#include <errno.h>
#include <libdeflate.h>
#include <string.h>
#include <unistd.h>

// Each run is summed while it is still in the cache.
enum { RUN_SIZE = 256 << 10 };

bool zip_read_at(const Zip *zip, uint64_t start, void *bytes, size_t size, DioError *error) {
    if (start > zip->size || size > zip->size - start)
        return zip_damaged(error, "%s", "it points past its own end");
    if (zip->memory) {
        memcpy(bytes, zip->memory + start, size);
        return true;
    }
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(zip->file, (char *)bytes + done, size - done, (off_t)(start + done));
        if (got == 0) return zip_damaged(error, "%s", "it was cut short while it was open");
        if (got < 0 && errno != EINTR)
            return error_set(error, DIO_ERROR_IO, "cannot be read: %s", strerror(errno));
        if (got > 0) done += (size_t)got;
    }
    return true;
}

static bool check_readable(const DioLimits *limits, const ZipEntry *entry, DioError *error) {
    const char *fault = entry->is_encrypted ? "encrypted"
                        : entry->is_link    ? "a link"
                        : entry->method != ZIP_STORED && entry->method != ZIP_DEFLATED
                            ? "compressed with something other than Deflate"
                            : NULL;
    if (fault) {
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "it is %s; make the pack with `diorama pack`", fault);
    }
    if (!limit_check_file(limits, entry->size, error)) return false;
    if (entry->size > SIZE_MAX / 2 || entry->packed_size > SIZE_MAX / 2)
        return error_no_memory(error);
    return entry->method == ZIP_STORED ||
           entry->size <= limit_unpacked(limits, entry->packed_size) ||
           error_set(error, DIO_ERROR_LIMIT,
                     "its %llu bytes would unpack to %llu; make the pack with `diorama pack`%s",
                     (unsigned long long)entry->packed_size, (unsigned long long)entry->size,
                     limit_text(limits, LIMIT_EXPANSION).text);
}

static bool find_data(const Zip *zip, const ZipEntry *entry, uint64_t *start, DioError *error) {
    uint8_t header[ZIP_LOCAL_SIZE];
    if (!zip_read_at(zip, entry->start, header, sizeof header, error)) return false;
    uint64_t name_length = zip_number(header + 26, 2);
    *start = entry->start + sizeof header + name_length + zip_number(header + 28, 2);
    return (zip_number(header, 4) == ZIP_LOCAL_SIGNATURE &&
            zip_number(header + 8, 2) == entry->method && name_length == strlen(entry->name) &&
            *start + entry->packed_size <= entry->end) ||
           zip_damaged(error, "%s", "this file's header does not match the list of files");
}

static bool copy(const Zip *zip, uint64_t start, uint8_t *data, size_t size, uint32_t *checksum,
                 DioError *error) {
    for (size_t done = 0; done < size; done += RUN_SIZE) {
        size_t run = size - done < RUN_SIZE ? size - done : RUN_SIZE;
        if (!zip_read_at(zip, start + done, data + done, run, error)) return false;
        *checksum = libdeflate_crc32(*checksum, data + done, run);
    }
    return true;
}

static bool inflate(Bytes packed, uint8_t *data, size_t size, DioError *error) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return error_no_memory(error);
    enum libdeflate_result result =
        libdeflate_deflate_decompress(inflater, packed.data, packed.size, data, size, NULL);
    libdeflate_free_decompressor(inflater);
    return result == LIBDEFLATE_SUCCESS ||
           zip_damaged(error, "%s", "this file does not unpack to the size that it claims");
}

static bool unpack(const Zip *zip, const ZipEntry *entry, uint64_t start, uint8_t *data,
                   DioError *error) {
    if (zip->memory)
        return inflate((Bytes){zip->memory + start, entry->packed_size}, data, entry->size, error);
    Arena scratch = {0};
    uint8_t *packed = arena_alloc(&scratch, entry->packed_size, 1);
    bool done = (packed || error_no_memory(error)) &&
                zip_read_at(zip, start, packed, entry->packed_size, error) &&
                inflate((Bytes){packed, entry->packed_size}, data, entry->size, error);
    arena_release(&scratch);
    return done;
}

bool zip_read_entry(const DioLimits *limits, const Zip *zip, const ZipEntry *entry, Arena *arena,
                    Bytes *bytes, DioError *error) {
    uint64_t start = 0;
    if (!check_readable(limits, entry, error) || !find_data(zip, entry, &start, error))
        return false;
    uint8_t *data = arena_alloc(arena, entry->size + FILE_PADDING, 1);
    if (!data) return error_no_memory(error);
    uint32_t checksum = 0;
    if (entry->method == ZIP_STORED) {
        if (!copy(zip, start, data, entry->size, &checksum, error)) return false;
    } else {
        if (!unpack(zip, entry, start, data, error)) return false;
        checksum = libdeflate_crc32(0, data, entry->size);
    }
    if (checksum != entry->checksum)
        return zip_damaged(error, "%s", "this file does not match its checksum");
    memset(data + entry->size, 0, FILE_PADDING);
    *bytes = (Bytes){data, entry->size};
    return true;
}
