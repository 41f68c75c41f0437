#include "scene/triangles.h"

#include "core/color.h"
#include "core/error.h"
#include "scene/figure_node.h"

#include <stdlib.h>

enum { MOST_TRIANGLES = 1 << 22 };

// A flat's data.
typedef ARRAY(AssetRevision *) HeldImages;

static uint32_t corner_count(const DioTriangleBatch *batch) {
    bool has_indices = batch->indices_16 || batch->indices_32;
    return (uint32_t)(has_indices ? batch->index_count : batch->vertex_count);
}

static uint32_t index_at(const DioTriangleBatch *batch, uint32_t corner) {
    if (batch->indices_16) return batch->indices_16[corner];
    return batch->indices_32 ? batch->indices_32[corner] : corner;
}

static const char *fault_of(const DioTriangleBatch *batch) {
    if (batch->vertex_count < 0 || batch->index_count < 0) return "has a negative count";
    if (!batch->vertices && batch->vertex_count > 0) return "has a vertex_count, and no vertices";
    if (batch->indices_16 && batch->indices_32) return "has both kinds of indices; give it one";
    if (!batch->indices_16 && !batch->indices_32 && batch->index_count > 0) {
        return "has an index_count, and no indices";
    }
    if (corner_count(batch) % 3 != 0) {
        return "ends in part of a triangle; its count must be a multiple of 3";
    }
    if (batch->is_clipped && !rect_is_sound(batch->clip)) {
        return "has a clip with NaN, infinity or a negative size";
    }
    return NULL;
}

// Only the vertices that are used, since many batches may share one long array.
static bool check_corners(const DioTriangleBatch *batch, uint32_t number, DioError *error) {
    for (uint32_t i = 0, count = corner_count(batch); i < count; i++) {
        uint32_t index = index_at(batch, i);
        if (index >= (uint32_t)batch->vertex_count) {
            return error_set(error, DIO_ERROR_ARGUMENT,
                             "index %u of batch %u is %u, and the batch has only %d vertices", i,
                             number, index, batch->vertex_count);
        }
        const DioTriangleVertex *vertex = &batch->vertices[index];
        if (!is_within_reach(vertex->position) || !is_within_reach(vertex->uv) ||
            !color_is_valid(vertex->color)) {
            return error_set(error, DIO_ERROR_ARGUMENT,
                             "vertex %u of batch %u is out of range or NaN; its position and UV "
                             "must be within %g of 0, and its colour from 0 to 1",
                             index, number, FARTHEST);
        }
    }
    return true;
}

static bool check(const DioTriangleBatch *batches, uint32_t count, uint32_t *triangles,
                  DioError *error) {
    for (uint32_t i = 0; i < count; i++) {
        const char *fault = fault_of(&batches[i]);
        if (fault) return error_set(error, DIO_ERROR_ARGUMENT, "batch %u %s", i, fault);
        *triangles += corner_count(&batches[i]) / 3;
        if (*triangles > MOST_TRIANGLES) {
            return error_set(error, DIO_ERROR_LIMIT,
                             "there are more than %d triangles; share them among several nodes",
                             MOST_TRIANGLES);
        }
        if (!check_corners(&batches[i], i, error)) return false;
    }
    return true;
}

// A triangle that shares its first and last corners with the next, as halves of rectangles mostly
// do, makes one quad with it.
static uint32_t write_quads(const DioTriangleBatch *batch, const Surface *surface,
                            FigureQuad *quads) {
    uint32_t width = surface ? surface->image.width : 1,
             height = surface ? surface->image.height : 1;
    TexelBox whole = {0, 0, (uint16_t)width, (uint16_t)height};
    uint32_t written = 0;
    for (uint32_t at = 0, count = corner_count(batch); at < count; written++) {
        uint32_t indices[4] = {index_at(batch, at), index_at(batch, at + 1),
                               index_at(batch, at + 2)};
        at += 3;
        bool pairs = at < count && index_at(batch, at) == indices[0] &&
                     index_at(batch, at + 1) == indices[2];
        indices[3] = pairs ? index_at(batch, at + 2) : indices[2];
        if (pairs) at += 3;
        Quad *quad = &quads[written].quad;
        for (int i = 0; i < 4; i++) {
            const DioTriangleVertex *vertex = &batch->vertices[indices[i]];
            quad->corners[i] = vertex->position;
            quad->texels.corners[i] =
                (DioVec2){vertex->uv.x * (float)width, vertex->uv.y * (float)height};
            quad->texels.limits[i] = whole;
            quads[written].colors[i] = color_pack(vertex->color);
        }
    }
    return written;
}

