// Meshes from arrays, the built-in solids, and the parts of a model.
#include "support/rigs.h"
#include "support/world.h"

#include "core/vector.h"

#include <string.h>

static const DioVec3 corners[] = {{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}, {-2, 2, 0}};
static const DioVec2 corner_uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
static const uint32_t two_triangles[] = {0, 1, 2, 0, 2, 3};
static const DioColor white = {1, 1, 1, 1};

static DioMeshArrays square(void) {
    return (DioMeshArrays){4, corners, .uvs = corner_uvs, .index_count = 6,
                           .indices = two_triangles};
}

static DioMeshOptions unlit(void) {
    DioMeshOptions options = dio_mesh_options();
    options.unlit = true;
    return options;
}

// Draws the world with the mesh in it for this one picture.
static void show(World *world, DioMeshArrays arrays, const DioMeshOptions *options) {
    DioNode node = dio_mesh_spawn(world->app, &arrays, options, NULL);
    DioAsset asset = dio_model_asset(world->app, node);
    assert_true(node.id != 0);
    world_draw(world);
    dio_node_destroy(world->app, node);
    assert_false(dio_asset_is_valid(dio_app_assets(world->app), asset));
}

WORLD_TEST(m14_a_tint_is_srgb_and_a_factor_and_vertex_colours_are_linear) {
    DioMeshOptions options = unlit();
    options.tint = (DioColor){0.5f, 1, 1, 1};
    options.factor = (DioLinearColor){1, 0.5f, 1, 1};
    DioMeshArrays arrays = square();
    DioLinearColor dim = {1, 1, 0.2f, 1}, colors[] = {dim, dim, dim, dim};
    arrays.colors = colors;
    show(world, arrays, &options);
    assert_linear(world_pixel(world, 0, 0), srgb_to_linear(0.5), 0.5, 0.2);
    assert_grey(world_pixel(world, 2, 0), 0);
}

WORLD_TEST(a_texture_is_upright_repeats_and_outlives_its_image) {
    const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 64};
    DioAssets *assets = dio_app_assets(app);
    DioMeshOptions options = unlit();
    options.texture = dio_image_create(assets, 2, 2, texels, NULL);
    dio_app_set_filter(app, DIO_FILTER_NEAREST);
    show(world, square(), &options);
    assert_linear(world_pixel(world, -1, 1), 1, 0, 0);
    assert_linear(world_pixel(world, 1, 1), 0, 1, 0);
    assert_grey(world_pixel(world, 1, -1), 1);

    options.alpha_mode = DIO_ALPHA_BLEND;
    show(world, square(), &options);
    assert_grey(world_pixel(world, 1, -1), 64 / 255.0);
    options.alpha_mode = DIO_ALPHA_MASK;
    show(world, square(), &options);
    assert_grey(world_pixel(world, 1, -1), 0);

    options.alpha_cutoff = 0.2f;
    options.uv_scale = 2;
    DioMeshArrays arrays = square();
    dio_mesh_spawn(app, &arrays, &options, NULL);
    dio_asset_release(assets, options.texture);
    world_draw(world);
    assert_linear(world_pixel(world, 0.5, -0.5), 1, 0, 0);
    assert_grey(world_pixel(world, 1.5, -1.5), 1);
}

WORLD_TEST(a_see_through_tint_blends_and_only_a_double_sided_mesh_has_a_back) {
    DioMeshOptions options = unlit();
    options.tint.a = 0.25f;
    DioMeshArrays turned = {3, (DioVec3[]){{-2, -2, 0}, {0, 2, 0}, {2, -2, 0}}, .indices = NULL};
    show(world, turned, &options);
    assert_grey(world_pixel(world, 0, 0), 0);
    options.double_sided = true;
    show(world, turned, &options);
    assert_grey(world_pixel(world, 0, 0), 0.25);
}

