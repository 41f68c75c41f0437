#include "kitchen.h"

GltfFile sample_file(void) {
    GltfBuilder b = {0};
    add_triangle(&b);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 1, 0, 0, 1, 0, 0, 1);                           // 1: normals
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1);               // 2: tangents
    GLTF_FLOATS(&b, "VEC2", 0, 0, 1, 0, 0, 1);                                    // 3: UVs
    GLTF_FLOATS(&b, "VEC2", 2, 2, 3, 2, 2, 3);                                    // 4: more UVs
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 0.5f);               // 5: colours
    GLTF_ARRAY(&b, "VEC4", GLTF_U8, uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0); // 6: joints
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 0, 0.75f, 0.25f, 0, 0, 1, 0, 0, 0);          // 7: weights
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 0, 3, 4, 0, 0, 0);                           // 8: offsets
    GLTF_FLOATS(&b, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, -2, -3, 1,    // 9: binds
                1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    GLTF_FLOATS(&b, "SCALAR", 0, 2);                               // 10: times
    GLTF_FLOATS(&b, "VEC3", 1, 2, 3, 4, 5, 6);                     // 11: places
    GLTF_FLOATS(&b, "SCALAR", 0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f); // 12: cubic weights
    gltf_add_image(&b, 2, 1, (const uint8_t[]){255, 0, 0, 255, 0, 0, 255, 128});
    return gltf_finish(
        &b,
        "'scene':1,'scenes':[{'name':'Spare'},{'name':'Main','nodes':[0,4,5],'extras':{'g':9.5}}],"
        "'nodes':[{'name':'Rig','children':[1,2,3],'translation':[1,2,3],'rotation':[0,0.6,0,0.8],"
        "'scale':[2,2,-2],'extras':{'hp':3,'kind':'b\\u00e4r','tags':[1,null]}},"
        "{'name':'Leg'},{'name':'Leg'},{'mesh':0,'skin':0,'weights':[0.25]},"
        "{'name':'Trees','mesh':1,'extensions':{'EXT_mesh_gpu_instancing':"
        "{'attributes':{'TRANSLATION':11}}}},"
        "{'name':'Eye','camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}],"
        "'meshes':[{'name':'Body','extras':{'targetNames':['Smile']},'primitives':[{'material':0,"
        "'attributes':{'POSITION':0,'NORMAL':1,'TANGENT':2,'TEXCOORD_0':3,'TEXCOORD_1':4,"
        "'COLOR_0':5,'JOINTS_0':6,'WEIGHTS_0':7},'targets':[{'POSITION':8}]}]},"
        "{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':3},'material':1}]}],"
        "'skins':[{'name':'Bones','joints':[1,2],'inverseBindMatrices':9}],"
        "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9984}],"
        "'textures':[{'name':'Dots','source':0,'sampler':0}],"
        "'materials':[{'name':'Hide','extras':{'wet':true},'alphaMode':'MASK','alphaCutoff':0.3,"
        "'emissiveFactor':[0.1,0.2,0.3],'normalTexture':{'index':0,'scale':0.7,'texCoord':1,"
        "'extensions':{'KHR_texture_transform':{'offset':[0.5,0.25],'scale':[2,4]}}},"
        "'pbrMetallicRoughness':{'metallicFactor':0.4,'roughnessFactor':0.6}},"
        "{'name':'Leaf','doubleSided':true,'alphaMode':'BLEND','pbrMetallicRoughness':{"
        "'metallicFactor':0,'baseColorFactor':[0.1,0.9,0.2,0.5],'baseColorTexture':{'index':0}}}],"
        "'cameras':[{'name':'Lens','type':'perspective','perspective':{'yfov':0.9,'znear':0.1}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'name':'Torch','type':'spot','range':7,"
        "'color':[1,0.5,0],'intensity':40,'spot':{'innerConeAngle':0.2,'outerConeAngle':0.4}}]}},"
        "'extensionsUsed':['ACME_unknown'],"
        "'animations':[{'name':'Step','extras':{'loop':true},'samplers':["
        "{'input':10,'output':11,'interpolation':'STEP'},"
        "{'input':10,'output':12,'interpolation':'CUBICSPLINE'}],'channels':["
        "{'sampler':0,'target':{'node':2,'path':'translation'}},"
        "{'sampler':1,'target':{'node':3,'path':'weights'}}]}]");
}

static void check_nodes(const Prefab *prefab) {
    static const char *const names[] = {"Rig", "Leg", "Leg_2", "", "Trees", "Eye"};
    const PrefabNode *nodes = prefab->nodes;
    assert_int_equal(prefab->node_count, COUNT_OF(names));
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(nodes[i].name, names[i]);
        assert_int_equal(nodes[i].parent, i >= 1 && i <= 3 ? 0 : NO_INDEX);
        assert_int_equal(prefab->node_ids[i].bytes[1], i);
    }
    assert_floats(&nodes[0].rest, 1, 2, 3, 0, 0.6f, 0, 0.8f, 2, 2, -2);
    assert_string_equal(nodes[0].extras->json,
                        "{\"hp\":3,\"kind\":\"b\xC3\xA4r\",\"tags\":[1,null]}");
    assert_near(extras_find(nodes[0].extras, "hp")->number, 3, 0);
    assert_floats(nodes[3].weights, 0.25f);
    assert_int_equal(nodes[4].instance_count, 2);
    assert_floats(&nodes[4].instances[1], 1, 0, 0, 4, 0, 1, 0, 5, 0, 0, 1, 6);

    const Skin *skin = &prefab->skins[nodes[3].skin];
    assert_string_equal(skin->name, "Bones");
    assert_memory_equal(skin->joints, ((uint32_t[]){1, 2}), sizeof(uint32_t[2]));
    assert_floats(skin->inverse_binds, 1, 0, 0, -1, 0, 1, 0, -2, 0, 0, 1, -3);

    const PrefabLight *light = &prefab->lights[nodes[5].light];
    assert_true(light->type == DIO_LIGHT_SPOT && strcmp(light->name, "Torch") == 0);
    assert_floats(&light->color, 1, 0.5f, 0, 1, 40, 7, 0.2f, 0.4f);
    const PrefabCamera *camera = &prefab->cameras[nodes[5].camera];
    assert_true(camera->projection == DIO_PROJECTION_PERSPECTIVE && isinf(camera->far_plane));
    assert_floats(&camera->field_of_view, 0.9f, 0, 0.1f);
}

