#include "import/project/kinds.h"

#include "core/path_parts.h"
#include "import/atlas/atlas.h"
#include "import/blocks/blocks.h"
#include "import/tiled/tiled.h"

#include <string.h>

const char *const source_endings[] = {".glb", ".gltf", ".obj", ".json"};

static const struct {
    int kind;
    const char *endings;
} kinds[] = {
    {DIO_ENTRY_SOURCE, ".glb.gltf.obj."},   {DIO_ENTRY_PREFAB, ".dioprefab."},
    {DIO_ENTRY_MESH, ".diomesh."},          {DIO_ENTRY_MATERIAL, ".diomat."},
    {DIO_ENTRY_CLIP, ".dioclip."},          {DIO_ENTRY_IMAGE, ".png.jpg.jpeg.webp."},
    {DIO_ENTRY_MAP, ".tmx.tmj."},           {DIO_ENTRY_SOUND, ".wav.ogg.oga.opus.flac.mp3."},
    {DIO_ENTRY_FONT, ".ttf.otf.ttc.woff."}, {DIO_ENTRY_SCENE, ".dioscene."},
    {DIO_ENTRY_EFFECT, ".diofx."},          {ENTRY_JSON, ".json."},
};

int entry_kind_of_name(const char *path) {
    const char *given = path_ending(path);
    char ending[16];
    size_t length = strlen(given);
    if (length == 0 || length + 2 > sizeof ending) return ENTRY_NONE;
    if (strcmp(path_last_name(path), "diorama.json") == 0) return ENTRY_NONE;
    for (size_t i = 0; i < length; i++) ending[i] = text_lower(given[i]);
    memcpy(ending + length, ".", 2);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strstr(kinds[i].endings, ending)) return kinds[i].kind;
    }
    return ENTRY_NONE;
}

int entry_kind_of_json(Bytes content) {
    if (blocks_is_model(content)) return DIO_ENTRY_SOURCE;
    if (atlas_recognises(content)) return DIO_ENTRY_ATLAS;
    return tiled_recognises(content) ? DIO_ENTRY_MAP : ENTRY_NONE;
}

bool entry_holds_own_id(int kind) {
    return kind == DIO_ENTRY_PREFAB || kind == DIO_ENTRY_MESH || kind == DIO_ENTRY_MATERIAL ||
           kind == DIO_ENTRY_CLIP || kind == DIO_ENTRY_SCENE || kind == DIO_ENTRY_EFFECT;
}