WORLD_TEST(a_made_material_shades_as_the_same_one_from_a_file) {
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.5f, (DioVec3){1, 0, 3});
    DioNode imported = world_spawn(
        world, square_file(2, "'pbrMetallicRoughness':{'metallicFactor':0.7,'roughnessFactor':0.6},"
                              "'emissiveFactor':[0,0.25,0]"));
    world_draw(world);
    uint8_t want[4];
    memcpy(want, world_pixel(world, 0, 0), 4);
    assert_true(want[0] > 50 && want[1] > want[0] && want[1] < 255);
    dio_node_destroy(app, imported);
    DioMeshOptions options = dio_mesh_options();
    options.metallic = 0.7f;
    options.roughness = 0.6f;
    options.emissive = (DioColor){0, 1, 0, 1};
    options.emissive_strength = 0.25f;
    show(world, square(), &options);
    for (int i = 0; i < 3; i++) assert_near(world_pixel(world, 0, 0)[i], want[i], 1);
}

WORLD_TEST(a_normal_map_gets_tangents_and_green_is_up) {
    DioMeshOptions options = dio_mesh_options();
    options.normal_map =
        dio_image_create(dio_app_assets(app), 1, 1, (uint8_t[]){128, 218, 218, 255}, NULL);
    options.smooth = true;
    DioNode sun = world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, (DioVec3){0, 1, 1});
    show(world, square(), &options);
    assert_true(world_pixel(world, 0, 0)[0] > 245);
    dio_node_set_position(app, sun, (DioVec3){0, -1, 0.9f});
    dio_node_look_at(app, sun, (DioVec3){0});
    show(world, square(), &options);
    assert_grey(world_pixel(world, 0, 0), 0);
}

WORLD_TEST(smooth_normals_lie_between_the_faces_however_those_are_divided) {
    // A ridge along Z. Vertex 0 is in two triangles of the left slope and one of the right.
    const DioVec3 points[] = {{0, 1, 0}, {0, 1, 1}, {-1, 0, 0}, {-1, 0, 1}, {1, 0, 0}};
    DioMeshArrays arrays = {5, points, .index_count = 9,
                            .indices = (uint32_t[]){0, 2, 3, 0, 3, 1, 0, 1, 4}};
    DioMeshOptions options = dio_mesh_options();
    options.smooth = true;
    DioAssets *assets = dio_app_assets(app);
    const DioPartInfo *part =
        dio_asset_part(assets, dio_mesh_create(assets, &arrays, &options, NULL), 0);
    assert_vec3_near(part->arrays.normals[0], 0, 1, 0, 1e-5);
    assert_vec3_near(part->arrays.normals[4], sqrtf(0.5f), sqrtf(0.5f), 0, 1e-5);
}

static void assert_refused(DioAssets *assets, DioMeshArrays arrays, const DioMeshOptions *options,
                           const char *reason) {
    DioError error = {0};
    assert_int_equal(dio_mesh_create(assets, &arrays, options, &error).id, 0);
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
    assert_contains(error.message, reason);
}

WORLD_TEST(bad_arrays_and_sizes_are_refused_with_their_place) {
    DioAssets *assets = dio_app_assets(app);
    assert_refused(assets, (DioMeshArrays){0}, NULL, "dio_mesh_create: positions is NULL");
    assert_refused(assets, (DioMeshArrays){4, corners, .indices = NULL}, NULL, "vertex_count is 4");
    assert_refused(assets, (DioMeshArrays){4, corners, .index_count = 6}, NULL, "indices is NULL");
    DioMeshArrays arrays = square();
    arrays.index_count = 5;
    assert_refused(assets, arrays, NULL, "index_count is 5");
    arrays = square();
    arrays.vertex_count = 3;
    assert_refused(assets, arrays, NULL, "indices[5] is 3");
    arrays.vertex_count = -1;
    assert_refused(assets, arrays, NULL, "vertex_count is -1");
    arrays = square();
    arrays.uvs = (DioVec2[4]){[2] = {0, NAN}};
    assert_refused(assets, arrays, NULL, "UV of vertex 2");
    arrays = square();
    arrays.tangents = (float[16]){0};
    assert_refused(assets, arrays, NULL, "tangents but no normals");
    arrays.normals = (DioVec3[4]){{0, 0, 1}};
    assert_refused(assets, arrays, NULL, "normal of vertex 1 has no direction");

    DioMeshOptions options = dio_mesh_options();
    options.texture = dio_mesh_create_sphere(assets, 1, NULL, NULL);
    assert_refused(assets, square(), &options, "DioMeshOptions.texture: Sphere was loaded as");
    options.texture = dio_image_create(assets, 1, 1, NULL, NULL);
    assert_refused(assets, (DioMeshArrays){3, corners, .uvs = NULL}, &options, "uvs is NULL");

    DioError error;
    assert_int_equal(dio_mesh_create_box(assets, (DioVec3){1, 0, 1}, NULL, &error).id, 0);
    assert_contains(error.message, "size cannot be 0");
    assert_int_equal(dio_mesh_spawn_cone(app, (DioVec3){0}, -3, 1, white, &error).id, 0);
    assert_contains(error.message, "dio_mesh_spawn_cone: the radius cannot be -3");
    assert_int_equal(dio_mesh_create_capsule(assets, 1, 1.5f, NULL, &error).id, 0);
    assert_contains(error.message, "twice the radius");
    assert_int_equal(dio_mesh_spawn_sphere(app, (DioVec3){NAN, 0, 0}, 1, white, &error).id, 0);
    assert_int_equal(dio_mesh_spawn_sphere(NULL, (DioVec3){0}, 1, white, &error).id, 0);
    assert_int_equal(dio_mesh_create_sphere(NULL, 1, NULL, &error).id, 0);
}

