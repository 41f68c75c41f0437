#include "anim/vertex_tangents.h"

#include "core/vector.h"

#include <stdlib.h>

// The sum over a vertex's triangles, each counting by its area.
typedef struct Frame {
    DioVec3 normal, tangent, bitangent;
} Frame;

static Frame frame_of_triangle(const Mesh *mesh, const size_t vertices[3]) {
    DioVec3 edges[2];
    float u[2] = {0}, v[2] = {0};
    for (int i = 0; i < 2; i++) {
        size_t from = vertices[0], to = vertices[i + 1];
        edges[i] =
            vec3_sub(vec3_load(mesh->positions + to * 3), vec3_load(mesh->positions + from * 3));
        if (!mesh->uvs[0]) continue;
        u[i] = mesh->uvs[0][to * 2] - mesh->uvs[0][from * 2];
        v[i] = mesh->uvs[0][to * 2 + 1] - mesh->uvs[0][from * 2 + 1];
    }
    Frame frame = {.normal = vec3_cross(edges[0], edges[1])};
    float uv_area = u[0] * v[1] - u[1] * v[0];
    if (uv_area == 0) return frame;
    float weight = copysignf(vec3_length(frame.normal), uv_area);
    DioVec3 rising_u = vec3_sub(vec3_scale(edges[0], v[1]), vec3_scale(edges[1], v[0]));
    DioVec3 falling_v = vec3_sub(vec3_scale(edges[0], u[1]), vec3_scale(edges[1], u[0]));
    frame.tangent = vec3_scale(vec3_normalize(rising_u, (DioVec3){0}), weight);
    frame.bitangent = vec3_scale(vec3_normalize(falling_v, (DioVec3){0}), weight);
    return frame;
}

static void write_tangent(Frame frame, float *tangent) {
    DioVec3 normal = vec3_normalize(frame.normal, (DioVec3){0, 0, 1});
    DioVec3 any = vec3_normalize((DioVec3){normal.z, 0, -normal.x}, (DioVec3){1, 0, 0});
    DioVec3 along = vec3_sub(frame.tangent, vec3_scale(normal, vec3_dot(normal, frame.tangent)));
    along = vec3_normalize(along, any);
    vec3_store(tangent, along);
    tangent[3] = vec3_dot(vec3_cross(normal, along), frame.bitangent) < 0 ? -1.0f : 1.0f;
}

bool vertex_tangents(const Mesh *mesh, float *tangents) {
    Frame *frames = calloc(mesh->vertex_count, sizeof *frames);
    if (!frames) return false;
    for (size_t corner = 0; corner < mesh->index_count; corner += 3) {
        size_t vertices[3] = {mesh_index(mesh, corner), mesh_index(mesh, corner + 1),
                              mesh_index(mesh, corner + 2)};
        Frame own = frame_of_triangle(mesh, vertices);
        for (int i = 0; i < 3; i++) {
            Frame *sum = &frames[vertices[i]];
            *sum = (Frame){vec3_add(sum->normal, own.normal), vec3_add(sum->tangent, own.tangent),
                           vec3_add(sum->bitangent, own.bitangent)};
        }
    }
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        if (mesh->normals) frames[v].normal = vec3_load(mesh->normals + v * 3);
        write_tangent(frames[v], tangents + v * 4);
    }
    free(frames);
    return true;
}
