// The `load` and `load-nodes` cases through cgltf. CMakeLists.txt says how to run it.
#include "driver.h"

#define CGLTF_IMPLEMENTATION
#include <cgltf.h>

#include <malloc.h>
#include <math.h>

static cgltf_data *read_valid(const char *path) {
    cgltf_options options = {0};
    cgltf_data *gltf = NULL;
    require(cgltf_parse_file(&options, path, &gltf) == cgltf_result_success &&
                cgltf_load_buffers(&options, gltf, path) == cgltf_result_success &&
                cgltf_validate(gltf) == cgltf_result_success,
            "the model is not a valid glTF file");
    return gltf;
}

// Into arrays of its own, as raylib's loader and any that takes every layout of glTF must.
static void unpack(const cgltf_accessor *accessor, bool is_indices) {
    size_t count = accessor->count * cgltf_num_components(accessor->type);
    void *volatile array = malloc(count * 4);
    require(array, "out of memory");
    size_t unpacked = is_indices ? cgltf_accessor_unpack_indices(accessor, array, 4, count)
                                 : cgltf_accessor_unpack_floats(accessor, array, count);
    require(unpacked == count, "an accessor cannot be unpacked");
    free(array);
}

static void unpack_mesh(const cgltf_mesh *mesh) {
    for (size_t p = 0; p < mesh->primitives_count; p++) {
        const cgltf_primitive *primitive = &mesh->primitives[p];
        for (size_t a = 0; a < primitive->attributes_count; a++)
            unpack(primitive->attributes[a].data, false);
        if (primitive->indices) unpack(primitive->indices, true);
    }
}

static void load_and_free(void *state) {
    const Options *options = state;
    cgltf_data *gltf = read_valid(options->model);
    for (size_t i = 0; !same(options->path, "in-place") && i < gltf->meshes_count; i++)
        unpack_mesh(&gltf->meshes[i]);
    cgltf_free(gltf);
}

static void add_up_corners(Result *result, const cgltf_primitive *primitive) {
    const cgltf_accessor *arrays[] = {
        cgltf_find_accessor(primitive, cgltf_attribute_type_position, 0),
        cgltf_find_accessor(primitive, cgltf_attribute_type_normal, 0)};
    require(arrays[0], "a primitive has no positions");
    size_t corners = primitive->indices ? primitive->indices->count : arrays[0]->count;
    result->items += (long)corners / 3;
    for (size_t i = 0; i < corners; i++) {
        size_t vertex = primitive->indices ? cgltf_accessor_read_index(primitive->indices, i) : i;
        for (int which = 0; which < 2 && arrays[which]; which++) {
            float vector[3] = {0};
            cgltf_accessor_read_float(arrays[which], vertex, vector, 3);
            add_to_sums(result, 3 * which, vector);
        }
    }
}

static void add_up_node(Result *result, const cgltf_node *node) {
    float name_length = node->name ? (float)strlen(node->name) : 0;
    result->items++;
    add_to_sums(result, 0, node->translation);
    add_to_sums(result, 3, node->scale);
    add_to_sums(result, 6, (float[]){fabsf(node->rotation[3]), name_length, node->parent != NULL});
}

int main(int argc, char **argv) {
    const char *usage = "usage: cgltf-driver load|load-nodes --model FILE [--iterations N] "
                        "[--path unpacked|in-place]";
    Options options = read_options(argc, argv, usage);
    bool is_nodes = same(options.name, "load-nodes");
    require(options.model && (is_nodes || same(options.name, "load")), usage);
    require(!options.path || same(options.path, "unpacked") || same(options.path, "in-place"),
            usage);
    mallopt(M_MMAP_THRESHOLD, 128 << 10); // fresh pages for each load, as in diorama-bench

    Result result = measure(&options, load_and_free, &options);
    cgltf_data *gltf = read_valid(options.model);
    for (size_t i = 0; is_nodes && i < gltf->nodes_count; i++)
        add_up_node(&result, &gltf->nodes[i]);
    for (size_t i = 0; !is_nodes && i < gltf->meshes_count; i++) {
        for (size_t p = 0; p < gltf->meshes[i].primitives_count; p++)
            add_up_corners(&result, &gltf->meshes[i].primitives[p]);
    }
    cgltf_free(gltf);
    report(&options, "cgltf " CGLTF_VERSION, &result);
    return 0;
}
