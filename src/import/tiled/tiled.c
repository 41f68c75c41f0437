#include "import/tiled/tiled.h"

#include "core/error.h"
#include "core/sort.h"
#include "import/tiled/reader.h"

#include <stdlib.h>

#define KNOWN_MEMBERS                                                                              \
    "type version tiledversion class orientation renderorder compressionlevel width height "       \
    "tilewidth tileheight hexsidelength staggeraxis staggerindex parallaxoriginx parallaxoriginy " \
    "backgroundcolor nextlayerid nextobjectid infinite editorsettings properties propertytypes "   \
    "tileset tilesets layers layer objectgroup imagelayer group"

static void read_grid(Element root, TileMap *map) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indices[] = {"odd", "even", NULL};
    if (strcmp(element_text(root, "orientation"), "oblique") == 0) {
        element_report(root, DIO_ERROR_UNSUPPORTED, "%s",
                       "oblique maps, from Tiled 1.12, are not read; choose another orientation");
    }
    element_require(root, "orientation");
    element_require(root, "tilewidth");
    element_require(root, "tileheight");
    map->orientation = (DioMapOrientation)element_choice(root, "orientation", orientations);
    map->render_order = (MapRenderOrder)element_choice(root, "renderorder", orders);
    map->infinite = element_bool(root, "infinite", false);
    if (!map->infinite) element_require(root, "width");
    if (!map->infinite) element_require(root, "height");
    map->width = element_int(root, "width", 0, CELL_FARTHEST, 0);
    map->height = element_int(root, "height", 0, CELL_FARTHEST, 0);
    map->tile_width = element_int(root, "tilewidth", 1, MAP_LARGEST_TILE, 1);
    map->tile_height = element_int(root, "tileheight", 1, MAP_LARGEST_TILE, 1);
    if (map->orientation == DIO_MAP_HEXAGONAL) {
        map->hex_side = element_int(root, "hexsidelength", 0, MAP_LARGEST_TILE, 0);
    }
    map->staggers_x = element_choice(root, "staggeraxis", axes) == 1;
    map->staggers_even = element_choice(root, "staggerindex", indices) == 1;
}

static const void *keep_array(Element root, const void *items, uint32_t count, size_t size) {
    void *copy = arena_alloc(tiled_of(root)->keep, count, size);
    tiled_check_memory(tiled_of(root), copy != NULL);
    if (copy && count > 0) memcpy(copy, items, count * size);
    return copy;
}

#define KEEP_ARRAY(root, array)                                                                    \
    keep_array(root, (array).items, (array).count, sizeof *(array).items)

static void list_objects_by_id(Element root, TileMap *map) {
    uint32_t count = map->object_count;
    SortItem *order = TILED_SCRATCH(root, SortItem, 2 * (uint64_t)count);
    uint32_t *indices = TILED_KEEP(root, uint32_t, count);
    if (!order || !indices) return;
    for (uint32_t i = 0; i < count; i++) order[i] = (SortItem){map->objects[i].id, i};
    sort_items(order, order + count, count);
    for (uint32_t i = 0; i < count; i++) indices[i] = order[i].value;
    map->objects_by_id = indices;
}

static void read_map(Element root, AssetContent *content) {
    Tiled *tiled = tiled_of(root);
    TileMap *map = tiled->map;
    read_grid(root, map);
    element_note_unknown(root, KNOWN_MEMBERS);
    map->parallax_origin = element_vector(root, "parallaxoriginx", "parallaxoriginy", 0);
    map->background = element_color(root, "backgroundcolor", (DioColor){0});
    map->class_name = tiled_keep_text(root, element_text(root, "class"));
    map->properties = properties_inherit(root, map->class_name, USE_MAP,
                                         (Inheritance){.own = properties_read(root)});
    tilesets_read(root);
    if (!tiled->failed) layers_read(root);
    if (tiled->failed) return;

    map->tilesets = KEEP_ARRAY(root, tiled->tilesets);
    map->tiles = KEEP_ARRAY(root, tiled->tiles);
    map->layers = KEEP_ARRAY(root, tiled->layers);
    map->objects = KEEP_ARRAY(root, tiled->objects);
    map->tileset_count = tiled->tilesets.count;
    map->layer_count = tiled->layers.count;
    map->object_count = tiled->objects.count;
    list_objects_by_id(root, map);
    if (tiled->failed) return;
    reference_notes_add(tiled);
    solid_notes_add(root);
    content->images = tiled_images_finish(root);
    content->image_count = tiled->images.count;
    tiled_check_memory(tiled, notes_finish(&tiled->notes));
    content->notes = tiled->notes.items;
    content->note_count = tiled->notes.count;
}

static void release(Tiled *tiled) {
    documents_release(tiled);
    cell_data_release(tiled);
    void *arrays[] = {tiled->known_values.items,
                      tiled->images.items,
                      tiled->tilesets.items,
                      tiled->tiles.items,
                      tiled->tile_properties.items,
                      tiled->layers.items,
                      tiled->objects.items,
                      tiled->json.items,
                      tiled->flat.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
    arena_release(&tiled->scratch);
}

AssetContent tiled_read(const ImportRequest *request, DioError *error) {
    AssetContent content = content_create(DIO_ASSET_MAP, request->path, sizeof(TileMap));
    if (!content.data) {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", request->path);
        return content;
    }
    Tiled tiled = {.request = request,
                   .error = error,
                   .map = content.data,
                   .keep = content.arena,
                   .notes = {.arena = content.arena},
                   .placeholder = NO_INDEX};
    tiled.budget = budget_begin(request->files, &tiled.scratch);
    tiled.keys.arena = tiled.known.arena = &tiled.scratch;
    Element root = documents_open_map(&tiled);
    if (root.node) read_map(root, &content);
    if (root.node && tiled.failed) error_prefix(error, request->path);
    release(&tiled);
    if (!tiled.failed) return content;
    content_destroy(content);
    return (AssetContent){0};
}
