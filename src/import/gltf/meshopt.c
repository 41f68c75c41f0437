#include "import/gltf/meshopt.h"

#include <meshoptimizer.h>

enum { LARGEST_STRIDE = 256, VERTEX_CODEC_1 = 0xA1 };
enum { BEST_RATIO = 64 }; // two bits for a group of 16 bytes that are all as before

typedef enum Mode { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } Mode;
typedef enum Filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
} Filter;

static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"};

typedef struct Stream {
    Mode mode;
    Filter filter;
    size_t count, stride;
} Stream;

Json meshopt_of(Json object) {
    Json extension = gltf_extension(object, "EXT_meshopt_compression");
    return json_exists(extension) ? extension : gltf_extension(object, "KHR_meshopt_compression");
}

bool meshopt_is_newer(Json meshopt, Bytes compressed) {
    return (compressed.size > 0 && compressed.data[0] == VERTEX_CODEC_1) ||
           json_text_is(json_as_text(json_member(meshopt, "filter")), "COLOR");
}

// The library asserts each of these.
static bool is_allowed(const Stream *stream) {
    if (stream->mode != MODE_ATTRIBUTES) {
        return stream->filter == FILTER_NONE && (stream->stride == 2 || stream->stride == 4) &&
               (stream->mode == MODE_INDICES || stream->count % 3 == 0);
    }
    if (stream->filter == FILTER_OCTAHEDRAL) return stream->stride == 4 || stream->stride == 8;
    if (stream->filter == FILTER_QUATERNION) return stream->stride == 8;
    return stream->stride > 0 && stream->stride % 4 == 0;
}

static bool decode(const Stream *stream, Bytes from, void *to) {
    size_t count = stream->count, stride = stream->stride;
    if (count == 0) return true;
    if (stream->mode == MODE_TRIANGLES) {
        return meshopt_decodeIndexBuffer(to, count, stride, from.data, from.size) == 0;
    }
    if (stream->mode == MODE_INDICES) {
        return meshopt_decodeIndexSequence(to, count, stride, from.data, from.size) == 0;
    }
    if (meshopt_decodeVertexBuffer(to, count, stride, from.data, from.size) != 0) return false;
    if (stream->filter == FILTER_OCTAHEDRAL) meshopt_decodeFilterOct(to, count, stride);
    if (stream->filter == FILTER_QUATERNION) meshopt_decodeFilterQuat(to, count, stride);
    if (stream->filter == FILTER_EXPONENTIAL) meshopt_decodeFilterExp(to, count, stride);
    return true;
}

static bool fill_blob(Gltf *gltf, Json meshopt, Bytes compressed, Blob *blob) {
    Stream stream = {0};
    stream.mode = (Mode)json_as_choice(json_required(meshopt, "mode"), modes, COUNT_OF(modes),
                                       MODE_ATTRIBUTES);
    stream.filter = (Filter)json_as_choice(json_member(meshopt, "filter"), filters,
                                           COUNT_OF(filters), FILTER_NONE);
    stream.count = json_as_whole(json_required(meshopt, "count"), UINT32_MAX, 0);
    stream.stride = json_as_whole(json_required(meshopt, "byteStride"), LARGEST_STRIDE, 0);
    if (!is_allowed(&stream)) {
        return json_invalid(meshopt, "%zu elements of %zu bytes do not suit mode %s with filter %s",
                            stream.count, stream.stride, modes[stream.mode],
                            filters[stream.filter]);
    }
    if (!gltf_spend(gltf, meshopt, stream.count, stream.stride)) return false;
    if (stream.count * stream.stride / BEST_RATIO > compressed.size)
        return json_invalid(meshopt,
                            "the compressed data is damaged: it is too short for its count");
    uint8_t *data = arena_alloc(&blob->arena, stream.count, stream.stride);
    if (!data) return gltf_check_memory(gltf, false);
    blob->bytes = (Bytes){data, stream.count * stream.stride};
    return decode(&stream, compressed, data) ||
           json_invalid(meshopt, "the compressed data is damaged");
}

Blob *meshopt_decompress(Gltf *gltf, Json meshopt, Bytes compressed) {
    Blob *blob = import_new_blob(gltf->import);
    if (!blob) gltf_check_memory(gltf, false);
    return blob && fill_blob(gltf, meshopt, compressed, blob) ? blob : NULL;
}
