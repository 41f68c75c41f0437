// A prefab's clips, fitted to its nodes by their paths, and its player.
#include "asset/node_paths.h"
#include "asset/subtree.h"
#include "import/cooked/binary.h"
#include "import/cooked/products.h"
#include "import/cooked/sections.h"
#include "import/key_table.h"

typedef struct Clips {
    Document *document;
    NodePaths paths;
    KeyTable clip_of_name;
    Clip *items;
    DioId *ids;
    // For each node: 1 more than the last clip that had a path to it. Two paths cannot share one.
    uint32_t *reached;
} Clips;

static uint32_t *find_nodes(Clips *clips, const CookedClip *read, uint32_t clip, Arena *arena) {
    uint32_t *found = ARENA_NEW(arena, uint32_t, read->node_count);
    for (uint32_t n = 0; found && n < read->node_count; n++) {
        const PrefabNode *step = &read->nodes[n];
        uint32_t node = node_paths_follow(&clips->paths, found, step->parent, step->name);
        found[n] = node != NO_INDEX && clips->reached[node] <= clip ? node : NO_INDEX;
        if (found[n] != NO_INDEX) clips->reached[node] = clip + 1;
    }
    return found;
}

static bool bind(Clips *clips, CookedClip *read, uint32_t clip, Arena *arena) {
    const Prefab *prefab = clips->document->import->prefab;
    const uint32_t *found = find_nodes(clips, read, clip, arena);
    if (!document_check_memory(clips->document, found != NULL)) return false;
    uint32_t kept = 0, count = read->clip.channel_count;
    const char *lost = NULL;
    for (uint32_t i = 0; i < count; i++) {
        Channel channel = read->channels[i];
        uint32_t node = found[channel.node];
        if (node == NO_INDEX ||
            (channel.path == PATH_WEIGHTS && channel.width != target_count_of(prefab, node))) {
            if (!lost) lost = read->nodes[channel.node].name;
            continue;
        }
        channel.node = node;
        read->channels[kept++] = channel;
    }
    read->clip.channel_count = kept;
    if (!lost) return true;
    notes_add(clips->document->notes, "channels-unmatched",
              "%u of the %u tracks of \"%s\" are left out, because the prefab has no node that "
              "fits at their paths, such as \"%s\"; import the source again with --force",
              count - kept, count, read->clip.name, lost);
    return true;
}

static bool read_clip(Clips *clips, Json reference, uint32_t index, Arena *arena) {
    Document *document = clips->document;
    uint32_t first = NO_INDEX;
    Blob *blob = cooked_open(document, reference, PRODUCT_CLIP, index, &first);
    if (first != NO_INDEX) return json_invalid(reference, "clips[%u] is the same file", first);
    if (!blob) return false;
    blob->kept = true;
    DioError cause;
    CookedClip read;
    if (!cooked_read_clip(document->import, blob->bytes, arena, &read, &cause)) {
        cooked_blame(reference, blob, &cause);
        return false;
    }
    const char *name = read.clip.name;
    uint32_t *named = key_table_value(&clips->clip_of_name, name, strlen(name));
    if (!document_check_memory(document, named != NULL)) return false;
    if (*named != NO_INDEX) {
        return json_invalid(reference, "clips[%u] is called \"%s\" too", *named, name);
    }
    *named = index;
    if (!bind(clips, &read, index, arena)) return false;
    clips->items[index] = read.clip;
    clips->ids[index] = read.id;
    return true;
}

static bool read_player(Document *document) {
    static const char *const keys[] = {"clip", "playing", NULL};
    Prefab *prefab = document->import->prefab;
    Json player = json_member(document->root, "player");
    if (!json_exists(player)) return true;
    document_check_keys(document, player, keys);
    Json name = json_required(player, "clip");
    DioError cause;
    prefab->player_clip = prefab_find_clip(prefab, json_as_text(name).chars, &cause);
    prefab->player_starts = json_as_bool(json_member(player, "playing"), false);
    if (prefab->player_clip != NO_INDEX) return document_ok(document);
    return json_invalid(name, "none of its clips is called \"%s\"", json_as_text(name).chars);
}

bool cooked_read_clips(Document *document) {
    Prefab *prefab = document->import->prefab;
    Arena *scratch = &document->import->scratch;
    Json list = json_member(document->root, "clips");
    uint32_t count = json_count(list);
    Clips clips = {.document = document, .clip_of_name.arena = scratch};
    prefab->clips = clips.items = DOCUMENT_NEW(document, list, Clip, count);
    prefab->clip_ids = clips.ids = DOCUMENT_NEW(document, list, DioId, count);
    clips.reached = ARENA_NEW(scratch, uint32_t, count > 0 ? prefab->node_count : 0);
    bool has_memory = clips.items && clips.ids && clips.reached &&
                      (count == 0 || node_paths_make(&clips.paths, prefab, scratch));
    if (!document_check_memory(document, has_memory)) return false;
    JSON_EACH_ITEM(reference, list) {
        Arena for_one_clip = {0};
        bool was_read = read_clip(&clips, reference, prefab->clip_count++, &for_one_clip);
        arena_release(&for_one_clip);
        if (!was_read) return false;
    }
    return read_player(document);
}
