#include "import/settings/steps.h"

#include "asset/prefab_edits.h"
#include "import/clip_names.h"

// Marks in `taken`, a byte a node, the paths that the clip drives, unless any is marked already.
static bool take_paths(const Clip *clip, uint8_t *taken) {
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        if (taken[clip->channels[i].node] & 1U << clip->channels[i].path) return false;
    }
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        taken[clip->channels[i].node] |= (uint8_t)(1U << clip->channels[i].path);
    }
    return true;
}

static bool merge(Import *import, const bool *joins, uint32_t joining) {
    Prefab *prefab = import->prefab;
    size_t channel_count = 0;
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        if (joins[i]) channel_count += prefab->clips[i].channel_count;
    }
    Clip *clips = ARENA_NEW(&prefab->arena, Clip, prefab->clip_count - joining + 1);
    Channel *channels = ARENA_NEW(&prefab->arena, Channel, channel_count);
    if (!clips || !channels) return false;
    Clip merged = {.name = "Merged", .channels = channels};
    uint32_t count = 1;
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        const Clip *clip = &prefab->clips[i];
        if (!joins[i]) {
            clips[count++] = *clip;
            continue;
        }
        for (uint32_t c = 0; c < clip->channel_count; c++) {
            channels[merged.channel_count++] = clip->channels[c];
        }
        merged.duration = float_max(merged.duration, clip->duration);
        if (merged.extras && clip->extras) {
            notes_add(
                &import->notes, "clip-extras-dropped",
                "the merged clip has the first one's custom properties, and not those of \"%s\"",
                clip->name);
        }
        if (!merged.extras) merged.extras = clip->extras;
    }
    clips[0] = merged;
    prefab->clips = clips;
    prefab->clip_count = count;
    return clip_names_make_unique(import, clips, count);
}

// A skeleton is one object, however many joints it has.
static bool note_if_per_object(Import *import) {
    const Prefab *prefab = import->prefab;
    uint32_t *object_of = ARENA_NEW(&import->scratch, uint32_t, prefab->node_count);
    uint32_t *clip_of = ARENA_NEW(&import->scratch, uint32_t, prefab->node_count); // plus 1
    if (!object_of || !clip_of) return false;
    for (uint32_t i = 0; i < prefab->node_count; i++) object_of[i] = i;
    for (uint32_t i = 0; i < prefab->skin_count; i++) {
        const Skin *skin = &prefab->skins[i];
        for (uint32_t j = 0; j < skin->joint_count; j++)
            object_of[skin->joints[j]] = object_of[skin->joints[0]];
    }
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        const Clip *clip = &prefab->clips[i];
        if (clip->channel_count == 0) return true;
        for (uint32_t c = 0; c < clip->channel_count; c++) {
            uint32_t *mover = &clip_of[object_of[clip->channels[c].node]];
            if (*mover != 0 && *mover != i + 1) return true;
            *mover = i + 1;
        }
    }
    notes_add(&import->notes, "clips-per-object",
              "each of its %u clips moves other objects; if they are one movement, the import "
              "setting merge_clips plays them together",
              prefab->clip_count);
    return true;
}

bool settings_merge_clips(Import *import, bool is_on, DioError *error) {
    const Prefab *prefab = import->prefab;
    if (prefab->clip_count < 2) return true;
    if (!is_on) return note_if_per_object(import) || error_no_memory(error);
    uint8_t *taken = ARENA_NEW(&import->scratch, uint8_t, prefab->node_count);
    bool *joins = ARENA_NEW(&import->scratch, bool, prefab->clip_count);
    if (!taken || !joins) return error_no_memory(error);
    char apart[400] = "";
    uint32_t joining = 0;
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        joins[i] = take_paths(&prefab->clips[i], taken);
        joining += joins[i];
        if (!joins[i]) text_list_append(apart, sizeof apart, prefab->clips[i].name);
    }
    if (*apart) {
        notes_add(&import->notes, "clips-not-merged",
                  "merge_clips leaves these apart, since earlier clips move the same objects: %s",
                  apart);
    }
    return joining < 2 || merge(import, joins, joining) || error_no_memory(error);
}
