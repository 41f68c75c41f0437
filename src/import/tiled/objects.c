// Objects, and the templates that they start from.
#include "import/tiled/reader.h"

#include <math.h>

#define KNOWN_MEMBERS                                                                              \
    "id name type class x y width height rotation gid visible opacity template properties "        \
    "propertytypes ellipse point capsule polygon polyline text"

static const ObjectDraft plain = {
    .object = {.name = "", .class_name = "", .opacity = 1, .visible = true}};

static Cell read_gid(Element element) {
    return (Cell)element_as_whole(element_member(element, "gid"), INT32_MIN, UINT32_MAX, 0);
}

// What the element gives replaces what the draft has. Its cell and properties are left to the
// caller.
static void read_over(Element element, ObjectDraft *draft) {
    MapObject *object = &draft->object;
    element_note_unknown(element, KNOWN_MEMBERS);
    const char *name = element_text(element, "name"), *class_name = tiled_class_of(element);
    if (*name) object->name = tiled_keep_text(element, name);
    if (*class_name) object->class_name = class_name;
    object->id = (uint32_t)element_int(element, "id", 0, INT32_MAX, 0);
    object->position = element_vector(element, "x", "y", 0);
    // As in Tiled, half a size does not replace a template's.
    DioVec2 size = element_vector(element, "width", "height", 0);
    if (!draft->properties || (size.x != 0 && size.y != 0)) object->size = size;
    if (element_member(element, "rotation").node) {
        object->rotation = (float)(element_float(element, "rotation", 0) * (M_PI / 180));
    }
    object->opacity = element_opacity(element, object->opacity);
    object->visible = element_bool(element, "visible", object->visible);
    object_read_form(element, draft);
}

static Cell without_tile(Element element, Cell cell) {
    element_note(element, "tile-unknown",
                 "an object becomes a rectangle, as no tileset has its tile, of gid %u",
                 cell & CELL_GID);
    return 0;
}

// A template counts its gids from a tileset of its own.
static Cell cell_of_template(Element root, Element element, Cell cell) {
    Tiled *tiled = tiled_of(root);
    element_require(root, "tileset");
    Element reference = element_member(root, "tileset");
    uint32_t first_gid = (uint32_t)element_int(reference, "firstgid", 1, CELL_GID, 1);
    uint32_t tileset = tiled->failed ? NO_INDEX : tilesets_of_template(reference);
    if (tileset == NO_INDEX) return 0;
    if ((cell & CELL_GID) < first_gid) return without_tile(element, cell);
    uint32_t gid = (cell & CELL_GID) - first_gid + tiled->tilesets.items[tileset].first_gid;
    uint32_t index = map_search_tile(tiled->map, gid);
    if (index == NO_INDEX || tiled->tiles.items[index].tileset != tileset)
        return without_tile(element, cell);
    return (cell & ~CELL_GID) | gid;
}

// A tile's shapes cannot be tiles, so theirs is read without its tileset, which ends any cycle.
static const ObjectDraft *find_template(Element reference, bool is_for_a_shape) {
    Tiled *tiled = tiled_of(reference);
    if (!*element_as_text(reference)) return &plain;
    Element root = documents_open(reference, DOCUMENT_TEMPLATE);
    if (!root.node) return &plain;
    void **known =
        tiled_known(tiled, KNOWN_TEMPLATE, is_for_a_shape, &root.document, sizeof root.document);
    if (!known || *known) return known ? *known : &plain;
    ObjectDraft *draft = *known = TILED_SCRATCH(root, ObjectDraft, 1);
    if (!draft) return &plain;
    *draft = plain;
    element_note_unknown(root, "type version tiledversion tileset object");
    element_require(root, "object");
    Element element = element_member(root, "object");
    if (*element_text(element, "template")) {
        (void)element_invalid(element, "%s", "a template cannot have a template of its own");
    }
    read_over(element, draft);
    draft->properties = properties_read(element);
    Cell cell = read_gid(element);
    if (cell & CELL_GID)
        draft->object.cell = is_for_a_shape ? cell : cell_of_template(root, element, cell);
    return draft;
}

static void make_size_positive(Element element, MapObject *object) {
    DioVec2 size = object->size;
    if (size.x >= 0 && size.y >= 0) return;
    element_note(element, "value-repaired", "an object's size of %g by %g is made positive", size.x,
                 size.y);
    object->size = (DioVec2){fabsf(size.x), fabsf(size.y)};
    if (object->kind != DIO_MAP_OBJECT_RECTANGLE && object->kind != DIO_MAP_OBJECT_ELLIPSE) return;
    float x = fminf(size.x, 0), y = fminf(size.y, 0);
    object->position.x += x * cosf(object->rotation) - y * sinf(object->rotation);
    object->position.y += x * sinf(object->rotation) + y * cosf(object->rotation);
}

// Gives the tile's own properties.
static const DioProperties *take_from_tile(Tiled *tiled, ObjectDraft *draft) {
    MapObject *object = &draft->object;
    uint32_t index = map_tile_index(tiled->map, object->cell);
    const MapTile *tile = &tiled->tiles.items[index];
    object->kind = DIO_MAP_OBJECT_TILE;
    object->text = NULL;
    object->point_count = 0;
    draft->is_capsule = false;
    if (object->size.x == 0) object->size.x = tile->size.x;
    if (object->size.y == 0) object->size.y = tile->size.y;
    if (!*object->class_name) object->class_name = tile->class_name;
    return tiled->tile_properties.items[index];
}

// False for one that is left out.
static bool read_object(Element element, uint32_t layer, MapObject *result) {
    Tiled *tiled = tiled_of(element);
    ObjectDraft draft = *find_template(element_member(element, "template"), layer == NO_INDEX);
    MapObject *object = &draft.object;
    read_over(element, &draft);
    Cell cell = read_gid(element);
    if (layer == NO_INDEX && ((cell | object->cell) & CELL_GID)) {
        element_note(element, "tile-as-shape", "%s",
                     "a tile among a tile's collision shapes is left out");
        return false;
    }
    if (cell & CELL_GID) {
        bool exists = map_tile_index(tiled->map, cell) < tiled->own_tile_count;
        object->cell = exists ? cell : without_tile(element, cell);
    }
    if (tiled->failed) return false;
    Inheritance sources = {.from_template = draft.properties, .own = properties_read(element)};
    if (object->cell) sources.tile = take_from_tile(tiled, &draft);
    make_size_positive(element, object);
    if (draft.is_capsule) object_outline_capsule(element, object);
    object->layer = layer;
    object->properties = properties_inherit(element, object->class_name, USE_OBJECT, sources);
    *result = *object;
    return true;
}

void objects_read_layer(Element group, uint32_t layer) {
    Tiled *tiled = tiled_of(group);
    EACH_ITEM(element, group, "object", "objects") {
        MapObject object;
        if (!read_object(element, layer, &object)) continue;
        if (!tiled_count_node(element)) return;
        tiled_check_memory(tiled, ARRAY_PUSH(tiled->objects, object));
    }
}

void objects_read_shapes(Element group, MapTile *tile) {
    uint32_t count = element_count_items(group, "object", "objects");
    MapObject *shapes = count ? TILED_KEEP(group, MapObject, count) : NULL;
    if (!shapes) return;
    tile->shapes = shapes;
    EACH_ITEM(element, group, "object", "objects") {
        if (read_object(element, NO_INDEX, &shapes[tile->shape_count])) tile->shape_count++;
    }
}
