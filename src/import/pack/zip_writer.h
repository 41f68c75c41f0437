// Writing a zip atomically. It holds no times or owners, so the same entries give the same bytes.
#ifndef DIORAMA_IMPORT_PACK_ZIP_WRITER_H
#define DIORAMA_IMPORT_PACK_ZIP_WRITER_H

#include "core/array.h"
#include "core/pack/zip.h"

enum { ZIP_ALIGNMENT = 64 }; // of the data of every entry that is not compressed

typedef struct ZipData {
    Bytes packed;
    uint64_t size;
    uint32_t checksum;
    uint16_t method;
} ZipData;

// On any thread. It compresses only what gains by it, into `arena`; otherwise the result points to
// `bytes`. False if there is no memory.
bool zip_data_make(Bytes bytes, bool may_compress, Arena *arena, ZipData *data);

typedef struct ZipWriter {
    FileWriter file;
    uint64_t size;
    ARRAY(ZipEntry) entries;
} ZipWriter;

// As with a FileWriter, end it whatever the result. Names must differ, and last until the end.
bool zip_writer_begin(ZipWriter *writer, const char *path, DioError *error);
bool zip_writer_add(ZipWriter *writer, const char *name, ZipData data, DioError *error);
bool zip_writer_end(ZipWriter *writer, bool keep, DioError *error);

#endif
