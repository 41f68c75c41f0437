#include "targets.h"

#include "game/loading/asset_types.h"
#include "uses.h"

#include <string.h>
#include <sys/stat.h>

static bool load_asset(Site *site, const Reader *reader, DioError *error) {
    DioLoadOptions options = dio_load_options();
    options.type = reader->type;
    site->asset = dio_asset_load(site->assets, reader->entry, &options, error);
    return site->asset.id != 0;
}

// A load without a type looks into a .json file to see which it is.
static void guess_type(Site *site, const Reader *reader) {
    (void)site;
    for (int type = 0; type < ASSET_TYPE_COUNT; type++) {
        asset_type_knows_json((DioAssetType)type, &(ImportRequest){.path = reader->file});
    }
}

#define THROUGH(entry, file, type, use) file, entry, DIO_ASSET_##type, load_asset, use, guess_type
#define ALONE(file, type, use) THROUGH(file, file, type, use)
#define IN_PROJECT(file)                                                                           \
    "project/" file, "project", DIO_ASSET_AUTO, load_project, use_project, tidy_project
#define OWN(file, load, use, tidy) file, file, DIO_ASSET_AUTO, load, use, tidy

// A file that only another can bring in takes the place of a seed.
const Reader readers[] = {
    {"gltf", NULL, ".glb .gltf ", ALONE("input.glb", MODEL, use_source)},
    {"obj", "newmtl", ".mtl ", THROUGH("hut.obj", "hut.mtl", MODEL, use_source)},
    {"obj", NULL, ".obj ", ALONE("input.obj", MODEL, use_source)},
    {"blocks", "\"animation\"", ".mcmeta ",
     THROUGH("lamp.block.json", "strip.png.mcmeta", MODEL, use_source)},
    {"blocks", NULL, ".block.json ", ALONE("input.json", MODEL, use_source)},
    {"tmx", "<map", ".tmx ", ALONE("input.tmx", MAP, use_map)},
    {"tmx", "<template", ".tx ", THROUGH("cave.tmx", "chest.tx", MAP, use_map)},
    {"tmx", NULL, ".tsx ", THROUGH("cave.tmx", "rock.tsx", MAP, use_map)},
    {"tmj", "\"layers\"", ".tmj ", ALONE("input.json", MAP, use_map)},
    {"tmj", "\"propertyTypes\"", ".tiled-project ",
     THROUGH("field.tmj", "game.tiled-project", MAP, use_map)},
    {"tmj", "\"template\"", ".tj ", THROUGH("field.tmj", "sign.tj", MAP, use_map)},
    {"tmj", NULL, ".tsj ", THROUGH("field.tmj", "grass.tsj", MAP, use_map)},
    {"atlas", NULL, ".atlas.json ", ALONE("input.json", ATLAS, use_atlas)},
    {"mesh", NULL, ".diomesh ", ALONE("sample_Body_0.diomesh", MODEL, use_product)},
    {"clip", NULL, ".dioclip ", ALONE("sample_Step.dioclip", MODEL, use_clip)},
    {"material", "void ", ".glsl ", OWN("input.glsl", load_shader, NULL, NULL)},
    {"material", NULL, ".diomat ", ALONE("sample_m0.diomat", MODEL, use_material)},
    {"prefab", NULL, ".dioprefab ", ALONE("input.dioprefab", MODEL, use_model)},
    {"effect", NULL, ".diofx ", ALONE("input.diofx", EFFECT, use_effect)},
    {"scene", NULL, ".dioscene ", ALONE("input.dioscene", SCENE, use_scene)},
    {"meta", "\"units\"", "diorama.json ", IN_PROJECT("diorama.json")},
    {"meta", "\"inputs\"", ".record.json ", IN_PROJECT(".diorama/RECORD")},
    {"meta", NULL, ".meta ", IN_PROJECT("steps.obj.meta")},
    {"pack", NULL, ".diopack ", OWN("input.diopack", load_pack, use_pack, NULL)},
    {"save", "diorama-input", ".input.json ",
     OWN("input.json", load_recording, use_recording, NULL)},
    {"save", NULL, ".save.json ", OWN("saves/save.json", load_save, use_save, tidy_save)},
    {0},
};

const Reader *reader_for(const char *target, Bytes input) {
    for (const Reader *reader = readers; reader->target; reader++) {
        if (strcmp(reader->target, target) != 0) continue;
        const char *marker = reader->marker;
        if (!marker || memmem(input.data, input.size, marker, strlen(marker))) return reader;
    }
    return NULL;
}

static bool takes_seed(const Reader *reader, const char *name) {
    size_t name_length = strlen(name);
    for (const char *ending = reader->endings; *ending;) {
        size_t length = strcspn(ending, " ");
        if (length <= name_length && memcmp(name + name_length - length, ending, length) == 0) {
            return true;
        }
        ending += length + 1;
    }
    return false;
}

const Reader *reader_of_seed(const Seed *seed) {
    for (const Reader *reader = readers; reader->target; reader++) {
        if (takes_seed(reader, seed->name)) return reader;
    }
    return NULL;
}

static void make_folders_above(const char *path) {
    char folder[64];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        text_format(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
}

bool try_to_load(Site *site, const Reader *reader, Bytes input, DioError *error) {
    site->input = input;
    make_folders_above(reader->file);
    write_file(reader->file, input);
    *error = (DioError){0};
    if (reader->load(site, reader, error)) return true;
    require(error->code != DIO_OK && error->message[0], "a refusal says why");
    if (site->is_starved) return false;
    // The limits are set so low that nothing within them can use up the memory.
    require(error->code != DIO_ERROR_MEMORY, error->message);
    require(strstr(error->message, reader->entry), error->message);
    return false;
}

void try_to_use(Site *site, const Reader *reader, bool loaded) {
    if (loaded && reader->use) {
        reader->use(site, reader);
        site_clear(site);
    }
    if (reader->tidy) reader->tidy(site, reader);
    for (const Seed *seed = site->seeds; seed < site->seeds + site->seed_count; seed++) {
        if (strcmp(seed->name, reader->file) == 0) write_file(seed->name, seed->bytes);
    }
}

bool try_input(Site *site, const Reader *reader, Bytes input) {
    DioError error;
    bool loaded = try_to_load(site, reader, input, &error);
    try_to_use(site, reader, loaded);
    return loaded;
}
