// Reads a .dioclip.
#include "import/cooked/binary.h"

#include "asset/prefab_edits.h"
#include "import/cooked/tree.h"
#include "import/extras_builder.h"

typedef struct ClipReader {
    Import *import;
    DioError *error;
    Bytes bytes;
    ClipHeader header;
    ClipOffsets at;
    uint64_t next_text, values_taken;
    uint8_t *driven; // for each node, a bit for each path
} ClipReader;

static const void *place(const ClipReader *reader, uint64_t offset) {
    return reader->bytes.data + offset;
}

static bool take_text(ClipReader *reader, const char **text) {
    *text = place(reader, reader->next_text);
    const char *end = memchr(*text, '\0', (size_t)(reader->at.end - reader->next_text));
    if (!end) return cooked_damaged(reader->error, reader->next_text, "a text has no end");
    reader->next_text += (uint64_t)(end - *text) + 1;
    return true;
}

static bool take_name(ClipReader *reader, const char **name) {
    return take_text(reader, name) &&
           (**name || cooked_damaged(reader->error, reader->next_text - 1, "a name is empty"));
}

static bool read_extras(ClipReader *reader, Clip *clip) {
    uint64_t start = reader->next_text;
    const char *json = NULL;
    if (!take_text(reader, &json)) return false;
    if (!*json) return true;
    // As an item, since the parser is for documents that are objects.
    Arena *scratch = &reader->import->scratch;
    const char *text = arena_format(scratch, "{\"extras\":%s}", json);
    Bytes padded;
    if (!text ||
        !file_copy_from_memory((Bytes){(const uint8_t *)text, strlen(text)}, scratch, &padded)) {
        return error_no_memory(reader->error);
    }
    JsonDocument document;
    if (json_parse(&document, padded, "", reader->error)) {
        clip->extras = extras_read(json_member(json_root(&document), "extras"),
                                   &reader->import->prefab->arena);
    }
    json_release(&document);
    if (!document.failed) return true;
    return reader->error->code != DIO_ERROR_MEMORY &&
           cooked_damaged(reader->error, start, "the extras are not JSON");
}

static bool read_node(ClipReader *reader, PrefabNode *nodes, uint32_t index) {
    uint64_t offset = reader->at.nodes + (uint64_t)index * sizeof(ClipNode);
    const ClipNode *stored = place(reader, offset);
    PrefabNode *node = &nodes[index];
    *node = prefab_empty_node("", 0);
    node->parent = stored->parent;
    node->rest = stored->rest;
    if (!cooked_link_node(nodes, index, reader->header.node_count)) {
        return cooked_damaged(reader->error, offset, "node %u does not follow its parent", index);
    }
    return cooked_check_finite(reader->import, reader->bytes,
                               place(reader, offset + offsetof(ClipNode, rest)),
                               sizeof(Transform) / sizeof(float), "transforms", reader->error) &&
           (cooked_normalize_rotation(&node->rest.rotation) ||
            cooked_damaged(reader->error, offset, "the rotation of node %u is all 0", index)) &&
           take_name(reader, &node->name);
}

// What is wrong with the track's own fields, or NULL.
static const char *fault_of(const ClipReader *reader, const ClipTrack *track) {
    const ClipHeader *header = &reader->header;
    if (track->node >= header->node_count) return "names no node";
    if (track->path > PATH_WEIGHTS || track->interpolation > INTERPOLATION_CUBIC) {
        return "is of an unknown kind";
    }
    if (reader->driven[track->node] & 1 << track->path) return "drives what another one does";
    uint32_t width = track->path == PATH_ROTATION ? 4 : 3;
    if (track->path == PATH_WEIGHTS ? track->width == 0 : track->width != width) {
        return "has values of the wrong width";
    }
    if (track->key_count == 0) return "has no keys";
    uint64_t a_key = floats_a_key((Interpolation)track->interpolation, track->width);
    if ((uint64_t)track->first_time + track->key_count > header->time_count ||
        track->key_count > (header->value_count - reader->values_taken) / a_key) {
        return "has more keys than the file";
    }
    return NULL;
}

// Tracks may share times, but each has values of its own, so all of them take linear time.
static bool read_track(ClipReader *reader, uint32_t index, Channel *channel) {
    uint64_t offset = reader->at.tracks + (uint64_t)index * sizeof(ClipTrack);
    const ClipTrack *track = place(reader, offset);
    const char *fault = fault_of(reader, track);
    if (fault) return cooked_damaged(reader->error, offset, "track %u %s", index, fault);
    reader->driven[track->node] |= (uint8_t)(1 << track->path);
    const float *times = place(reader, reader->at.times),
                *values = place(reader, reader->at.values);
    *channel = (Channel){.node = track->node,
                         .path = (ChannelPath)track->path,
                         .interpolation = (Interpolation)track->interpolation,
                         .width = track->width,
                         .key_count = track->key_count,
                         .times = times + track->first_time,
                         .values = values + reader->values_taken};
    reader->values_taken += floats_a_key(channel->interpolation, track->width) * track->key_count;
    bool rises = channel->times[track->key_count - 1] <= reader->header.duration;
    for (uint32_t key = 1; key < track->key_count; key++) {
        rises &= channel->times[key] >= channel->times[key - 1];
    }
    return rises || cooked_damaged(reader->error, offset,
                                   "the times of track %u fall, or pass the duration", index);
}

static bool begin(ClipReader *reader) {
    ClipHeader *header = &reader->header;
    if (!cooked_read_header(reader->bytes, CLIP_VERSION, header, sizeof *header, reader->error)) {
        return false;
    }
    if (!isfinite(header->duration) || header->duration < 0) {
        return cooked_damaged(reader->error, offsetof(ClipHeader, duration),
                              "the duration is negative or not finite");
    }
    reader->at = clip_offsets(header);
    reader->next_text = reader->at.texts;
    return cooked_check_size(reader->bytes, reader->at.end, reader->error) &&
           cooked_check_finite(reader->import, reader->bytes, place(reader, reader->at.times),
                               header->time_count, "times", reader->error) &&
           cooked_check_finite(reader->import, reader->bytes, place(reader, reader->at.values),
                               header->value_count, "values", reader->error);
}

bool cooked_read_clip(Import *import, Bytes bytes, Arena *for_nodes, CookedClip *clip,
                      DioError *error) {
    ClipReader reader = {.import = import, .error = error, .bytes = bytes};
    if (!begin(&reader)) return false;
    const ClipHeader *header = &reader.header;
    Channel *channels = ARENA_NEW(&import->prefab->arena, Channel, header->track_count);
    *clip = (CookedClip){.id = header->common.id,
                         .clip = {.duration = header->duration,
                                  .channels = channels,
                                  .channel_count = header->track_count},
                         .channels = channels,
                         .nodes = ARENA_NEW(for_nodes, PrefabNode, header->node_count),
                         .node_count = header->node_count};
    reader.driven = ARENA_NEW(&import->scratch, uint8_t, header->node_count);
    if (!channels || !clip->nodes || !reader.driven) return error_no_memory(error);
    if (!take_name(&reader, &clip->clip.name) || !read_extras(&reader, &clip->clip)) return false;
    for (uint32_t i = 0; i < header->node_count; i++) {
        if (!read_node(&reader, clip->nodes, i)) return false;
    }
    for (uint32_t i = 0; i < header->track_count; i++) {
        if (!read_track(&reader, i, &channels[i])) return false;
    }
    return (reader.values_taken == header->value_count && reader.next_text == reader.at.end) ||
           cooked_damaged(error, reader.next_text, "some of its values or texts belong to nothing");
}
