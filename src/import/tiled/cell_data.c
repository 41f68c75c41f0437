// Decodes a block of cells: a whole finite layer, or a chunk of an infinite one.
#include "import/tiled/reader.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static bool check_count(Element data, uint64_t found, uint64_t count) {
    if (found == count) return true;
    return element_invalid(
        data, "the data has %s%" PRIu64 " cells, but its width and height call for %" PRIu64,
        found > count ? "more than " : "", found > count ? count : found, count);
}

static inline const char *skip_blanks(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') at++;
    return at;
}

// A cell's line is worth having, since a layer can take thousands.
static bool refuse_number(Element data, const char *text, const char *at) {
    XmlNode place = {.line = element_line(data)};
    for (; text < at; text++) place.line += *text == '\n';
    if (element_is_xml(data)) data.node = &place;
    size_t length = strcspn(at, ",\r\n");
    return element_invalid(data,
                           "\"%.*s\" is not a cell, which is a whole number below 2^32 with a "
                           "comma after it",
                           length < 40 ? (int)length : 40, at);
}

static bool read_csv(Element data, Cell *cells, uint32_t count) {
    const char *text = element_as_text(data), *at = skip_blanks(text);
    uint32_t found = 0;
    for (; *at && found < count; found++) {
        const char *start = at;
        uint64_t number = 0;
        for (; *at >= '0' && *at <= '9' && number <= UINT32_MAX; at++) {
            number = number * 10 + (uint64_t)(*at - '0');
        }
        if (at == start || number > UINT32_MAX) return refuse_number(data, text, start);
        if (*at != ',') at = skip_blanks(at);
        if (*at != ',' && *at) return refuse_number(data, text, start);
        if (*at) at = skip_blanks(at + 1);
        cells[found] = (Cell)number;
    }
    return check_count(data, (uint64_t)found + (*at != '\0'), count);
}

static bool read_array(Element data, Cell *cells, uint32_t count) {
    if (!check_count(data, json_count(element_json(data)), count)) return false;
    JSON_EACH_ITEM(item, element_json(data)) {
        if (json_tag(item) == 'l' && item.word[1] <= UINT32_MAX) {
            *cells++ = (Cell)item.word[1];
            continue;
        }
        // Some programs write a flipped tile as a signed number, or every number with a point.
        double number = json_kind(item) == JSON_KIND_NUMBER ? json_as_double(item, 0) : 0.5;
        if (number < INT32_MIN || number > UINT32_MAX || number != (double)(int64_t)number) {
            return element_invalid(((Element){data.document, item.word}), "%s",
                                   "a cell must be a whole number below 2^32");
        }
        *cells++ = (Cell)(int64_t)number;
    }
    return true;
}

// Both give the size that the data has, or more than `room` if that is too little; or else -1.

static int64_t inflate(Tiled *tiled, Bytes packed, void *out, size_t room) {
    if (!tiled->inflater) tiled->inflater = libdeflate_alloc_decompressor();
    if (!tiled_check_memory(tiled, tiled->inflater != NULL)) return -1;
    // Like Tiled, it tells zlib from gzip by the data.
    bool is_gzip = packed.size > 0 && packed.data[0] == 0x1F;
    size_t size = 0;
    enum libdeflate_result result =
        (is_gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
            tiled->inflater, packed.data, packed.size, out, room, &size);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return (int64_t)room + 1;
    return result == LIBDEFLATE_SUCCESS ? (int64_t)size : -1;
}

static int64_t unpack_zstd(Tiled *tiled, Bytes packed, void *out, size_t room) {
    if (!tiled->zstd) tiled->zstd = ZSTD_createDCtx();
    if (!tiled_check_memory(tiled, tiled->zstd != NULL)) return -1;
    size_t size = ZSTD_decompressDCtx(tiled->zstd, out, room, packed.data, packed.size);
    if (!ZSTD_isError(size)) return (int64_t)size;
    return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? (int64_t)room + 1 : -1;
}

