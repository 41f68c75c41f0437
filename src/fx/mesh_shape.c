#include "fx/mesh_shape.h"

#include "core/vector.h"
#include "fx/chance.h"

#include <stdlib.h>

// A triangle, or the edge or vertex that starts at one of its corners.
struct ShapePiece {
    uint32_t corner; // into the indices
    uint32_t end;    // it is picked by the random bits below this, and not below the last one's
};

static uint32_t next_corner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

static DioVec3 at_corner(const ShapeMesh *mesh, const DioVec3 *positions, uint32_t corner) {
    return positions[mesh->indices[corner]];
}

// As long as twice its area.
static DioVec3 normal_at(const ShapeMesh *mesh, const DioVec3 *positions, uint32_t corner) {
    uint32_t second = next_corner(corner);
    DioVec3 a = at_corner(mesh, positions, corner);
    return vec3_cross(vec3_sub(at_corner(mesh, positions, second), a),
                      vec3_sub(at_corner(mesh, positions, next_corner(second)), a));
}

// Vertices go by their places, since seams and hard edges split them and must not count twice.
typedef struct PlacedPiece {
    DioVec3 low, high;
    uint32_t corner;
} PlacedPiece;

static int compare_points(DioVec3 a, DioVec3 b) {
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    if (a.y != b.y) return a.y < b.y ? -1 : 1;
    return (a.z > b.z) - (a.z < b.z);
}

static int compare_places(const PlacedPiece *a, const PlacedPiece *b) {
    int order = compare_points(a->low, b->low);
    return order ? order : compare_points(a->high, b->high);
}

static int compare_pieces(const void *first, const void *second) {
    const PlacedPiece *a = first, *b = second;
    int order = compare_places(a, b);
    return order ? order : (a->corner > b->corner) - (a->corner < b->corner);
}

static bool list_distinct(MeshShape *shape, uint32_t corners) {
    PlacedPiece *placed = calloc(corners, sizeof *placed);
    if (!placed) return false;
    const ShapeMesh *mesh = &shape->mesh;
    for (uint32_t i = 0; i < corners; i++) {
        DioVec3 a = at_corner(mesh, mesh->rest, i);
        DioVec3 b =
            shape->from == DIO_EMIT_FROM_EDGES ? at_corner(mesh, mesh->rest, next_corner(i)) : a;
        placed[i] = compare_points(a, b) < 0 ? (PlacedPiece){a, b, i} : (PlacedPiece){b, a, i};
    }
    qsort(placed, corners, sizeof *placed, compare_pieces);
    for (uint32_t i = 0; i < corners; i++) {
        if (i == 0 || compare_places(&placed[i - 1], &placed[i]) != 0)
            shape->pieces[shape->piece_count++].corner = placed[i].corner;
    }
    free(placed);
    return true;
}

static double weight_of(const MeshShape *shape, uint32_t piece) {
    const ShapeMesh *mesh = &shape->mesh;
    uint32_t corner = shape->pieces[piece].corner;
    if (shape->from == DIO_EMIT_FROM_VERTICES) return 1;
    if (shape->from == DIO_EMIT_FROM_TRIANGLES)
        return vec3_length(normal_at(mesh, mesh->rest, corner));
    return vec3_length(vec3_sub(at_corner(mesh, mesh->rest, next_corner(corner)),
                                at_corner(mesh, mesh->rest, corner)));
}

// Pieces are alike if none has any size at rest, as a flower that grows from nothing may not.
static void share_out(MeshShape *shape) {
    double total = 0, sum = 0;
    for (uint32_t i = 0; i < shape->piece_count; i++) total += weight_of(shape, i);
    bool is_even = !(total > 0 && total < INFINITY);
    for (uint32_t i = 0; i < shape->piece_count; i++) {
        sum += is_even ? 1 : weight_of(shape, i);
        shape->pieces[i].end =
            (uint32_t)(sum / (is_even ? shape->piece_count : total) * UINT32_MAX);
    }
}

bool mesh_shape_set(MeshShape *shape, ShapeMesh mesh, DioMeshEmission from) {
    mesh_shape_release(shape);
    if (mesh.triangle_count == 0) return true;
    uint32_t most = mesh.triangle_count * (from == DIO_EMIT_FROM_TRIANGLES ? 1 : 3);
    MeshShape made = {mesh, from, calloc(most, sizeof(ShapePiece)), 0};
    if (!made.pieces || (from != DIO_EMIT_FROM_TRIANGLES && !list_distinct(&made, most))) {
        free(made.pieces);
        return false;
    }
    for (; from == DIO_EMIT_FROM_TRIANGLES && made.piece_count < most; made.piece_count++)
        made.pieces[made.piece_count].corner = 3 * made.piece_count;
    share_out(&made);
    *shape = made;
    return true;
}

void mesh_shape_release(MeshShape *shape) {
    free(shape->pieces);
    *shape = (MeshShape){0};
}

static uint32_t pick_corner(const MeshShape *shape, uint32_t bits) {
    uint32_t low = 0, count = shape->piece_count;
    while (count > 1) {
        uint32_t half = count / 2;
        low += shape->pieces[low + half - 1].end <= bits ? half : 0;
        count -= half;
    }
    return shape->pieces[low].corner;
}

DioVec3 mesh_shape_pick(const MeshShape *shape, uint32_t seed, DioVec3 *normal) {
    if (shape->piece_count == 0) return *normal = (DioVec3){0, 0, 0};
    const ShapeMesh *mesh = &shape->mesh;
    uint32_t corner = pick_corner(shape, seed_branch(seed, SALT_PLACE + 1));
    *normal = normal_at(mesh, mesh->posed, corner);
    DioVec3 first = at_corner(mesh, mesh->posed, corner);
    if (shape->from == DIO_EMIT_FROM_VERTICES) return first;
    DioVec3 second = at_corner(mesh, mesh->posed, next_corner(corner));
    float a = particle_random(seed, SALT_PLACE), b = particle_random(seed, SALT_PLACE + 1);
    if (shape->from == DIO_EMIT_FROM_EDGES) return vec3_lerp(first, second, a);
    DioVec3 third = at_corner(mesh, mesh->posed, corner + 2);
    return vec3_lerp(first, vec3_lerp(second, third, b), sqrtf(a));
}