static void drop_images(HeldImages *held) {
    while (held->count > 0) revision_drop(held->items[--held->count]);
}

// In all, and not beside what the array holds.
#define MAKE_ROOM(array, total)                                                                    \
    ((total) <= (array).count || ARRAY_RESERVE(array, (total) - (array).count))

static DioRect rect_of(const FigureQuad *quads, uint32_t count) {
    DioRect rect = rect_around_points(quads[0].quad.corners, 4);
    for (uint32_t i = 1; i < count; i++) {
        rect = rect_union(rect, rect_around_points(quads[i].quad.corners, 4));
    }
    return rect;
}

bool triangles_set(Scene *scene, Flat *flat, const DioTriangleBatch *batches, uint32_t count,
                   DioError *error) {
    Figure *figure = flat->figure;
    HeldImages *held = flat->data;
    uint32_t triangles = 0;
    if (!check(batches, count, &triangles, error)) return false;
    if (!MAKE_ROOM(figure->quads, triangles + 1) || !MAKE_ROOM(figure->pieces, count) ||
        !MAKE_ROOM(*held, count)) {
        return error_no_memory(error);
    }
    drop_images(held);
    figure_clear(figure);
    flat->rect = (DioRect){0};
    for (const DioTriangleBatch *batch = batches; count > 0; count--, batch++) {
        AssetRevision *image = registry_get(scene->registry, batch->image);
        Surface *surface = image ? &image->surfaces[0] : NULL;
        FigureQuad *quads = figure->quads.items + figure->quads.count;
        uint32_t written = write_quads(batch, surface, quads);
        if (written == 0) continue;
        DioRect rect = rect_of(quads, written);
        if (batch->is_clipped) rect = rect_overlap(rect, batch->clip);
        flat->rect = figure->quads.count > 0 ? rect_union(flat->rect, rect) : rect;
        // The room is there already, so this takes in the quads where they lie.
        figure_add(figure, surface, batch->is_clipped ? &batch->clip : NULL, written);
        if (!image) continue;
        revision_hold(image);
        held->items[held->count++] = image;
    }
    return true;
}

static void rescale_texels(FigureQuad *quads, uint32_t count, const Image *from, const Image *to) {
    for (uint32_t corner = 0; corner < 4 * count; corner++) {
        QuadTexels *texels = &quads[corner / 4].quad.texels;
        texels->corners[corner % 4].x *= (float)to->width / (float)from->width;
        texels->corners[corner % 4].y *= (float)to->height / (float)from->height;
        texels->limits[corner % 4] = (TexelBox){0, 0, (uint16_t)to->width, (uint16_t)to->height};
    }
}

void triangles_follow(Flat *flat, AssetRevision *image) {
    Figure *figure = flat->figure;
    for (uint32_t i = 0, first = 0; i < figure->pieces.count; i++) {
        FigurePiece *piece = &figure->pieces.items[i];
        if (piece->surface && piece->surface->owner->asset.id == image->asset.id) {
            rescale_texels(figure->quads.items + first, piece->count, &piece->surface->image,
                           &image->surfaces->image);
            piece->surface = image->surfaces;
        }
        first += piece->count;
    }
    HeldImages *held = flat->data;
    for (uint32_t i = 0; i < held->count; i++) {
        if (held->items[i]->asset.id != image->asset.id) continue;
        revision_hold(image);
        revision_drop(held->items[i]);
        held->items[i] = image;
    }
}

static void release(Scene *scene, Flat *flat) {
    (void)scene;
    HeldImages *held = flat->data;
    drop_images(held);
    free(held->items);
    free(held);
}

const FlatKind triangles_kind = {.release = release};

Flat *triangles_add(Scene *scene, uint32_t slot) {
    Paint paint = {.whole_image = true};
    return figure_node_add(scene, slot, &triangles_kind, sizeof(HeldImages), paint);
}