// The volume comes out right only if the surface is closed and wound outwards.
static void assert_solid(DioAssets *assets, DioAsset asset, DioVec3 half, double area,
                         double volume) {
    DioMeasure measure;
    assert_true(dio_asset_measure(assets, asset, NULL, 0, &measure, NULL));
    assert_vec3_near(measure.bounds.max, half.x, half.y, half.z, 1e-5);
    assert_vec3_near(measure.bounds.min, -half.x, -half.y, -half.z, 1e-5);
    assert_near(measure.area, area, area * 0.003);
    const DioMeshArrays *mesh = &dio_asset_part(assets, asset, 0)->arrays;
    double enclosed = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + mesh->index_count; t += 3) {
        DioVec3 origin = mesh->positions[t[0]];
        DioVec3 a = vec3_sub(mesh->positions[t[1]], origin),
                b = vec3_sub(mesh->positions[t[2]], origin);
        enclosed += vec3_dot(origin, vec3_cross(a, b)) / 6;
        DioVec3 face = vec3_normalize(vec3_cross(a, b), (DioVec3){0});
        DioVec2 uv = mesh->uvs[t[0]], to_a = mesh->uvs[t[1]], to_b = mesh->uvs[t[2]];
        // The direction in which V falls, which is up in the texture, if that is not mirrored.
        DioVec3 up = vec3_sub(vec3_scale(b, to_a.x - uv.x), vec3_scale(a, to_b.x - uv.x));
        assert_true((to_a.x - uv.x) * (to_b.y - uv.y) < (to_b.x - uv.x) * (to_a.y - uv.y));
        for (int i = 0; i < 3; i++) {
            DioVec3 normal = mesh->normals[t[i]], tangent = vec3_load(mesh->tangents + t[i] * 4);
            DioVec3 bitangent =
                vec3_scale(vec3_cross(normal, tangent), mesh->tangents[t[i] * 4 + 3]);
            assert_true(vec3_dot(normal, face) > 0.99f);
            assert_near(vec3_dot(normal, tangent), 0, 1e-5);
            assert_true(vec3_dot(bitangent, vec3_normalize(up, (DioVec3){0})) > 0.99f);
            assert_near(mesh->uvs[t[i]].x, 0.5, 0.5);
            assert_near(mesh->uvs[t[i]].y, 0.5, 0.5);
        }
    }
    assert_near(enclosed, volume, volume * 0.005);
}