static void check_body(const Prefab *prefab) {
    const Shape *shape = &prefab->shapes[prefab->nodes[3].shape];
    assert_string_equal(shape->name, "Body");
    assert_string_equal(shape->extras->json, "{\"targetNames\":[\"Smile\"]}");
    const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[0]].mesh];
    assert_corners(mesh, 0, 1, 2);
    assert_floats(mesh->positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_floats(mesh->normals, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    assert_floats(mesh->tangents + 8, 1, 0, 0, -1);
    assert_floats(mesh->uvs[0], 0, 0, 1, 0, 0, 1);
    assert_floats(mesh->uvs[1], 2, 2, 3, 2, 2, 3);
    assert_floats(mesh->colors + 8, 0, 0, 1, 0.5f);
    assert_floats(mesh->weights + 4, 0.75f, 0.25f, 0, 0);
    assert_memory_equal(mesh->joints + 4, ((uint16_t[]){1, 0, 1, 1}), sizeof(uint16_t[4]));
    assert_floats(mesh->targets[0].positions + 3, 0, 3, 4);
    assert_near(mesh->targets[0].reach, 5, 0);
    assert_null(mesh->targets[0].normals);
}

static void check_materials(const Prefab *prefab) {
    const Material *hide = &prefab->materials[0], *leaf = &prefab->materials[1];
    assert_string_equal(hide->name, "Hide");
    assert_string_equal(hide->extras->json, "{\"wet\":true}");
    assert_floats(&hide->base_color, 1, 1, 1, 1, 0.4f, 0.6f, 0.1f, 0.2f, 0.3f, 0.7f, 1);
    assert_true(hide->alpha_mode == DIO_ALPHA_MASK && hide->alpha_cutoff == 0.3f);
    assert_true(!hide->double_sided && material_writes_depth(hide) && !hide->skips_depth_test);
    assert_int_equal(hide->maps[MAP_NORMAL].uv_set, 1);
    assert_floats(hide->maps[MAP_NORMAL].transform, 2, 0, 0.5f, 0, 4, 0.25f);
    assert_floats(&leaf->base_color, 0.1f, 0.9f, 0.2f, 0.5f, 0, 1);
    assert_true(leaf->alpha_mode == DIO_ALPHA_BLEND && leaf->double_sided && !leaf->unlit);

    assert_true(prefab->texture_count == 1 && prefab->image_count == 1);
    assert_ptr_equal(texture_of(prefab, 0, MAP_NORMAL), texture_of(prefab, 1, MAP_BASE_COLOR));
    Sampler sampler = prefab->textures[0].sampler;
    assert_string_equal(prefab->textures[0].name, "Dots");
    assert_true(sampler.wrap_u == WRAP_CLAMP && sampler.wrap_v == WRAP_MIRROR);
    assert_true(sampler.magnify_nearest && sampler.minify_nearest);
    assert_int_equal(sampler.mipmaps, MIPMAP_NEAREST);
    assert_int_equal(texel_of(&prefab->images[0], 1), 0x0000FF80);
}

static void check_clip(const Prefab *prefab) {
    const Clip *clip = &prefab->clips[0];
    assert_true(prefab->clip_count == 1 && clip->channel_count == 2 && clip->duration == 2);
    assert_true(prefab->player_clip == 0 && !prefab->player_starts);
    assert_string_equal(clip->name, "Step");
    assert_string_equal(clip->extras->json, "{\"loop\":true}");
    assert_int_equal(prefab->clip_ids[0].bytes[0], COOK_CLIP);
    const Channel *move = &clip->channels[0], *morph = &clip->channels[1];
    assert_true(move->node == 2 && move->path == PATH_POSITION);
    assert_true(morph->node == 3 && morph->path == PATH_WEIGHTS);
    assert_true(move->interpolation == INTERPOLATION_STEP &&
                morph->interpolation == INTERPOLATION_CUBIC);
    assert_ptr_equal(move->times, morph->times);
    assert_floats(move->times, 0, 2);
    assert_floats(move->values, 1, 2, 3, 4, 5, 6);
    assert_floats(morph->values, 0.1f, 0.2f, 0.3f, 0.4f, 0.5f, 0.6f);
}

void assert_is_the_sample(const Prefab *prefab) {
    assert_true(prefab->scene == 1 && prefab->scene_count == 2 && prefab->scale == 1);
    assert_string_equal(prefab->scene_names[1], "Main");
    assert_string_equal(prefab->extras->json, "{\"g\":9.5}");
    assert_string_equal(dio_id_text(prefab->id).chars, "04000000-0000-8000-8000-000000000000");
    assert_note(prefab, "extension-ignored", "ACME_unknown");
    assert_note(prefab, "nodes-renamed", "\"Rig/Leg_2\"");
    check_nodes(prefab);
    check_body(prefab);
    check_materials(prefab);
    check_clip(prefab);
}
