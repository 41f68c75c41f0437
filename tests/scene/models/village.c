#include "village.h"

#define CHANNEL(sampler, node, path)                                                               \
    "{'sampler':" #sampler ",'target':{'node':" #node ",'path':'" path "'}}"
#define CLIP(name, output, node, path)                                                             \
    "{'name':'" name "','samplers':[{'input':6,'output':" #output                                  \
    "}],'channels':[" CHANNEL(0, node, path) "]},"

GltfFile village_file(void) {
    GltfBuilder b = {0};
    add_square(&b, 0.5f);
    GLTF_ARRAY(&b, "VEC4", GLTF_U8, uint8_t, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 4, 0, 0);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 0, 4, 0);
    GLTF_FLOATS(&b, "VEC4", 0, 0, 0, -1, 0, 0, -0.70710678f, -0.70710678f); // the far sign
    GLTF_FLOATS(&b, "SCALAR", 0, 0, 1, 0);
    GLTF_FLOATS(&b, "VEC3", 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    GLTF_FLOATS(&b, "VEC3", 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 0, 0, 0);
    // clang-format off
    return gltf_finish(&b, "%s",
        "'scenes':[{'nodes':[0,4,6]}],'nodes':[{'name':'Hero','children':[1,3]},"
        "{'name':'Hips','children':[2]},{'name':'Hand'},{'name':'Body','mesh':0,'skin':0},"
        "{'name':'Windmill','children':[5]},{'name':'Blades','mesh':1,'translation':[0,0,-1]},"
        "{'name':'Flag','mesh':2,'translation':[0,-3,0]}],"
        "'skins':[{'joints':[1,2]}],'materials':[{" UNLIT "}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':4,'WEIGHTS_0':5},"
        "'indices':3,'material':0}]},{'primitives':[" SQUARE "]},"
        "{'extras':{'targetNames':['Lift','Stretch']},'primitives':[{'attributes':{'POSITION':0},"
        "'indices':3,'material':0,'targets':[{'POSITION':11},{'POSITION':12}]}]}],"
        "'animations':["
        CLIP("Right", 7, 1, "translation") CLIP("Up", 8, 1, "translation")
        CLIP("Wave", 8, 2, "translation") CLIP("Spin", 9, 5, "rotation")
        CLIP("Flap", 10, 6, "weights") CLIP("Slide", 7, 5, "translation")
        "{'name':'All','samplers':[{'input':6,'output':7},{'input':6,'output':9},"
        "{'input':6,'output':10},{'input':6,'output':13}],'channels':["
        CHANNEL(0, 1, "translation") "," CHANNEL(1, 5, "rotation") ","
        CHANNEL(2, 6, "weights") "," CHANNEL(3, 0, "translation") "]}]");
    // clang-format on
}

DioVec3 center_of(DioApp *app, DioNode root, const char *name) {
    DioBounds bounds;
    assert_true(dio_node_bounds(app, dio_node_find(app, root, name), &bounds));
    return bounds_center(bounds);
}

void play(DioApp *app, DioNode node, const char *clip, float fade) {
    DioClipOptions options = dio_clip_options();
    options.fade = fade;
    assert_true(dio_clip_play(app, node, clip, &options, NULL));
}
