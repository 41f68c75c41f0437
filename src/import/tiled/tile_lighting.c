// The properties of tilesets and tiles that bear on lights.
#include "asset/surface.h"
#include "import/tiled/reader.h"

typedef struct Lighting {
    const char *normal_map; // its path
    ImageUse normals;
    double shininess, green_down, casts_shadows;
} Lighting;

// `owner` says whose the properties are.
static void read_number(Element at, const char *owner, const DioProperties *properties,
                        const char *name, double most, double *value) {
    const DioProperty *property = properties_find_option(properties, name);
    if (!property) return;
    double number = property->number;
    bool is_number = property_is_number(property) || text_to_double(property->text, &number);
    if (is_number && number >= 0 && number <= most) {
        *value = number;
    } else if (most == 1) {
        (void)element_invalid(at, "the property %s of %s must be a bool", property->name, owner);
    } else {
        (void)element_invalid(at, "the property %s of %s must be a number from 0 to %g",
                              property->name, owner, most);
    }
}

// A file property has been looked for already, and has its note if it is missing.
static const char *path_of(Element at, const DioProperty *property) {
    if (property->type == DIO_PROPERTY_FILE)
        return files_exist(tiled_of(at)->request->files, property->text) ? property->text : NULL;
    const FoundFile *file = documents_find(at, property->text);
    if (file && !file->path)
        element_note(at, "image-missing", "%s. Until then there is no normal map", file->cause);
    return file ? file->path : NULL;
}

static void read_normal_map(Element at, const DioProperty *property, Lighting *lighting) {
    if (!property || !property->text[0]) return;
    const char *path = lighting->normal_map = path_of(at, property);
    lighting->normals = path ? tiled_images_use_path(at, path) : (ImageUse){.index = NO_INDEX};
}

static void read_lighting(Element at, const char *owner, const DioProperties *properties,
                          Lighting *lighting) {
    read_normal_map(at, properties_find_option(properties, "normal_map"), lighting);
    read_number(at, owner, properties, "shininess", MOST_SHININESS, &lighting->shininess);
    read_number(at, owner, properties, "green_down", 1, &lighting->green_down);
    read_number(at, owner, properties, "cast_shadows", 1, &lighting->casts_shadows);
}

static uint32_t fitting_normal_map(Element at, const char *owner, const MapTile *tile,
                                   const Lighting *lighting) {
    ImageUse normals = lighting->normals, image = tiled_images_at(tiled_of(at), tile->image);
    if (normals.index == NO_INDEX || image.is_placeholder) return NO_INDEX;
    if (normals.width == image.width && normals.height == image.height) return normals.index;
    element_report(at, DIO_ERROR_INVALID,
                   "the normal map \"%s\" is %dx%d, and the image of %s is %dx%d; make them the "
                   "same size",
                   path_file_name(lighting->normal_map), normals.width, normals.height, owner,
                   image.width, image.height);
    return NO_INDEX;
}

void tile_lighting_read(Element element) {
    Tiled *tiled = tiled_of(element);
    if (tiled->failed) return;
    const MapTileset *tileset = &tiled->tilesets.items[tiled->tilesets.count - 1];
    char whole[128], part[160];
    text_format(whole, sizeof whole, "the tileset \"%.80s\"", tileset->name);
    Lighting shared = {.normals.index = NO_INDEX, .casts_shadows = 1};
    read_lighting(element, whole, tileset->properties, &shared);
    for (uint32_t i = 0; i < tileset->tile_count && !tiled->failed; i++) {
        MapTile *tile = &tiled->tiles.items[tileset->first_tile + i];
        Lighting own = shared;
        bool stands_out = tile->properties->count > 0 || tileset->image == NO_INDEX;
        if (stands_out) {
            text_format(part, sizeof part, "tile %u of %s", tile->gid - tileset->first_gid, whole);
            read_lighting(element, part, tile->properties, &own);
        }
        tile->normal_map = fitting_normal_map(element, stands_out ? part : whole, tile, &own);
        tile->shininess = (float)own.shininess;
        tile->green_down = own.green_down != 0;
        tile->casts_shadows = own.casts_shadows != 0;
    }
}
