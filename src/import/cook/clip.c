// Writes a .dioclip.
#include "import/cook/encoders.h"

#include "import/key_table.h"

#include <stdlib.h>

typedef struct ClipWriter {
    const Prefab *prefab;
    const NodePaths *paths;
    const Clip *clip;
    ARRAY(uint32_t) nodes; // the prefab's that the paths pass through, rising
    uint32_t *first_times; // for each channel
    uint64_t time_count, value_count, text_size;
} ClipWriter;

static int compare_indices(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

// Its time goes by the clip and not the prefab, which may have a clip for each of its nodes.
static bool list_nodes(ClipWriter *writer, Arena *scratch) {
    KeyTable listed = {.arena = scratch};
    for (uint32_t i = 0; i < writer->clip->channel_count; i++) {
        for (uint32_t node = writer->clip->channels[i].node; node != NO_INDEX;
             node = writer->prefab->nodes[node].parent) {
            uint32_t *mark = key_table_value(&listed, &node, sizeof node);
            if (mark && *mark != NO_INDEX) break;
            if (!mark || !ARRAY_PUSH(writer->nodes, node)) return false;
            *mark = node;
            writer->text_size += strlen(writer->paths->steps[node]) + 1;
        }
    }
    if (writer->nodes.count > 0) {
        qsort(writer->nodes.items, writer->nodes.count, sizeof(uint32_t), compare_indices);
    }
    return true;
}

static uint32_t place_of_node(const ClipWriter *writer, uint32_t node) {
    if (node == NO_INDEX || !writer->nodes.items) return NO_INDEX;
    const uint32_t *found =
        bsearch(&node, writer->nodes.items, writer->nodes.count, sizeof node, compare_indices);
    return (uint32_t)(found - writer->nodes.items);
}

static uint64_t value_count_of(const Channel *channel) {
    return floats_a_key(channel->interpolation, channel->width) * channel->key_count;
}

// Channels that have equal times share them.
static bool list_keys(ClipWriter *writer, Arena *scratch) {
    KeyTable known = {.arena = scratch};
    writer->first_times = ARENA_NEW(scratch, uint32_t, writer->clip->channel_count);
    for (uint32_t i = 0; writer->first_times && i < writer->clip->channel_count; i++) {
        const Channel *channel = &writer->clip->channels[i];
        uint32_t *first =
            key_table_value(&known, channel->times, channel->key_count * sizeof(float));
        if (!first) return false;
        if (*first == NO_INDEX) {
            *first = (uint32_t)writer->time_count;
            writer->time_count += channel->key_count;
        }
        writer->first_times[i] = *first;
        writer->value_count += value_count_of(channel);
    }
    return writer->first_times != NULL;
}

static uint8_t *put(uint8_t *out, const void *data, size_t size) {
    memcpy(out, data, size);
    return out + size;
}

static uint8_t *put_text(uint8_t *out, const char *text) {
    return put(out, text, strlen(text) + 1);
}

static const char *extras_text(const Clip *clip) { return clip->extras ? clip->extras->json : ""; }

static void put_body(const ClipWriter *writer, uint8_t *out, ClipOffsets at) {
    const Clip *clip = writer->clip;
    uint8_t *texts = put_text(put_text(out + at.texts, clip->name), extras_text(clip));
    uint8_t *nodes = out + at.nodes, *tracks = out + at.tracks, *values = out + at.values;
    for (uint32_t i = 0; i < writer->nodes.count; i++) {
        const PrefabNode *node = &writer->prefab->nodes[writer->nodes.items[i]];
        ClipNode stored = {place_of_node(writer, node->parent), node->rest};
        nodes = put(nodes, &stored, sizeof stored);
        texts = put_text(texts, writer->paths->steps[writer->nodes.items[i]]);
    }
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const Channel *channel = &clip->channels[i];
        ClipTrack track = {place_of_node(writer, channel->node),
                           channel->path,
                           channel->interpolation,
                           channel->width,
                           channel->key_count,
                           writer->first_times[i]};
        tracks = put(tracks, &track, sizeof track);
        put(out + at.times + track.first_time * sizeof(float), channel->times,
            channel->key_count * sizeof(float));
        values = put(values, channel->values, (size_t)value_count_of(channel) * sizeof(float));
    }
}

static bool put_clip(const ClipWriter *writer, const Encoding *encoding) {
    ClipHeader header = {.common = {CLIP_MAGIC, CLIP_VERSION, 0, encoding->thing->id},
                         .duration = writer->clip->duration,
                         .node_count = writer->nodes.count,
                         .track_count = writer->clip->channel_count,
                         .time_count = (uint32_t)writer->time_count,
                         .value_count = (uint32_t)writer->value_count,
                         .text_size = (uint32_t)writer->text_size};
    ClipOffsets at = clip_offsets(&header);
    bool counts_fit = writer->value_count <= UINT32_MAX && writer->text_size <= UINT32_MAX;
    uint8_t *out = encoding_allocate(encoding, counts_fit ? at.end : UINT64_MAX);
    if (!out) return false;
    put(out, &header, sizeof header);
    put_body(writer, out, at);
    return true;
}

bool encode_clip(const Encoding *encoding) {
    const Prefab *prefab = encoding->plan->prefab;
    const Clip *clip = &prefab->clips[encoding->thing->index];
    ClipWriter writer = {prefab, &encoding->plan->paths, clip,
                         .text_size = strlen(clip->name) + strlen(extras_text(clip)) + 2};
    bool done = list_nodes(&writer, encoding->scratch) && list_keys(&writer, encoding->scratch)
                    ? put_clip(&writer, encoding)
                    : error_no_memory(encoding->error);
    free(writer.nodes.items);
    return done;
}
