#include "import/wrong_file.h"

#include "core/array.h"
#include "core/error.h"

#include <string.h>

enum { OPENING_LENGTH = 512 };

#define EXPORT "export it as glTF 2.0 (in Blender: File > Export > glTF 2.0)"
#define DOWNLOAD "download the raw file, not the page that shows it"
#define UNPACK "unpack it and open the model inside"
#define SAVE_AS_UTF_8 "save it as UTF-8"
#define LOAD_A_MAP "load a map that uses it"
#define NAME_A_MODEL "name a .glb, .gltf or .obj file"

typedef enum Place { AT_START, IN_OPENING } Place;

typedef struct Sign {
    Place place;
    const char *text; // in lower case
    const char *what, *way_out;
} Sign;

static const Sign signs[] = {
    {AT_START, "version https://git-lfs", "a Git LFS pointer, not the model itself",
     "run `git lfs pull`"},
    {AT_START, "kaydara fbx", "an FBX file", EXPORT},
    {AT_START, "blender", "a Blender file", EXPORT},
    {AT_START, "pxr-usdc", "a USD file", EXPORT},
    {AT_START, "#usda", "a USD file", EXPORT},
    {AT_START, "ply", "a PLY file", EXPORT},
    {AT_START, "solid", "an STL file", EXPORT},
    {AT_START, "draco", "a bare Draco mesh", EXPORT},
    {AT_START, "pk\x03\x04", "a zip archive", UNPACK},
    {AT_START, "7z\xBC\xAF", "a 7-Zip archive", UNPACK},
    {AT_START, "rar!", "a RAR archive", UNPACK},
    {AT_START, "\x1F\x8B", "compressed with gzip", UNPACK},
    {AT_START, "\x28\xB5\x2F\xFD", "compressed with Zstandard, as Blender's own files are", EXPORT},
    {AT_START, "\xFF\xFE", "text in UTF-16", SAVE_AS_UTF_8},
    {AT_START, "\xFE\xFF", "text in UTF-16", SAVE_AS_UTF_8},
    {AT_START, "\x89png", "a PNG image, not a model", NAME_A_MODEL},
    {AT_START, "\xFF\xD8\xFF", "a JPEG image, not a model", NAME_A_MODEL},
    {IN_OPENING, "<!doctype html", "a web page (HTML)", DOWNLOAD},
    {IN_OPENING, "<html", "a web page (HTML)", DOWNLOAD},
    {IN_OPENING, "<head", "a web page (HTML)", DOWNLOAD},
    {IN_OPENING, "<map ", "a Tiled map, not a model", "end its name in .tmx, or load it as a map"},
    {IN_OPENING, "<template>", "a Tiled template", LOAD_A_MAP},
    {IN_OPENING, "<tileset ", "a Tiled tileset", LOAD_A_MAP},
    {IN_OPENING, "<collada", "a COLLADA file", EXPORT},
    {IN_OPENING, "; fbx", "an FBX file", EXPORT},
    {IN_OPENING, "fbxheaderextension", "an FBX file", EXPORT},
    {AT_START, "<", "XML or a web page", DOWNLOAD},
    {IN_OPENING, "newmtl ", "an MTL material library, not a model",
     "name the OBJ file that uses it"},
};

// The first bytes after any byte-order mark and blank space, as a string in lower case.
static void copy_opening(Bytes content, char opening[OPENING_LENGTH + 1]) {
    size_t at = content.size >= 3 && memcmp(content.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (at < content.size && content.data[at] && strchr(" \t\r\n", content.data[at])) at++;
    size_t length = 0;
    for (; length < OPENING_LENGTH && at < content.size; at++) {
        opening[length++] = text_lower((char)(content.data[at] ? content.data[at] : '?'));
    }
    opening[length] = '\0';
}

void wrong_file_explain(Bytes content, DioError *error) {
    char opening[OPENING_LENGTH + 1];
    copy_opening(content, opening);
    if (opening[0] == '\0') {
        error_format(error, DIO_ERROR_INVALID, "%s",
                     "byte 0: the file is empty; export or download it again");
        return;
    }
    for (const Sign *sign = signs; sign < signs + COUNT_OF(signs); sign++) {
        const char *found = strstr(opening, sign->text);
        if (!found || (sign->place == AT_START && found != opening)) continue;
        error_format(error, DIO_ERROR_UNSUPPORTED, "byte 0: it is %s; %s", sign->what,
                     sign->way_out);
        return;
    }
    error_format(error, DIO_ERROR_UNSUPPORTED, "%s",
                 "byte 0: it is not glTF, which starts with \"glTF\" or \"{\", nor OBJ, which has "
                 "lines such as \"v 0 0 0\"; " EXPORT);
}