TEST(solids_have_the_sizes_of_geometry_and_sound_normals_uvs_and_tangents) {
    DioAssets *assets = dio_assets_create(NULL, NULL);
    DioMeshOptions fine = dio_mesh_options();
    fine.segments = 96;
    assert_solid(assets, dio_mesh_create_box(assets, (DioVec3){2, 4, 6}, NULL, NULL),
                 (DioVec3){1, 2, 3}, 88, 48);
    assert_solid(assets, dio_mesh_create_plane(assets, (DioVec2){2, 6}, NULL, NULL),
                 (DioVec3){1, 0, 3}, 12, 0);
    assert_solid(assets, dio_mesh_create_sphere(assets, 2, &fine, NULL), (DioVec3){2, 2, 2},
                 16 * PI, 32 * PI / 3);
    assert_solid(assets, dio_mesh_create_cylinder(assets, 2, 3, &fine, NULL), (DioVec3){2, 1.5f, 2},
                 20 * PI, 12 * PI);
    assert_solid(assets, dio_mesh_create_cone(assets, 3, 4, &fine, NULL), (DioVec3){3, 2, 3},
                 24 * PI, 12 * PI);
    assert_solid(assets, dio_mesh_create_capsule(assets, 1, 5, &fine, NULL), (DioVec3){1, 2.5f, 1},
                 10 * PI, 13 * PI / 3);
    fine.segments = 3;
    DioAsset prism = dio_mesh_create_cylinder(assets, 1, 1, &fine, NULL);
    assert_int_equal(dio_asset_mesh(assets, prism, 0)->triangle_count, 8);
    assert_string_equal(dio_asset_info(assets, prism)->name, "Cylinder");
    dio_assets_destroy(assets);
}

WORLD_TEST(solids_spawned_in_one_call_have_their_size_and_colour_and_share_a_draw) {
    world_add_light(world, DIO_LIGHT_AMBIENT, 1, (DioVec3){0, 1, 0});
    DioNode red = dio_mesh_spawn_box(app, (DioVec3){-2, 0, 0}, (DioVec3){1, 4, 1},
                                     (DioColor){1, 0, 0, 1}, NULL);
    dio_mesh_spawn_box(app, (DioVec3){2, 0, 0}, (DioVec3){2, 1, 1}, (DioColor){0, 1, 0, 1}, NULL);
    assert_int_equal(world_draw(world)->mesh_draw_calls, 1);
    const uint8_t *left = world_pixel(world, -2, 1.875), *right = world_pixel(world, 2.875, 0);
    assert_true(left[0] > 240 && left[1] < 60 && right[1] > 240 && right[0] < 60);
    assert_grey(world_pixel(world, -2, 2), 0);
    assert_grey(world_pixel(world, 3, 0), 0);
    assert_string_equal(dio_node_name(app, red), "Box");
    assert_vec3_near(dio_node_scale(app, red), 1, 1, 1, 0);

    DioVec3 at = {1, 2, 3};
    const struct {
        DioNode node;
        DioVec3 corner;
    } others[] = {{dio_mesh_spawn_plane(app, at, (DioVec2){4, 6}, white, NULL), {3, 2, 6}},
                  {dio_mesh_spawn_sphere(app, at, 2, white, NULL), {3, 4, 5}},
                  {dio_mesh_spawn_cylinder(app, at, 2, 6, white, NULL), {3, 5, 5}},
                  {dio_mesh_spawn_cone(app, at, 1, 6, white, NULL), {2, 5, 4}},
                  {dio_mesh_spawn_capsule(app, at, 2, 6, white, NULL), {3, 5, 5}},
                  {dio_mesh_spawn_capsule(app, at, 2, 8, white, NULL), {3, 6, 5}}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        DioBounds box;
        assert_true(dio_node_bounds(app, others[i].node, &box));
        check_vec3_near(box.max, others[i].corner, 1e-5, __FILE__, __LINE__);
    }
}

static DioAsset load_shelf(DioAssets *assets) {
    GltfBuilder builder = {0};
    add_square(&builder, 0.5f);
    gltf_add_image(&builder, 1, 1, (uint8_t[]){255, 255, 0, 255});
    return load_file(
        assets,
        gltf_finish(&builder,
                    "'scenes':[{'nodes':[0,2]}],'nodes':[{'name':'Shelf','translation':[2,0,0],"
                    "'scale':[2,2,2],'children':[1]},{'name':'Jar','mesh':1,'translation':[0,1,0]},"
                    "{'name':'Rug','mesh':0}],'textures':[{'source':0}],"
                    "'meshes':[{'primitives':[" SQUARE
                    "]},{'primitives':[{'attributes':{" SQUARE_ATTRIBUTES
                    "},'indices':3,'material':1}]}],"
                    "'materials':[{" UNLIT "},{" UNLIT ",'pbrMetallicRoughness':{"
                    "'baseColorFactor':[0.2,0.42,1,1],'baseColorTexture':{'index':0}}}]"));
}

