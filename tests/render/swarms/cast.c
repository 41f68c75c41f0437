#include "cast.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 5, VERTICES = SIDE * SIDE };

static int add_floats(GltfBuilder *builder, const char *type, const void *values, size_t size) {
    return gltf_add_accessor(builder, type, GLTF_F32, values, size);
}

// Accessors 0 to 9: positions, normals, tangents, UVs, indices, joints, weights, and three arrays
// of offsets.
static void add_dome(GltfBuilder *builder) {
    float positions[VERTICES][3], normals[VERTICES][3], tangents[VERTICES][4], uvs[VERTICES][2];
    float weights[VERTICES][4] = {{0}}, offsets[3][VERTICES][3] = {{{0}}};
    uint8_t joints[VERTICES][4] = {{0}};
    uint16_t indices[(SIDE - 1) * (SIDE - 1) * 6], *next = indices;
    for (int v = 0; v < VERTICES; v++) {
        int column = v % SIDE, row = v / SIDE;
        float x = (float)column / 2 - 1, y = (float)row / 2 - 1;
        float n = sqrtf(x * x + y * y + 4), t = sqrtf(4 + x * x);
        const float all[] = {x, y, -(x * x + y * y) / 4, x / n, y / n, 2 / n, 2 / t, 0, -x / t, 1};
        for (int i = 0; i < 3; i++) positions[v][i] = all[i], normals[v][i] = all[3 + i];
        for (int i = 0; i < 4; i++) tangents[v][i] = all[6 + i];
        uvs[v][0] = (x + 1) / 2, uvs[v][1] = (1 - y) / 2;
        joints[v][1] = 1;
        weights[v][1] = (y + 1) / 2, weights[v][0] = 1 - weights[v][1];
        offsets[0][v][0] = y * y + x, offsets[0][v][1] = x / 2;
        offsets[1][v][1] = x - 0.5f;
        offsets[2][v][1] = 1.5f;
        if (column == SIDE - 1 || row == SIDE - 1) continue;
        const int corners[] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
        for (int i = 0; i < 6; i++) *next++ = (uint16_t)(v + corners[i]);
    }
    add_floats(builder, "VEC3", positions, sizeof positions);
    add_floats(builder, "VEC3", normals, sizeof normals);
    add_floats(builder, "VEC4", tangents, sizeof tangents);
    add_floats(builder, "VEC2", uvs, sizeof uvs);
    gltf_add_accessor(builder, "SCALAR", GLTF_U16, indices, sizeof indices);
    gltf_add_accessor(builder, "VEC4", GLTF_U8, joints, sizeof joints);
    add_floats(builder, "VEC4", weights, sizeof weights);
    for (int i = 0; i < 3; i++) add_floats(builder, "VEC3", offsets[i], sizeof offsets[i]);
}

#define DOME "'indices':4,'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3"
#define KEYS(node, path, sampler)                                                                  \
    "{'sampler':" #sampler ",'target':{'node':" #node ",'path':'" #path "'}}"

GltfFile dome_file(DomeKind kind) {
    static const char *const scenes[] = {
        [DOME_SKIN] = "'nodes':[{'scale':[1.5,1.5,1.5],'children':[1,3]},{'children':[2]},{},"
                      "{'mesh':0,'skin':0,'translation':[50,0,0]}],'skins':[{'joints':[1,2]}],"
                      "'meshes':[{'primitives':[{" DOME ",'JOINTS_0':5,'WEIGHTS_0':6},"
                      "'material':0}]}]",
        [DOME_RIGID] =
            "'nodes':[{'children':[1,3]},{'mesh':0,'children':[2]},"
            "{'mesh':1,'translation':[0,2,0]},{'mesh':0,'translation':[-2,-2,0],'scale':[-1,1,1],"
            "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':15}}}}],"
            "'meshes':[{'primitives':[{" DOME "},'material':0}]},"
            "{'primitives':[{" DOME "},'material':1}]}]",
        [DOME_MORPH] = "'nodes':[{'scale':[1.5,1.5,1.5],'children':[1]},{'mesh':0}],"
                       "'meshes':[{'primitives':[{" DOME "},'material':0,'targets':["
                       "{'POSITION':7,'NORMAL':8},{'POSITION':8,'TANGENT':9}]}]}]"};
    static const char *const channels[] = {
        [DOME_SKIN] = KEYS(1, rotation, 0) "," KEYS(2, rotation, 0) "," KEYS(2, scale, 1),
        [DOME_RIGID] = KEYS(1, rotation, 0) "," KEYS(2, scale, 1) "," KEYS(1, translation, 2),
        [DOME_MORPH] = KEYS(1, rotation, 0) "," KEYS(1, weights, 3)};
    GltfBuilder builder = {0};
    add_dome(&builder);
    GLTF_FLOATS(&builder, "SCALAR", 0, 2);
    GLTF_FLOATS(&builder, "VEC4", 0, 0, 0, 1, 0.1f, 0.3f, 0.5f, 0.8062f);
    GLTF_FLOATS(&builder, "VEC3", 1, 1, 1, 2, 0.7f, 0.4f);
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1.5f, 0.5f, 0);
    GLTF_FLOATS(&builder, "SCALAR", 0, 0, 1, 0.6f);
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, -4, -0.5f, 0);
    gltf_add_image(&builder, 1, 1, (const uint8_t[]){190, 180, 225, 255});
    return gltf_finish(
        &builder,
        "'scenes':[{'nodes':[0]}],%s,'textures':[{'source':0}],'materials':[{" MATTE
        ",'normalTexture':{'index':0}},{'pbrMetallicRoughness':{'metallicFactor':0,"
        "'baseColorFactor':[1,0.1,0.1,1]}}],'animations':[{'name':'Move','channels':[%s],"
        "'samplers':[{'input':10,'output':11},{'input':10,'output':12},{'input':10,'output':13},"
        "{'input':10,'output':14}]}]",
        scenes[kind], channels[kind]);
}

