#include "core/limits.h"

#include "core/error.h"
#include "core/options.h"

#include <string.h>

#define DEFAULT_FILE_MIB 2048
#define DEFAULT_DECODED_MIB 256
#define DEFAULT_PIXELS_MIB 512
#define DEFAULT_EXPANSION 256
#define DEFAULT_IMAGE_SIDE 16384
#define DEFAULT_NODES 1000000
#define DEFAULT_COPIES 8000000
#define DEFAULT_NESTING 256
#define DEFAULT_MAP_CELLS 100000000
#define DEFAULT_PARTICLES 4000000

#define QUOTED(number) #number
#define LIMIT(member, number, least, most, text)                                                   \
    FIELD(DioLimits, member, INT, QUOTED(number), .min = (least), .max = (most), .help = (text))

// In the order of Limit.
static const DioField fields[] = {
    LIMIT(file_mib, DEFAULT_FILE_MIB, 1, 4096, "The size of one file, on the disk or unpacked."),
    LIMIT(decoded_mib, DEFAULT_DECODED_MIB, 1, 1000000,
          "What one load builds, apart from pixels and cells."),
    LIMIT(pixels_mib, DEFAULT_PIXELS_MIB, 1, 1000000, "All the images of one load, decoded."),
    LIMIT(expansion, DEFAULT_EXPANSION, 0, 1000000,
          "Bytes added to both of those, and to a map's cells, for each byte that the load reads."),
    LIMIT(image_side, DEFAULT_IMAGE_SIDE, 1, 16384, "The width or height of an image."),
    LIMIT(nodes, DEFAULT_NODES, 1, 100000000,
          "The nodes of a model, the objects of a map, or all that a scene spawns."),
    LIMIT(copies, DEFAULT_COPIES, 1, 1000000000,
          "The copies of meshes that a model or a scene shows, instances included."),
    LIMIT(nesting, DEFAULT_NESTING, 8, LIMITS_DEEPEST, "The depth of JSON and XML."),
    LIMIT(map_cells, DEFAULT_MAP_CELLS, 1, 1000000000, "The cells in all the layers of a map."),
    LIMIT(particles, DEFAULT_PARTICLES, 1, 1000000000,
          "Those that an effect, or all the effects of a scene, may have alive at once."),
};
const DioFieldTable limits_table = FIELD_TABLE(DioLimits, dio_limits, fields);

static const DioLimits defaults = {.file_mib = DEFAULT_FILE_MIB,
                                   .decoded_mib = DEFAULT_DECODED_MIB,
                                   .pixels_mib = DEFAULT_PIXELS_MIB,
                                   .expansion = DEFAULT_EXPANSION,
                                   .image_side = DEFAULT_IMAGE_SIDE,
                                   .nodes = DEFAULT_NODES,
                                   .copies = DEFAULT_COPIES,
                                   .nesting = DEFAULT_NESTING,
                                   .map_cells = DEFAULT_MAP_CELLS,
                                   .particles = DEFAULT_PARTICLES};

void dio_limits_init(DioLimits *limits, size_t size) { options_init(&limits_table, limits, size); }

static int32_t number_of(const DioLimits *limits, Limit limit) {
    int32_t number = 0;
    memcpy(&number, (const char *)(limits ? limits : &defaults) + fields[limit].offset,
           sizeof number);
    return number;
}

uint64_t limit_of(const DioLimits *limits, Limit limit) {
    bool is_size = limit == LIMIT_FILE || limit == LIMIT_DECODED || limit == LIMIT_PIXELS;
    return (uint64_t)number_of(limits, limit) << (is_size ? 20 : 0);
}

uint64_t limit_after_reading(const DioLimits *limits, Limit limit, uint64_t bytes_read) {
    return limit_of(limits, limit) + limit_of(limits, LIMIT_EXPANSION) * bytes_read;
}

bool limit_check_file(const DioLimits *limits, uint64_t size, DioError *error) {
    return size <= limit_of(limits, LIMIT_FILE) ||
           error_set(error, DIO_ERROR_LIMIT, "it has %llu bytes; split it up%s",
                     (unsigned long long)size, limit_text(limits, LIMIT_FILE).text);
}

// Text takes many times its size once it is parsed, so a file gets only a part of the allowance.
uint64_t limit_unpacked(const DioLimits *limits, uint64_t packed_size) {
    return limit_of(limits, LIMIT_DECODED) / 32 + limit_of(limits, LIMIT_EXPANSION) * packed_size;
}

LimitText limit_text(const DioLimits *limits, Limit limit) {
    LimitText said;
    int32_t number = number_of(limits, limit);
    text_format(said.text, sizeof said.text,
                number < fields[limit].max ? ", or raise the limit %s=%d (DioLimits, --limit)"
                                           : " (the limit %s=%d is at its highest)",
                fields[limit].name, number);
    return said;
}
