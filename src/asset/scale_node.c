#include "asset/scale_node.h"

#include "asset/lamp_range.h"
#include "asset/prefab_edits.h"

#include <float.h>

// Its address tells the node from one that an artist gave this name.
static const char scale_node_name[] = "Import scale";

uint32_t scale_node_of(const Prefab *prefab) {
    return prefab->node_count > 0 && prefab->nodes[0].name == scale_node_name ? 0 : NO_INDEX;
}

static bool shift_nodes(Prefab *prefab) {
    size_t count = prefab->node_count;
    PrefabNode *nodes = ARENA_NEW(&prefab->arena, PrefabNode, count + 1);
    DioId *ids = prefab->node_ids ? ARENA_NEW(&prefab->arena, DioId, count + 1) : NULL;
    if (!nodes || (prefab->node_ids && !ids)) return false;
    nodes[0] = prefab_empty_node(scale_node_name, prefab->node_count + 1);
    nodes[0].rest.scale = vec3_scale(nodes[0].rest.scale, prefab->scale);
    for (size_t i = 0; i < count; i++) {
        PrefabNode *node = &nodes[i + 1];
        *node = prefab->nodes[i];
        node->parent = node->parent == NO_INDEX ? 0 : node->parent + 1;
        node->subtree_end++;
    }
    if (prefab->node_ids) memcpy(ids + 1, prefab->node_ids, count * sizeof *ids);
    prefab->nodes = nodes;
    prefab->node_ids = ids;
    prefab->node_count++;
    return true;
}

static bool shift_joints(Prefab *prefab) {
    Skin *skins = ARENA_COPY(&prefab->arena, prefab->skins, prefab->skin_count, 0);
    if (!skins) return false;
    for (uint32_t i = 0; i < prefab->skin_count; i++) {
        uint32_t *joints = ARENA_COPY(&prefab->arena, skins[i].joints, skins[i].joint_count, 0);
        if (!joints) return false;
        for (uint32_t j = 0; j < skins[i].joint_count; j++) joints[j]++;
        skins[i].joints = joints;
    }
    prefab->skins = skins;
    return true;
}

static bool shift_channels(Prefab *prefab) {
    Clip *clips = ARENA_COPY(&prefab->arena, prefab->clips, prefab->clip_count, 0);
    if (!clips) return false;
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        Channel *channels =
            ARENA_COPY(&prefab->arena, clips[i].channels, clips[i].channel_count, 0);
        if (!channels) return false;
        for (uint32_t c = 0; c < clips[i].channel_count; c++) channels[c].node++;
        clips[i].channels = channels;
    }
    prefab->clips = clips;
    return true;
}

static float scaled(float length, float scale) {
    return isinf(length) ? length : float_clamp(length * scale, -FLT_MAX, FLT_MAX);
}

// No node's scale reaches these lengths.
static bool scale_lengths(Prefab *prefab) {
    PrefabLight *lights = ARENA_COPY(&prefab->arena, prefab->lights, prefab->light_count, 0);
    PrefabCamera *cameras = ARENA_COPY(&prefab->arena, prefab->cameras, prefab->camera_count, 0);
    if (!lights || !cameras) return false;
    for (uint32_t i = 0; i < prefab->light_count; i++) {
        if (lights[i].type != DIO_LIGHT_DIRECTIONAL)
            lights[i].range = scaled(lamp_range(&lights[i]), prefab->scale);
    }
    for (uint32_t i = 0; i < prefab->camera_count; i++) {
        PrefabCamera camera = cameras[i];
        camera.height = scaled(camera.height, prefab->scale);
        camera.near_plane = scaled(camera.near_plane, prefab->scale);
        camera.far_plane = scaled(camera.far_plane, prefab->scale);
        bool is_sound = camera.near_plane < camera.far_plane &&
                        (camera.projection == DIO_PROJECTION_PERSPECTIVE ? camera.near_plane
                                                                         : camera.height) > 0;
        if (is_sound) cameras[i] = camera;
    }
    prefab->lights = lights;
    prefab->cameras = cameras;
    return true;
}

bool scale_node_add(Prefab *prefab) {
    return prefab->scale == 1 || (shift_nodes(prefab) && shift_joints(prefab) &&
                                  shift_channels(prefab) && scale_lengths(prefab));
}