GltfFile slider_file(const char *node, const char *first_clip) {
    GltfBuilder builder = {0};
    add_square(&builder, 0.125f);
    GLTF_FLOATS(&builder, "SCALAR", 0, 2);
    GLTF_FLOATS(&builder, "VEC3", -3, 0, 0, 3, 0, 0);
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 0, 3, 0);
    GLTF_FLOATS(&builder, "SCALAR", 0);
    GLTF_FLOATS(&builder, "VEC3", 1, 0, 0);
#define CLIP(name, input, output)                                                                  \
    "{'name':'" name "','samplers':[{'input':" #input ",'output':" #output                         \
    "}],'channels':[" KEYS(0, translation, 0) "]}"
    return gltf_finish(
        &builder,
        "'scenes':[{'nodes':[0]}],'nodes':[{'name':'%s','mesh':0}],'meshes':[{'primitives':[" SQUARE
        "]}],'materials':[{" UNLIT
        "}],'animations':[" CLIP("%s", 4, 5) "," CLIP("Rise", 4, 6) "," CLIP("Held", 7, 8) "]",
        node, first_clip);
}

DioAsset name_file(DioApp *app, const char *name, GltfFile file) {
    DioAssets *assets = dio_app_assets(app);
    DioError error;
    DioAsset asset = dio_asset_load_memory(assets, name, file.bytes, file.size, NULL, &error);
    free(file.bytes);
    if (asset.id == 0) fail_msg("%s", error.message);
    assert_true(dio_asset_add_name(assets, asset, name, NULL));
    dio_asset_release(assets, asset);
    return asset;
}

DioEmitterOptions emitter_of(const char *model) {
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = model;
    emitter.rate = 0;
    emitter.speed = (DioRange){0, 0};
    emitter.lifetime = (DioRange){4, 4};
    return emitter;
}

DioNode start_effect(DioApp *app, const DioEmitterOptions *emitter) {
    DioError error;
    DioNode effect = dio_effect_spawn_emitter(app, emitter, NULL, &error);
    if (!effect.id) fail_msg("%s", error.message);
    return effect;
}

void add_particle(DioApp *app, DioNode effect, DioVec3 position, DioVec3 velocity) {
    assert_true(dio_effect_add_particle(app, effect, NULL, position, velocity, NULL));
}

DioNode start_one(DioApp *app, const DioEmitterOptions *emitter) {
    DioNode effect = start_effect(app, emitter);
    add_particle(app, effect, (DioVec3){0}, (DioVec3){0});
    return effect;
}

DioVec2 lit_center(const World *world, double bottom, double top) {
    double sum_x = 0, sum_y = 0, count = 0;
    for (int row = (int)(bottom * 8); row < (int)(top * 8); row++) {
        for (int column = -WORLD_PIXELS / 2; column < WORLD_PIXELS / 2; column++) {
            const uint8_t *pixel = world_pixel(world, column / 8.0, row / 8.0);
            if (pixel[0] + pixel[1] + pixel[2] == 0) continue;
            sum_x += (column + 0.5) / 8;
            sum_y += (row + 0.5) / 8;
            count++;
        }
    }
    return count > 0 ? (DioVec2){(float)(sum_x / count), (float)(sum_y / count)}
                     : (DioVec2){NAN, NAN};
}

int pixels_unlike(const World *world, const void *pixels) {
    const uint8_t *ours = (const uint8_t *)world->pixels, *theirs = pixels;
    int count = 0;
    for (size_t i = 0; i < sizeof world->pixels; i += 4) {
        count += abs(ours[i] - theirs[i]) > 3 || abs(ours[i + 1] - theirs[i + 1]) > 3 ||
                 abs(ours[i + 2] - theirs[i + 2]) > 3;
    }
    return count;
}
