// What the writers and readers of products agree on. docs/formats.md describes it all; files that
// were written this way must open for ever.
#ifndef DIORAMA_IMPORT_COOKED_LAYOUT_H
#define DIORAMA_IMPORT_COOKED_LAYOUT_H

#include "asset/prefab.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Products are little-endian, and are used where they lie"
#endif

enum { MESH_VERSION = 1, CLIP_VERSION = 1, MATERIAL_VERSION = 1, PREFAB_VERSION = 1 };
enum { COOKED_ALIGNMENT = 32 };

#define MESH_MAGIC "DIOMESH"
#define CLIP_MAGIC "DIOCLIP"
#define MATERIAL_FORMAT "diomat"
#define PREFAB_FORMAT "dioprefab"

static inline uint64_t cooked_align(uint64_t offset) {
    return (offset + COOKED_ALIGNMENT - 1) / COOKED_ALIGNMENT * COOKED_ALIGNMENT;
}

typedef struct BinaryHeader {
    char magic[8];
    uint32_t version, zero;
    DioId id;
} BinaryHeader;

enum {
    HAS_NORMALS = 1 << 0,
    HAS_TANGENTS = 1 << 1,
    HAS_UVS_0 = 1 << 2,
    HAS_UVS_1 = 1 << 3,
    HAS_COLORS = 1 << 4,
    MESH_ATTRIBUTES = (1 << 5) - 1,
};
enum { MOVES_POSITIONS = 1, MOVES_NORMALS = 2, MOVES_TANGENTS = 4, TARGET_ATTRIBUTES = 7 };

// Then a byte of MOVES_ flags for each morph target, and the arrays.
typedef struct MeshHeader {
    BinaryHeader common;
    uint32_t vertex_count, index_count, index_size, attributes, influence_stride, target_count;
    uint32_t zeros[2];
} MeshHeader;

// Then the nodes, the tracks, the key times, the values and the texts.
typedef struct ClipHeader {
    BinaryHeader common;
    float duration;
    uint32_t node_count, track_count, time_count, value_count, text_size;
    uint32_t zeros[2];
} ClipHeader;

typedef struct ClipNode {
    uint32_t parent;
    Transform rest;
} ClipNode;

typedef struct ClipTrack {
    uint32_t node, path, interpolation, width, key_count, first_time;
} ClipTrack;

_Static_assert(sizeof(MeshHeader) == 64 && sizeof(ClipHeader) == 64, "as in the files");
_Static_assert(sizeof(ClipNode) == 44 && sizeof(ClipTrack) == 24, "as in the files");
_Static_assert(PATH_POSITION == 0 && PATH_ROTATION == 1 && PATH_SCALE == 2 && PATH_WEIGHTS == 3 &&
                   INTERPOLATION_LINEAR == 0 && INTERPOLATION_STEP == 1 && INTERPOLATION_CUBIC == 2,
               "tracks hold these numbers");

// Where each part of a clip's file starts.
typedef struct ClipOffsets {
    uint64_t nodes, tracks, times, values, texts, end;
} ClipOffsets;

ClipOffsets clip_offsets(const ClipHeader *header);

static inline uint64_t floats_a_key(Interpolation interpolation, uint32_t width) {
    return (uint64_t)width * (interpolation == INTERPOLATION_CUBIC ? 3 : 1);
}

// The words for the values of enums, and for false and true.
extern const char *const wrap_words[3], *const mipmap_words[3], *const nearest_words[2];
extern const char *const blend_words[3], *const double_sided_words[2];
extern const char *const light_words[3], *const projection_words[2];
extern const char *const map_words[MAP_COUNT + 1]; // ends with NULL

// What a material is where its file says nothing: white, rough and not metal.
Material cooked_material_default(void);

static inline DioAlphaMode alpha_mode_of_opacity(float opacity) {
    return opacity < 1 ? DIO_ALPHA_BLEND : DIO_ALPHA_OPAQUE;
}

#endif
