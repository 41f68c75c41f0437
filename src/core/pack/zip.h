// Reading a zip file, from any number of threads at once. Nothing in it is trusted.
#ifndef DIORAMA_CORE_PACK_ZIP_H
#define DIORAMA_CORE_PACK_ZIP_H

#include "core/file.h"
#include "core/limits.h"

enum { ZIP_LONGEST_NAME = 1024 };

typedef struct ZipEntry {
    const char *name;    // relative, and without empty, "." or ".." parts
    uint64_t start, end; // of its header and data; no other entry has any of these bytes
    uint64_t size, packed_size;
    uint32_t checksum;
    uint16_t method;
    bool is_encrypted, is_link;
} ZipEntry;

// Set `file` and `size`, or else `memory` and `size`. The caller closes the file.
typedef struct Zip {
    int file;
    const uint8_t *memory;
    uint64_t size;
    ZipEntry *entries; // by name, each once; folders are left out
    uint32_t count;
} Zip;

// Lists the entries, in `arena`. Like the next function, its errors leave out the zip's path.
bool zip_read_directory(Zip *zip, Arena *arena, DioError *error);

// Checked against its sizes and checksum, and padded as file_read pads.
bool zip_read_entry(const DioLimits *limits, const Zip *zip, const ZipEntry *entry, Arena *arena,
                    Bytes *bytes, DioError *error);

// The bytes from `start` on, which must all be there.
bool zip_read_at(const Zip *zip, uint64_t start, void *bytes, size_t size, DioError *error);

// Fails with a message that ends in the way out.
#define zip_damaged(error, format, ...)                                                            \
    error_set(error, DIO_ERROR_INVALID,                                                            \
              "the pack is damaged: " format "; copy it again, or pack it again", __VA_ARGS__)

static inline uint64_t zip_number(const uint8_t *bytes, int size) {
    uint64_t number = 0;
    for (int i = size; i-- > 0;) number = number << 8 | bytes[i];
    return number;
}

#endif