static bool read_base64(Element data, CellEncoding encoding, Cell *cells, uint32_t count,
                        size_t capacity) {
    Tiled *tiled = tiled_of(data);
    const char *text = element_as_text(data);
    if (!tiled_check_memory(tiled, ARRAY_RESERVE(tiled->packed, strlen(text) / 4 * 3 + 3)))
        return false;
    int64_t size = base64_decode(text, tiled->packed.items);
    if (size < 0) return element_invalid(data, "%s", "the data is not valid base64");
    Bytes packed = {tiled->packed.items, (size_t)size};
    size_t room = capacity * sizeof *cells;
    if (encoding == CELLS_DEFLATE)
        size = inflate(tiled, packed, cells, room);
    else if (encoding == CELLS_ZSTD)
        size = unpack_zstd(tiled, packed, cells, room);
    else if (packed.size == room)
        memcpy(cells, packed.data, room);
    if (size < 0) return element_invalid(data, "%s", "the compressed data is damaged");
    if ((size_t)size != count * sizeof *cells)
        return check_count(data, (size_t)size > room ? count + 1ull : (size_t)size / 4, count);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    for (uint32_t i = 0; i < count; i++) cells[i] = __builtin_bswap32(cells[i]);
#endif
    return true;
}

CellEncoding cell_data_encoding(Element holder) {
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"zlib", "gzip", "zstd", NULL};
    if (element_choice(holder, "encoding", encodings) == 0) return CELLS_NUMBERS;
    if (!*element_text(holder, "compression")) return CELLS_BASE64;
    return element_choice(holder, "compression", compressions) == 2 ? CELLS_ZSTD : CELLS_DEFLATE;
}

static bool count_cells(Element at, uint64_t count) {
    Tiled *tiled = tiled_of(at);
    const DioLimits *limits = tiled->request->files.limits;
    uint64_t earned =
        limit_of(limits, LIMIT_EXPANSION) * tiled->budget.bytes_earning / sizeof(Cell);
    uint64_t most = limit_of(limits, LIMIT_MAP_CELLS) + earned;
    if (most > INT32_MAX) most = INT32_MAX; // a layer's cells are counted in 32 bits
    if (count > most - tiled->cell_count) {
        return element_fail(at, DIO_ERROR_LIMIT,
                            "the layers have more cells than a map may; check their widths and "
                            "heights, make the map infinite so that it leaves out what is empty%s",
                            limit_text(limits, LIMIT_MAP_CELLS).text);
    }
    tiled->cell_count += count;
    return !tiled->failed;
}

// More than the data could hold, so that a width and a height alone reserve nothing. From one byte
// Deflate makes 1,032, and Zstandard 32,768.
static uint64_t room_for(Element data, CellEncoding encoding, bool is_array) {
    static const uint64_t cells_a_character[] = {[CELLS_NUMBERS] = 1,
                                                 [CELLS_BASE64] = 1,
                                                 [CELLS_DEFLATE] = 1032 / sizeof(Cell),
                                                 [CELLS_ZSTD] = 32768 / sizeof(Cell)};
    if (is_array) return (uint64_t)json_count(element_json(data)) + 1;
    return strlen(element_as_text(data)) * cells_a_character[encoding] + 1;
}

Cell *cell_data_decode(Element data, CellEncoding encoding, uint64_t count) {
    Tiled *tiled = tiled_of(data);
    if (!count_cells(data, count)) return NULL;
    bool is_array = json_kind(element_json(data)) == JSON_KIND_ARRAY;
    uint64_t room = room_for(data, encoding, is_array);
    if (room > count) room = count;
    if (room > tiled->block_capacity || !tiled->block) {
        arena_release(&tiled->block_arena);
        tiled->block = arena_alloc(&tiled->block_arena, room, sizeof(Cell));
        tiled->block_capacity = room;
        if (!tiled_check_memory(tiled, tiled->block != NULL)) return NULL;
    }
    bool decoded = is_array ? read_array(data, tiled->block, (uint32_t)count)
                   : encoding == CELLS_NUMBERS
                       ? read_csv(data, tiled->block, (uint32_t)count)
                       : read_base64(data, encoding, tiled->block, (uint32_t)count, room);
    return decoded ? tiled->block : NULL;
}

void cell_data_release(Tiled *tiled) {
    if (tiled->inflater) libdeflate_free_decompressor(tiled->inflater);
    ZSTD_freeDCtx(tiled->zstd);
    arena_release(&tiled->block_arena);
    free(tiled->packed.items);
}
