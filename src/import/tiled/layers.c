// The tree of layers.
#include "import/tiled/reader.h"

#define COMMON_MEMBERS                                                                             \
    "id name class type x y width height opacity visible locked tintcolor offsetx offsety "        \
    "parallaxx parallaxy mode properties propertytypes "

// By DioMapLayerKind.
static const char *const tags[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
static const char *const known_members[] = {
    COMMON_MEMBERS "data chunks encoding compression startx starty",
    COMMON_MEMBERS "color draworder object objects",
    COMMON_MEMBERS "image imagewidth imageheight transparentcolor repeatx repeaty",
    COMMON_MEMBERS "layers layer objectgroup imagelayer group",
};

static bool find_kind(Element element, DioMapLayerKind *kind) {
    bool is_xml = element_is_xml(element);
    const char *name = is_xml ? element_name(element) : element_text(element, "type");
    for (uint32_t i = 0; tags[i]; i++) {
        *kind = (DioMapLayerKind)i;
        if (strcmp(name, is_xml ? tags[i] : types[i]) == 0) return true;
    }
    if (is_xml) return false; // another child of a map or group
    element_require(element, "type");
    element_note(element, "unknown-data", "a layer of type \"%.80s\" is left out", name);
    return false;
}

static MapLayer describe(Element element, DioMapLayerKind kind, uint32_t parent) {
    element_note_unknown(element, known_members[kind]);
    MapLayer layer = {.kind = kind, .parent = parent, .image = NO_INDEX};
    layer.name = tiled_keep_text(element, element_text(element, "name"));
    layer.class_name = tiled_keep_text(element, element_text(element, "class"));
    layer.properties = properties_inherit(element, layer.class_name, USE_LAYER,
                                          (Inheritance){.own = properties_read(element)});
    layer.id = (uint32_t)element_int(element, "id", 0, INT32_MAX, 0);
    layer.offset = element_vector(element, "offsetx", "offsety", 0);
    layer.parallax = element_vector(element, "parallaxx", "parallaxy", 1);
    layer.opacity = element_opacity(element, 1);
    layer.tint = element_color(element, "tintcolor", (DioColor){1, 1, 1, 1});
    layer.visible = element_bool(element, "visible", true);
    const char *mode = element_text(element, "mode");
    if (*mode && strcmp(mode, "normal") != 0) {
        element_note(element, "blend-mode", "the layer \"%.80s\" is drawn as normal, not as %.40s",
                     layer.name, mode);
    }
    return layer;
}

static void read_image(Element element, MapLayer *layer) {
    ImageUse image = tiled_images_use(element);
    bool is_stretched = image.is_placeholder && image.stated_width > 0;
    layer->image = image.index;
    layer->image_size = (DioVec2){(float)(is_stretched ? image.stated_width : image.width),
                                  (float)(is_stretched ? image.stated_height : image.height)};
    layer->repeats_x = element_bool(element, "repeatx", false);
    layer->repeats_y = element_bool(element, "repeaty", false);
    // Where the offset was once kept.
    if (!element_member(element, "offsetx").node && !element_member(element, "offsety").node) {
        layer->offset = element_vector(element, "x", "y", 0);
    }
}

static void read_objects(Element element, MapLayer *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};
    Tiled *tiled = tiled_of(element);
    layer->sorts_by_y = element_choice(element, "draworder", orders) == 0;
    layer->color =
        element_color(element, "color", (DioColor){160 / 255.0f, 160 / 255.0f, 164 / 255.0f, 1});
    layer->first_object = tiled->objects.count;
    objects_read_layer(element, tiled->layers.count);
    layer->object_count = tiled->objects.count - layer->first_object;
}

static void read_children(Element group, uint32_t parent, uint32_t depth) {
    Tiled *tiled = tiled_of(group);
    if (depth > MAP_DEEPEST_GROUP) {
        element_report(group, DIO_ERROR_LIMIT, "groups nest more than %d deep; flatten them",
                       MAP_DEEPEST_GROUP);
        return;
    }
    EACH_ITEM(element, group, NULL, "layers") {
        DioMapLayerKind kind = DIO_MAP_LAYER_TILES;
        if (!find_kind(element, &kind)) continue;
        MapLayer layer = describe(element, kind, parent);
        if (kind == DIO_MAP_LAYER_TILES) layer_cells_read(element, &layer);
        if (kind == DIO_MAP_LAYER_OBJECTS) read_objects(element, &layer);
        if (kind == DIO_MAP_LAYER_IMAGE) read_image(element, &layer);
        tiled->map->used = cell_box_union(tiled->map->used, layer.used);
        if (!tiled_count_node(element) ||
            !tiled_check_memory(tiled, ARRAY_PUSH(tiled->layers, layer)))
            return;
        if (kind == DIO_MAP_LAYER_GROUP) read_children(element, tiled->layers.count - 1, depth + 1);
    }
}

void layers_read(Element map) { read_children(map, NO_INDEX, 0); }
