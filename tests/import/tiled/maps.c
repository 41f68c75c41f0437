#include "import/tiled/maps.h"

#include "asset/image_codec.h"
#include "core/rect.h"
#include "support/quotes.h"

#include <stdlib.h>
#include <string.h>

int desk_setup(void **state) {
    Desk *desk = *state = calloc(1, sizeof(Desk));
    if (desk) put_image(desk, "tiles.png", 32, 16);
    return desk ? 0 : -1;
}

int desk_teardown(void **state) {
    Desk *desk = *state;
    content_destroy(desk->content);
    scratch_remove(&desk->scratch);
    free(desk);
    return 0;
}

const char *put(Desk *desk, const char *name, const char *text) {
    char *copy = arena_copy_text(&desk->scratch.arena, text, strlen(text));
    double_quotes(copy);
    return scratch_write_text(&desk->scratch, name, copy);
}

const char *put_image(Desk *desk, const char *name, uint32_t width, uint32_t height) {
    uint8_t *pixels = arena_alloc(&desk->scratch.arena, (size_t)width * height, 4);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(pixels + 4 * i, (uint8_t[]){(uint8_t)(i % width), (uint8_t)(i / width), 0, 255}, 4);
    }
    const char *path = put(desk, name, "");
    assert_true(image_write_png(&(Image){"", width, height, pixels}, path, &desk->error));
    return path;
}

static void check_properties(const DioProperties *list, int depth) {
    assert_true(list && list->extras.json && depth < PROPERTIES_DEEPEST);
    for (uint32_t i = 0; i < list->count; i++) {
        const DioProperty *property = &list->items[i];
        assert_true(i == 0 || strcmp(property[-1].name, property->name) < 0);
        assert_true(property->text && property->type_name && isfinite(property->number));
        if (property->type == DIO_PROPERTY_CLASS) check_properties(property->members, depth + 1);
    }
}

static void check_object(const TileMap *map, const MapObject *object) {
    check_properties(object->properties, 0);
    assert_true(object->name && object->class_name && vec2_is_finite(object->position));
    assert_true(object->size.x >= 0 && object->size.y >= 0 && isfinite(object->rotation));
    assert_true((object->kind == DIO_MAP_OBJECT_TILE) == (map_tile(map, object->cell) != NULL));
    assert_true((object->kind == DIO_MAP_OBJECT_TEXT) == (object->text != NULL));
    for (uint32_t i = 0; i < object->point_count; i++)
        assert_true(vec2_is_finite(object->points[i]));
}

static void check_tile(const AssetContent *content, const TileMap *map, uint32_t index) {
    const MapTile *tile = &map->tiles[index];
    assert_true(tile->image < content->image_count && tile->tileset < map->tileset_count);
    assert_int_equal(map_tile_index(map, tile->gid | CELL_FLIP_X), index);
    const MapTileset *tileset = &map->tilesets[tile->tileset];
    assert_true(index - tileset->first_tile < tileset->tile_count);
    DioRect part = tile->source;
    const Image *image = &content->images[tile->image];
    assert_true(part.x >= 0 && part.width > 0 && part.x + part.width <= (float)image->width);
    assert_true(part.y >= 0 && part.height > 0 && part.y + part.height <= (float)image->height);
    check_properties(tile->properties, 0);
    for (uint32_t i = 0; i < tile->frame_count; i++) {
        assert_true(tile->frames[i].tile - tileset->first_tile < tileset->tile_count);
    }
    for (uint32_t i = 0; i < tile->shape_count; i++) check_object(map, &tile->shapes[i]);
}

static void check_layer(const AssetContent *content, const TileMap *map, uint32_t index) {
    const MapLayer *layer = &map->layers[index];
    check_properties(layer->properties, 0);
    assert_true(layer->parent == NO_INDEX ||
                (layer->parent < index && map->layers[layer->parent].kind == DIO_MAP_LAYER_GROUP));
    assert_true(layer->opacity >= 0 && layer->opacity <= 1);
    assert_true(layer->image == NO_INDEX || layer->image < content->image_count);
    for (uint32_t i = 0; i < layer->object_count; i++) {
        assert_int_equal(map->objects[layer->first_object + i].layer, index);
    }
    uint64_t used = 0;
    for (uint32_t i = 0; i < layer->cells.count; i++) {
        uint64_t before = used;
        const Cell *cells = layer->cells.chunks[i].cells;
        for (const Cell *cell = cells; cell < cells + CHUNK_CELLS; cell++) {
            used += *cell != 0;
            if (*cell) assert_non_null(map_tile(map, *cell));
        }
        assert_true(used > before);
    }
    assert_int_equal(layer->used_count, used);
}

const TileMap *try_request(Desk *desk, const ImportRequest *request) {
    content_destroy(desk->content);
    desk->error = (DioError){0};
    desk->content = tiled_read(request, &desk->error);
    const TileMap *map = desk->content.data;
    assert_true((map != NULL) == (desk->error.code == DIO_OK));
    if (!map) {
        assert_memory_equal(desk->error.message, request->path, strlen(request->path));
        return NULL;
    }
    check_properties(map->properties, 0);
    for (uint32_t i = 0; i < map->tile_count; i++) check_tile(&desk->content, map, i);
    for (uint32_t i = 0; i < map->layer_count; i++) check_layer(&desk->content, map, i);
    for (uint32_t i = 0; i < map->object_count; i++) check_object(map, &map->objects[i]);
    return map;
}

const TileMap *load_file(Desk *desk, const char *name) {
    const TileMap *map =
        try_request(desk, &(ImportRequest){.path = scratch_path(&desk->scratch, name)});
    assert_string_equal(desk->error.message, "");
    assert_non_null(map);
    return map;
}

const TileMap *load(Desk *desk, const char *text) {
    put(desk, "level.map", text);
    return load_file(desk, "level.map");
}

void assert_refused(Desk *desk, const char *text, DioErrorCode code, const char *words) {
    try_request(desk, &(ImportRequest){.path = put(desk, "level.map", text)});
    assert_contains(desk->error.message, words);
    assert_int_equal(desk->error.code, code);
}

const char *note_of(const Desk *desk, const char *code) {
    for (uint32_t i = 0; i < desk->content.note_count; i++) {
        if (strcmp(desk->content.notes[i].code, code) == 0) return desk->content.notes[i].message;
    }
    return "(there is no such note)";
}

void assert_no_notes(const Desk *desk) {
    if (desk->content.note_count > 0) fail_msg("%s", desk->content.notes[0].message);
}

const char *base64_of(Desk *desk, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *data = bytes;
    char *text = ARENA_NEW(&desk->scratch.arena, char, size * 2 + 8);
    size_t length = 0;
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair = data[bit / 8] << 8 | (bit / 8 + 1 < size ? data[bit / 8 + 1] : 0);
        text[length++] = digits[pair >> (10 - bit % 8) & 63];
    }
    while (length % 4) text[length++] = '=';
    return text;
}

const char *repeated(Desk *desk, const char *text, uint32_t count) {
    size_t length = strlen(text);
    char *all = ARENA_NEW(&desk->scratch.arena, char, length *count + 1);
    for (uint32_t i = 0; i < count; i++) memcpy(all + i * length, text, length + 1);
    return all;
}

void assert_rgba(DioColor color, uint32_t rgba) {
    float channels[] = {color.r, color.g, color.b, color.a};
    for (int i = 0; i < 4; i++) assert_near(channels[i] * 255, rgba >> (24 - 8 * i) & 255, 1e-3);
}
