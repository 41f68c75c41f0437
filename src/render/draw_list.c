#include "render/draw_list.h"

#include <stdlib.h>

void draw_list_begin(DrawList *list) {
    list->picture++;
    list->batches.count = list->collected.count = list->collected_batches.count = 0;
    list->blended.count = list->palettes.count = list->order.count = 0;
    list->draws.count = list->instances.count = list->joints.count = list->morphs.count = 0;
    list->culled = list->opaque_draws = 0;
}

static uint32_t find_batch(DrawList *list, const GpuModel *model, GpuPart *part, BatchKey key) {
    if (part->picture != list->picture) {
        part->picture = list->picture;
        part->last_batch = NO_INDEX;
    }
    for (uint32_t i = part->last_batch; i != NO_INDEX; i = list->batches.items[i].same_part) {
        BatchKey other = list->batches.items[i].key;
        if (other.skinned == key.skinned && other.mirrored == key.mirrored &&
            other.blended == key.blended && other.filter == key.filter &&
            other.style == key.style) {
            return i;
        }
    }
    Batch batch = {model, part, key, .same_part = part->last_batch, .nearest = INFINITY};
    if (!ARRAY_PUSH(list->batches, batch)) return NO_INDEX;
    return part->last_batch = list->batches.count - 1;
}

bool draw_list_add(DrawList *list, const GpuModel *model, GpuPart *part, BatchKey key,
                   const Instance *instance, float depth) {
    uint32_t index = find_batch(list, model, part, key);
    if (index == NO_INDEX) return false;
    Batch *batch = &list->batches.items[index];
    batch->count++;
    batch->nearest = float_min(depth, batch->nearest);
    if (key.blended &&
        !ARRAY_PUSH(list->blended, (SortItem){sort_key_of_float(-depth), list->collected.count})) {
        return false;
    }
    return ARRAY_PUSH(list->collected, *instance) && ARRAY_PUSH(list->collected_batches, index);
}

// By shader, since changing that costs most, and then near to far, so that hidden pixels are not
// shaded. Cut-outs come last: they defeat the early depth test.
static uint32_t opaque_order_of(const Batch *batch) {
    uint32_t cut_out = batch->part->material->alpha_mode == DIO_ALPHA_MASK;
    uint32_t variant = batch->part->variants[batch->key.skinned] & 0x7FF;
    return cut_out << 31 | variant << 20 | sort_key_of_float(batch->nearest) >> 12;
}

static void order_opaque(DrawList *list) {
    for (uint32_t i = 0; i < list->batches.count; i++) {
        const Batch *batch = &list->batches.items[i];
        if (batch->key.blended) continue;
        list->order.items[list->order.count++] = (SortItem){opaque_order_of(batch), i};
    }
    sort_items(list->order.items, list->scratch.items, list->order.count);
    for (uint32_t i = 0; i < list->order.count; i++) {
        uint32_t index = list->order.items[i].value;
        Batch *batch = &list->batches.items[index];
        batch->cursor = list->instances.count;
        list->draws.items[list->draws.count++] = (Draw){index, batch->cursor, batch->count};
        list->instances.count += batch->count;
    }
    for (uint32_t i = 0; i < list->collected.count; i++) {
        Batch *batch = &list->batches.items[list->collected_batches.items[i]];
        if (!batch->key.blended) list->instances.items[batch->cursor++] = list->collected.items[i];
    }
}

// A draw's instances are blended in order, so neighbours in depth that share a batch share a draw.
static void order_blended(DrawList *list) {
    sort_items(list->blended.items, list->scratch.items, list->blended.count);
    uint32_t current = NO_INDEX;
    for (uint32_t i = 0; i < list->blended.count; i++) {
        uint32_t collected = list->blended.items[i].value;
        uint32_t batch = list->collected_batches.items[collected];
        if (batch != current) {
            list->draws.items[list->draws.count++] = (Draw){batch, list->instances.count, 0};
        }
        current = batch;
        bool both = material_draws_sides_in_turn(list->batches.items[batch].part->material);
        Instance instance = list->collected.items[collected];
        for (instance.side = both ? SIDE_BACK : SIDE_FRONT; instance.side <= SIDE_FRONT;
             instance.side++) {
            list->instances.items[list->instances.count++] = instance;
            list->draws.items[list->draws.count - 1].count++;
        }
    }
}

bool draw_list_finish(DrawList *list) {
    size_t most_draws = (size_t)list->batches.count + list->blended.count;
    if (!ARRAY_RESERVE(list->order, list->batches.count) ||
        !ARRAY_RESERVE(list->scratch, most_draws) || !ARRAY_RESERVE(list->draws, most_draws) ||
        !ARRAY_RESERVE(list->instances, (size_t)list->collected.count + list->blended.count)) {
        return false;
    }
    order_opaque(list);
    list->opaque_draws = list->draws.count;
    order_blended(list);
    return true;
}

void draw_list_release(DrawList *list) {
    free(list->batches.items);
    free(list->collected.items);
    free(list->collected_batches.items);
    free(list->blended.items);
    free(list->palettes.items);
    free(list->order.items);
    free(list->scratch.items);
    free(list->picked.items);
    free(list->records.items);
    free(list->draws.items);
    free(list->instances.items);
    free(list->joints.items);
    free(list->morphs.items);
    *list = (DrawList){0};
}
