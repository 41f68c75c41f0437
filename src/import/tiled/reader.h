// The state of one map's load, and the steps that it goes through.
//
// Once the load has failed, steps may do nothing and return anything that is safe to use.
#ifndef DIORAMA_IMPORT_TILED_READER_H
#define DIORAMA_IMPORT_TILED_READER_H

#include "asset/tile_map.h"
#include "core/path.h"
#include "import/budget.h"
#include "import/tiled/element.h"

typedef struct PendingImage PendingImage;

struct Tiled {
    const ImportRequest *request;
    DioError *error;
    bool failed;
    TileMap *map;
    Arena *keep; // the map's
    Arena scratch;
    Notes notes;
    Budget budget;
    uint64_t cell_count; // in all the blocks so far

    KeyTable keys, known; // see tiled_known
    ARRAY(void *) known_values;
    ARRAY(Document *) documents;
    ARRAY(PendingImage *) images;
    uint32_t placeholder; // an index into the images, or NO_INDEX until one is needed
    bool has_read_project;
    uint32_t class_depth;

    ARRAY(MapTileset) tilesets;
    ARRAY(MapTile) tiles;
    ARRAY(const DioProperties *) tile_properties; // of each tile, without its class's
    uint32_t own_tile_count;                      // the rest are from the tilesets of templates
    uint32_t gapless_gids;                        // each from 1 to this names a tile
    ARRAY(MapLayer) layers;
    ARRAY(MapObject) objects;

    // Used again by every block of cells, and every list of properties.
    ARRAY(uint8_t) packed;
    Arena block_arena;
    Cell *block;
    uint64_t block_capacity;
    ARRAY(char) json;
    ARRAY(Property) flat;
    struct libdeflate_decompressor *inflater;
    struct ZSTD_DCtx_s *zstd;
};

// reader.c. Each of these fails the load if it gives false or NULL.

bool tiled_check_memory(Tiled *tiled, bool has_it);
bool tiled_spend(Element at, uint64_t count, uint64_t size);
void *tiled_alloc(Element at, Arena *arena, uint64_t count, size_t size); // zeroed

// Call it before adding a layer or an object, each of which becomes a node.
bool tiled_count_node(Element at);

#define TILED_KEEP(at, Type, count)                                                                \
    ((Type *)tiled_alloc(at, tiled_of(at)->keep, count, sizeof(Type)))
#define TILED_SCRATCH(at, Type, count)                                                             \
    ((Type *)tiled_alloc(at, &tiled_of(at)->scratch, count, sizeof(Type)))

// A copy for the map to keep; "" on failure.
const char *tiled_keep_text(Element at, const char *text);

// Tiled 1.9 wrote "class" for what its other versions call "type". It is a copy for the map.
const char *tiled_class_of(Element element);

// What a load works out once and looks up again.
typedef enum Known {
    KNOWN_PATH,
    KNOWN_DOCUMENT,
    KNOWN_IMAGE,
    KNOWN_TILESET,
    KNOWN_TEMPLATE,
    KNOWN_CLASS,
    KNOWN_PROPERTIES,
} Known;

// Where the value for a kind, a number and some bytes is kept, until the next call. It starts NULL.
void **tiled_known(Tiled *tiled, Known kind, uint64_t number, const void *key, size_t size);

// documents.c

// The file that a text refers to, from the document that holds `at`.
typedef struct FoundFile {
    const char *path;     // NULL if it was not found
    const char *identity; // the same for every path to it
    const char *cause;    // of its not being found
    DioErrorCode code;
} FoundFile;

// NULL if the load has failed.
const FoundFile *documents_find(Element at, const char *reference);

// Each gives the root element, which is absent on failure. A file is read only once.
Element documents_open_map(Tiled *tiled);
Element documents_open(Element reference, DocumentKind kind);
Element documents_open_project(Tiled *tiled, const char *path);
void documents_release(Tiled *tiled);

// images.c

typedef struct ImageUse {
    uint32_t index; // NO_INDEX if none is named, or on failure
    bool is_placeholder;
    int32_t width, height;               // of the image at `index`
    int32_t stated_width, stated_height; // as the file has them; 0 if it does not
} ImageUse;

// The image of a tileset, tile or layer. It is measured now and decoded by tiled_images_finish.
ImageUse tiled_images_use(Element owner);
ImageUse tiled_images_placeholder(Element at);
ImageUse tiled_images_use_path(Element at, const char *path); // with no placeholder
ImageUse tiled_images_at(const Tiled *tiled, uint32_t index);
const Image *tiled_images_finish(Element map);

// Gives the size of what it wrote, which is at most 3/4 of the text's length; or -1.
int64_t base64_decode(const char *text, uint8_t *out);

// properties.c, classes.c and inheritance.c

typedef enum ClassUse {
    USE_PROPERTY,
    USE_MAP,
    USE_LAYER,
    USE_OBJECT,
    USE_TILE,
    USE_TILESET,
    USE_COUNT,
} ClassUse;

// The properties as the file gives them: without any class's defaults, and without extras.
const DioProperties *properties_read(Element owner);
const DioProperties *properties_read_list(Element parent, const char *tag, const char *key);
const DioProperties *properties_read_old(Element values, Element types); // JSON before Tiled 1.2

// A class's members with their defaults; NULL if the project has no such class.
const DioProperties *classes_find(Element at, const char *name, ClassUse use);

// `over` replaces what `under` has, member by member within a class. A value of a class that
// `under` lacks is laid over the class's defaults.
const DioProperties *properties_merge(Element at, const DioProperties *under,
                                      const DioProperties *over);

void properties_refuse_depth(Element at);

typedef struct Inheritance {
    const DioProperties *tile, *from_template, *own; // any may be NULL
} Inheritance;

// The list that the map keeps.
const DioProperties *properties_inherit(Element at, const char *class_name, ClassUse use,
                                        Inheritance sources);

// tilesets.c, tiles.c and tile_lighting.c

void tilesets_read(Element map);

// The index of the tileset that a template names, which is added if the map does not have it.
uint32_t tilesets_of_template(Element reference);

// Adds the tiles of the last tileset, those with gids below `end_gid`. False if it has others.
bool tiles_read(Element tileset, uint32_t end_gid);

// Gives the tiles of the last tileset what their properties say of lights.
void tile_lighting_read(Element element);

// layers.c, layer_cells.c and cell_data.c

void layers_read(Element map);
void layer_cells_read(Element element, MapLayer *layer);

typedef enum CellEncoding { CELLS_NUMBERS, CELLS_BASE64, CELLS_DEFLATE, CELLS_ZSTD } CellEncoding;

CellEncoding cell_data_encoding(Element holder);

// Exactly `count` cells, which last until the next call; NULL on failure.
Cell *cell_data_decode(Element data, CellEncoding encoding, uint64_t count);
void cell_data_release(Tiled *tiled);

// solid_notes.c and reference_notes.c. These look over the finished map.

void solid_notes_add(Element root);
void reference_notes_add(Tiled *tiled);

// objects.c and object_forms.c

// Appends to the map's objects.
void objects_read_layer(Element group, uint32_t layer);
void objects_read_shapes(Element group, MapTile *tile);

// A template, or an object that is being read.
typedef struct ObjectDraft {
    MapObject object;
    const DioProperties *properties; // the template's; NULL without one
    bool is_capsule;
} ObjectDraft;

// The kind, and the points or text, if the element gives any.
void object_read_form(Element element, ObjectDraft *draft);
void object_outline_capsule(Element at, MapObject *object);

#endif
