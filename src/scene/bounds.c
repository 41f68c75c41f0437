#include "scene/bounds.h"

#include "anim/measure.h"
#include "scene/billboard.h"
#include "scene/copies.h"
#include "scene/playback.h"

#include <stdlib.h>
#include <string.h>

enum { POINTS_A_VISIT = 256, MOST_POINTS_OF_A_SET = 1 << 22 };

typedef struct Walk {
    const Scene *scene;
    PointVisitor visit;
    void *context;
    Totals *totals; // if not NULL, it takes the triangles, and nothing is visited
    Deformer deformer;
    const Model *posed_model;
    const Mesh *marked_mesh;
    ARRAY(bool) used; // which of its vertices are corners; files often have others too
} Walk;

static bool mark_used_vertices(Walk *walk, const Mesh *mesh) {
    if (walk->marked_mesh == mesh) return true;
    if (!ARRAY_RESERVE(walk->used, mesh->vertex_count) || !walk->used.items) return false;
    memset(walk->used.items, 0, mesh->vertex_count);
    for (size_t i = 0; i < mesh->index_count; i++) walk->used.items[mesh_index(mesh, i)] = true;
    walk->marked_mesh = mesh;
    return true;
}

static void visit_copy(const Walk *walk, const float *positions, Affine placement) {
    DioVec3 points[POINTS_A_VISIT];
    uint32_t count = 0;
    for (size_t v = 0; v < walk->marked_mesh->vertex_count; v++) {
        if (walk->used.items[v])
            points[count++] = affine_point(&placement, vec3_load(positions + v * 3));
        if (count < POINTS_A_VISIT && v + 1 < walk->marked_mesh->vertex_count) continue;
        walk->visit(walk->context, points, count);
        count = 0;
    }
}

// In a large set, the corners of the mesh's box stand for its vertices.
static void visit_copies(const Walk *walk, const float *positions, Copies copies) {
    const Mesh *mesh = walk->marked_mesh;
    if (walk->totals) {
        for (uint64_t i = 0; i < copies.count; i++) {
            Affine placement = copies_placement(&copies, i);
            totals_add_triangles(walk->totals, mesh, positions, &placement);
        }
        return;
    }
    if (!copies.set || copies.count <= MOST_POINTS_OF_A_SET / mesh->vertex_count) {
        for (uint64_t i = 0; i < copies.count; i++)
            visit_copy(walk, positions, copies_placement(&copies, i));
        return;
    }
    DioBounds box = BOUNDS_EMPTY;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        if (walk->used.items[v]) box = bounds_with_point(box, vec3_load(positions + v * 3));
    }
    for (uint64_t i = 0; i < copies.count; i++) {
        Affine placement = copies_placement(&copies, i);
        DioVec3 corners[8];
        for (int c = 0; c < 8; c++) {
            DioVec3 corner = {c & 1 ? box.max.x : box.min.x, c & 2 ? box.max.y : box.min.y,
                              c & 4 ? box.max.z : box.min.z};
            corners[c] = affine_point(&placement, corner);
        }
        walk->visit(walk->context, corners, 8);
    }
}

static bool visit_mesh_node(Walk *walk, const MeshNode *mesh_node) {
    Model *model = mesh_node->model;
    const Prefab *prefab = model->revision->prefab;
    if (walk->posed_model != model) playback_settle_model(walk->scene, model);
    walk->posed_model = model;
    const PrefabNode *node = &prefab->nodes[mesh_node->prefab_node];
    const Shape *shape = &prefab->shapes[node->shape];
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[i]].mesh];
        Deformed deformed;
        if (!mark_used_vertices(walk, mesh) ||
            !deformer_run(&walk->deformer, &model->pose, mesh_node->prefab_node, mesh, false,
                          &deformed)) {
            return false;
        }
        uint32_t space = deformed.is_skinned ? model_anchor_slot(walk->scene, mesh_node, node->skin)
                                             : mesh_node->slot;
        visit_copies(walk, deformed.positions, copies_now(walk->scene, mesh_node, space));
    }
    return true;
}

static bool walk_under(Scene *scene, uint32_t root, Walk walk) {
    walk.scene = scene;
    walk.deformer.jobs = scene->jobs;
    bool visited = true;
    for (uint32_t slot = root; slot != NO_INDEX && visited;
         slot = tree_next(&scene->tree, slot, root)) {
        uint32_t mesh = scene->details.items[slot].mesh;
        if (mesh != NO_INDEX) visited = visit_mesh_node(&walk, &scene->meshes.items[mesh]);
        DioVec3 corners[8];
        if (walk.visit && billboard_corners(scene, slot, corners))
            walk.visit(walk.context, corners, 8);
    }
    deformer_release(&walk.deformer);
    free(walk.used.items);
    return visited;
}

bool scene_visit_points(Scene *scene, uint32_t root, PointVisitor visit, void *context) {
    return walk_under(scene, root, (Walk){.visit = visit, .context = context});
}

bool scene_measure(Scene *scene, uint32_t root, DioMeasure *measure) {
    Totals totals = {.bounds = BOUNDS_EMPTY};
    bool measured = walk_under(scene, root, (Walk){.totals = &totals});
    *measure = totals_measure(&totals);
    return measured;
}

static void extend_bounds(void *context, const DioVec3 *points, uint32_t count) {
    DioBounds bounds = *(DioBounds *)context;
    for (uint32_t i = 0; i < count; i++) bounds = bounds_with_point(bounds, points[i]);
    *(DioBounds *)context = bounds;
}

bool scene_bounds(Scene *scene, uint32_t root, DioBounds *bounds) {
    *bounds = BOUNDS_EMPTY;
    return scene_visit_points(scene, root, extend_bounds, bounds);
}

typedef struct Extent {
    Affine from_world;
    DioBounds box;
} Extent;

static void extend_within(void *context, const DioVec3 *points, uint32_t count) {
    Extent *extent = context;
    for (uint32_t i = 0; i < count; i++) {
        extent->box = bounds_with_point(extent->box, affine_point(&extent->from_world, points[i]));
    }
}

bool scene_bounds_within(Scene *scene, uint32_t root, DioBounds *bounds) {
    Extent extent = {.box = BOUNDS_EMPTY};
    Affine world = tree_world_now(&scene->tree, root);
    affine_invert(&world, &extent.from_world);
    bool visited = scene_visit_points(scene, root, extend_within, &extent);
    *bounds = extent.box;
    return visited;
}

bool bounds_fit_scale(const Scene *scene, AssetRevision *revision, DioVec3 size, float *scale) {
    if (vec3_equal(size, (DioVec3){0})) return true;
    const DioBounds *rest = measure_rest_bounds(revision, scene->jobs);
    if (!rest) return false;
    float limits[3], sides[3], least = INFINITY;
    vec3_store(limits, size);
    vec3_store(sides, vec3_sub(rest->max, rest->min));
    for (int axis = 0; axis < 3; axis++) {
        if (limits[axis] > 0 && sides[axis] > 0)
            least = float_min(limits[axis] / sides[axis], least);
    }
    if (least < INFINITY) *scale = least;
    return true;
}