WORLD_TEST(a_part_can_be_read_and_shown_alone_after_its_model_is_gone) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset shelf = load_shelf(assets);
    assert_int_equal(dio_asset_part_count(assets, shelf), 2);
    int32_t index = dio_asset_find_part(assets, shelf, "Jar", NULL);
    const DioPartInfo *jar = dio_asset_part(assets, shelf, index);
    const float world_matrix[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 2, 2, 0, 1};
    for (int i = 0; i < 16; i++) assert_near(jar->world.m[i], world_matrix[i], 0);
    assert_near(jar->color.g, 0.42, 1e-7);
    assert_int_equal(jar->arrays.vertex_count, 4);
    assert_vec3_near(jar->arrays.positions[1], 0.5f, -0.5f, 0, 0);
    assert_int_equal(jar->arrays.index_count, 6);
    assert_memory_equal(jar->arrays.indices, two_triangles, sizeof two_triangles);

    DioError error;
    assert_null(dio_asset_part(assets, shelf, 2));
    assert_int_equal(dio_asset_find_part(assets, shelf, "Shelf", &error), -1);
    assert_contains(error.message, "its parts are: Jar, Rug");
    assert_int_equal(dio_mesh_spawn_part(app, shelf, -1, &error).id, 0);
    assert_contains(error.message, "no part -1; it has 2");

    assert_string_equal(dio_node_name(app, dio_mesh_spawn_part(app, shelf, index, NULL)), "Jar");
    dio_node_set_position(app, dio_mesh_spawn_part(app, shelf, index, NULL), (DioVec3){-2, 2, 0});
    DioAsset loose = dio_mesh_create_from_part(assets, shelf, index, NULL);
    dio_asset_release(assets, shelf);
    assert_false(dio_asset_is_valid(assets, shelf));
    assert_int_equal(world_draw(world)->mesh_draw_calls, 1);
    assert_linear(world_pixel(world, 2.875, 2.875), 0.2, 0.42, 0);
    assert_linear(world_pixel(world, -2, 2), 0.2, 0.42, 0);
    assert_grey(world_pixel(world, 0, 0), 0);
    dio_model_spawn(app, loose, NULL, NULL);
    world_draw(world);
    assert_linear(world_pixel(world, 0.375, 0), 0.2, 0.42, 0);
    assert_grey(world_pixel(world, 0.5, 0), 0);
}

WORLD_TEST(a_skinned_part_is_as_it_stands_at_rest) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset arm = load_file(assets, arm_file(true));
    DioNode skin =
        dio_mesh_spawn_part(app, arm, dio_asset_find_part(assets, arm, "Skin", NULL), NULL);
    DioBounds box;
    assert_true(dio_node_bounds(app, skin, &box));
    assert_vec3_near(box.min, 1.5f, -0.5f, 0, 1e-5);
    world_draw(world);
    assert_grey(world_pixel(world, 2, 0), 1);
    assert_grey(world_pixel(world, 3, 0), 0);
    assert_near(
        dio_asset_part(assets, arm, dio_asset_find_part(assets, arm, "Prop", NULL))->world.m[12], 3,
        1e-5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(m14_a_tint_is_srgb_and_a_factor_and_vertex_colours_are_linear),
        world_test(a_texture_is_upright_repeats_and_outlives_its_image),
        world_test(a_see_through_tint_blends_and_only_a_double_sided_mesh_has_a_back),
        world_test(a_made_material_shades_as_the_same_one_from_a_file),
        world_test(a_normal_map_gets_tangents_and_green_is_up),
        world_test(smooth_normals_lie_between_the_faces_however_those_are_divided),
        world_test(bad_arrays_and_sizes_are_refused_with_their_place),
        cmocka_unit_test(solids_have_the_sizes_of_geometry_and_sound_normals_uvs_and_tangents),
        world_test(solids_spawned_in_one_call_have_their_size_and_colour_and_share_a_draw),
        world_test(a_part_can_be_read_and_shown_alone_after_its_model_is_gone),
        world_test(a_skinned_part_is_as_it_stands_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
