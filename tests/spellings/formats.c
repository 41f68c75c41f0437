#include "formats.h"

#include "asset/sheet.h"
#include "game/assets.h"
#include "game/input/recording.h"
#include "import/project/meta.h"
#include "import/project/root.h"

#include <stdio.h>

// The type is left to the engine, since a spelling must not hide what a file is.
static DioAsset load(Game *game, const char *path, DioAssetType wanted) {
    DioAssets *assets = dio_app_assets(game->app);
    DioAsset asset = dio_asset_load(assets, path, NULL, &game->error);
    if (asset.id == 0 || dio_asset_type(assets, asset) == wanted) return asset;
    error_format(&game->error, DIO_ERROR_INVALID, "%s", "it was taken for another type of file");
    return (DioAsset){0};
}

static void keep_name(Reading *reading, const char *name) {
    text_format(reading->name, sizeof reading->name, "%s", name ? name : "");
}

static const Prefab *load_prefab(Game *game, const char *path, Reading *reading) {
    DioAsset asset = load(game, path, DIO_ASSET_MODEL);
    if (asset.id == 0) return NULL;
    const Prefab *prefab =
        assets_require(dio_app_assets(game->app), asset, __func__, &game->error)->content.data;
    reading->has_image = prefab->image_count == 1 && prefab->images[0].width == IMAGE_SIDE;
    return prefab;
}

static bool read_node(Game *game, const char *path, Reading *reading) {
    const Prefab *prefab = load_prefab(game, path, reading);
    if (!prefab) return false;
    const PrefabNode *node = &prefab->nodes[prefab->node_count - 1];
    reading->one = node->parent == NO_INDEX ? 0 : node->parent;
    reading->half = node->rest.position.x;
    reading->zero = node->rest.position.y;
    keep_name(reading, node->name);
    return true;
}

static bool read_mesh(Game *game, const char *path, Reading *reading) {
    const Prefab *prefab = load_prefab(game, path, reading);
    if (!prefab) return false;
    reading->one = prefab->meshes[0].index_count / 3.0;
    reading->half = prefab->meshes[0].bounds.max.x;
    reading->zero = prefab->meshes[0].bounds.min.y;
    keep_name(reading, prefab->nodes[prefab->node_count - 1].name);
    return true;
}

static bool read_material(Game *game, const char *path, Reading *reading) {
    const Prefab *prefab = load_prefab(game, path, reading);
    if (!prefab) return false;
    const Material *material = &prefab->materials[prefab->parts[0].material];
    reading->one = material->maps[MAP_BASE_COLOR].uv_set;
    reading->half = material->base_color.a;
    reading->zero = material->metallic;
    keep_name(reading, material->name);
    return true;
}

// A block is 16 units wide, around the origin.
static bool read_block(Game *game, const char *path, Reading *reading) {
    const Prefab *prefab = load_prefab(game, path, reading);
    if (!prefab) return false;
    DioBounds bounds = prefab->meshes[0].bounds;
    reading->one = (bounds.max.y - bounds.min.y) * 16;
    reading->half = (bounds.max.x - bounds.min.x) * 16;
    return true;
}

static bool read_map(Game *game, const char *path, Reading *reading) {
    DioAssets *assets = dio_app_assets(game->app);
    DioAsset map = load(game, path, DIO_ASSET_MAP);
    if (map.id == 0) return false;
    const DioMapObjectInfo *object = dio_asset_map_object(assets, map, 0);
    const AssetContent *content = &assets_require_any(assets, map, __func__, &game->error)->content;
    reading->has_image = content->image_count == 1 && content->images[0].width == IMAGE_SIDE;
    if (object) {
        reading->one = dio_properties_number(object->properties, "one", 0);
        reading->half = object->size.x;
        reading->zero = object->size.y;
        keep_name(reading, object->name);
    } else {
        const DioMapTilesetInfo *tileset = dio_asset_map_tileset(assets, map, 0);
        reading->one = tileset->tile_width;
        reading->half = dio_properties_number(tileset->properties, "half", 0);
        keep_name(reading, tileset->name);
    }
    return true;
}

static bool read_atlas(Game *game, const char *path, Reading *reading) {
    DioAsset atlas = load(game, path, DIO_ASSET_ATLAS);
    if (atlas.id == 0) return false;
    const SheetFrame *frame =
        sheet_of(
            &assets_require_any(dio_app_assets(game->app), atlas, __func__, &game->error)->content)
            ->frames;
    reading->one = frame->cut.page_y;
    reading->half = frame->pivot.x;
    reading->zero = frame->cut.page_x;
    reading->has_image = !frame->cut.is_missing;
    keep_name(reading, frame->name);
    return true;
}

static bool read_effect(Game *game, const char *path, Reading *reading) {
    DioAssets *assets = dio_app_assets(game->app);
    DioAsset effect = load(game, path, DIO_ASSET_EFFECT);
    DioEmitterOptions emitter = dio_emitter_options();
    if (effect.id == 0 || !dio_effect_get_emitter(assets, effect, 0, &emitter, &game->error))
        return false;
    reading->one = emitter.bursts.items[0].count;
    reading->half = emitter.rate;
    reading->zero = emitter.speed.max;
    reading->has_image = dio_effect_check(assets, effect, NULL) && !strstr(game->log, "not found");
    keep_name(reading, emitter.name);
    return true;
}

static double option_of(DioSceneFile *scene, DioId item, const char *name) {
    char text[64] = "";
    double number = -1;
    dio_options_get(dio_scene_file_options(scene, item, NULL, ""), name, text, sizeof text, NULL);
    return text_to_double(text, &number) ? number : -1;
}

static bool read_scene(Game *game, const char *path, Reading *reading) {
    DioSceneFile *scene = dio_scene_file_open(dio_app_assets(game->app), path, &game->error);
    if (!scene) return false;
    DioId item = dio_scene_file_item(scene, 0)->id;
    keep_name(reading, dio_scene_file_item(scene, 0)->name);
    reading->one = option_of(scene, item, "visibility_layer");
    reading->half = option_of(scene, item, "opacity");
    dio_scene_file_destroy(scene);
    return true;
}

static bool read_meta(Game *game, const char *path, Reading *reading) {
    Meta meta;
    if (!meta_read(path, &game->scratch.arena, &meta, NULL, &game->error)) return false;
    reading->one = meta.things[1].parent == 0;
    reading->half = meta.settings.scale;
    keep_name(reading, meta.things[1].name);
    return true;
}

static bool read_project(Game *game, const char *path, Reading *reading) {
    Arena *arena = &game->scratch.arena;
    const char *folder = arena_copy_text(arena, path, (size_t)(strrchr(path, '/') - path));
    ProjectRoot root;
    if (!project_root_read(folder, arena, &root, NULL, &game->error)) return false;
    reading->one = root.units == DIO_UNITS_PIXELS;
    return true;
}

// A damaged save is logged, and the game goes on with its defaults.
static bool read_save(Game *game, const char *path, Reading *reading) {
    game_restart(game);
    Bytes text = {0};
    assert_true(file_read(path, &game->scratch.arena, &text, &game->error));
    remove(scratch_path(&game->scratch, BACKUP));
    scratch_write(&game->scratch, SAVE, text.data, text.size);
    reading->one = (double)game_integer(game, "one");
    assert_true(dio_save_register_number(game->app, "half", -1, NULL) &&
                dio_save_register_string(game->app, "name", "", NULL));
    reading->half = dio_save_get_number(game->app, "half", NULL);
    reading->zero = (double)game_integer(game, "zero");
    keep_name(reading, dio_save_get_string(game->app, "name", NULL));
    return reading->one != -1 || error_set(&game->error, DIO_ERROR_INVALID, "%s", game->log);
}

static bool read_recording(Game *game, const char *path, Reading *reading) {
    Recording recording = {0};
    bool is_read = recording_read(&recording, path, &game->error);
    if (is_read) {
        reading->one = recording.entries.items[1].steps;
        reading->half = recording.entries.items[1].seconds;
        keep_name(reading, recording.entries.items[0].event.text);
    }
    recording_release(&recording);
    return is_read;
}

static bool read_shader(Game *game, const char *path, Reading *reading) {
    DioMaterial material = dio_material_load(game->app, path, NULL, &game->error);
    if (material.id == 0) return false;
    reading->one = dio_material_set_float(game->app, material, "glow", 1, NULL);
    dio_material_destroy(game->app, material);
    return true;
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define XML "<?xml version='1.0' encoding='UTF-8'?>\n"
#define TMX(inside)                                                                                \
    XML "<map orientation='orthogonal' width='2' height='2' tilewidth='1' "                        \
        "tileheight='1'>\n" inside "</map>\n"
#define TMJ(members)                                                                               \
    "{\n'orientation':'orthogonal','width':2,'height':2,'tilewidth':1,'tileheight':1,\n" members   \
    "}\n"
#define XML_OBJECT                                                                                 \
    "$C<object id='1' name='$N' width='$H' height='$0'>\n<properties>\n"                           \
    "<property name='one' type='int' value='$1'/>\n</properties>\n</object>\n"
#define JSON_OBJECT                                                                                \
    "{$C'id':1,'name':'$N',$K'width':$H,'height':$0,\n"                                            \
    "'properties':[{'name':'one','type':'int','value':$1}]$,}"
#define JSON_TILES "'tileheight':1,'image':'$P','imagewidth':3,'imageheight':3"
#define USES_TILESET(file) TMX("<tileset firstgid='1' source='" file "'/>\n")
#define USES_TEMPLATE(file)                                                                        \
    TMX("<objectgroup>\n<object id='1' template='" file "'/>\n</objectgroup>\n")
#define ID(digit) "'id':'00000000-0000-4000-8000-00000000000" digit "'"

const Format formats[] = {
    {"nodes.gltf", SYNTAX_JSON, NULL,
     "{$C'asset':{'version':'2.0'},\n'scenes':[{'nodes':[0]}],\n'nodes':[{'children':[$1]},\n"
     "{'children':[2]},{'name':'$N','translation':[$H,$0,0]$,}]}\n",
     .read = read_node},
    {"material.gltf", SYNTAX_JSON, "metallicFactor",
     "{$C'asset':{'version':'2.0'},\n'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],\n"
     "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':1},"
     "'material':0}]}],\n'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':"
     "'VEC3'},{'bufferView':0,'componentType':5126,'count':3,'type':'VEC2'}],\n'bufferViews':["
     "{'buffer':0,'byteLength':36}],\n'buffers':[{'byteLength':36,'uri':'data:;base64,"
     "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],\n'images':[{'uri':'$P'}],"
     "'textures':[{'source':0}],\n'materials':[{'name':'$N','pbrMetallicRoughness':{"
     "'baseColorFactor':[1,1,1,$H],$K'metallicFactor':$0,'baseColorTexture':{'index':0,"
     "'texCoord':$1}}$,}]}\n",
     .read = read_material},
    {"a.obj", SYNTAX_OBJ, NULL, "$Co $N\nv 0 $0 0\nv $H 1 0\nv 0 2 0\nf $1 2 3\n",
     .read = read_mesh},
    {"a.mtl", SYNTAX_OBJ, NULL, "$Cnewmtl $N\nPm $0\nd $H\nmap_Kd $P\n", read_material, "a.obj",
     "mtllib a.mtl\nusemtl $N\n" TRIANGLE "vt 0 0\nf 1/1 2/1 3/1\n"},
    {"block.json", SYNTAX_JSON, NULL,
     "{$C'textures':{'a':'$P'},\n'elements':[{'from':[0,0,0],'to':[$H,$1,4],\n"
     "'faces':{'south':{'texture':'#a'}}$,}]}\n",
     .read = read_block},
    {"a.tmx", SYNTAX_XML, NULL,
     TMX("<tileset firstgid='$1' tilewidth='1' tileheight='1'>\n<image source='$P'/>\n</tileset>\n"
         "<layer width='2' height='2'>\n<data encoding='csv'>\n1,2,\n3,4\n</data>\n</layer>\n"
         "<objectgroup>\n" XML_OBJECT "</objectgroup>\n"),
     .read = read_map},
    {"a.tsx", SYNTAX_XML, NULL,
     XML "$C<tileset name='$N' tilewidth='$1' tileheight='1'>\n<image source='$P'/>\n<properties>\n"
         "<property name='half' type='float' value='$H'/>\n</properties>\n</tileset>\n",
     read_map, "a.tmx", USES_TILESET("a.tsx")},
    {"a.tx", SYNTAX_XML, NULL, XML "<template>\n" XML_OBJECT "</template>\n", read_map, "a.tmx",
     USES_TEMPLATE("a.tx")},
    {"map.json", SYNTAX_JSON, "width",
     TMJ("'tilesets':[{'firstgid':$1,'tilewidth':1," JSON_TILES "}],\n'layers':[{'type':"
         "'tilelayer','width':2,'height':2,'data':[$1,2,3,4]},\n"
         "{'type':'objectgroup','objects':[" JSON_OBJECT "]}]"),
     .read = read_map},
    {"a.tsj", SYNTAX_JSON, "value",
     "{$C'type':'tileset','name':'$N','tilewidth':$1,\n" JSON_TILES
     ",\n'properties':[{'name':'half','type':'float',$K'value':$H}]$,}\n",
     read_map, "a.tmx", USES_TILESET("a.tsj")},
    {"a.tj", SYNTAX_JSON, "width", "{'type':'template',\n'object':" JSON_OBJECT "}\n", read_map,
     "a.tmx", USES_TEMPLATE("a.tj")},
    {"texture_packer.json", SYNTAX_JSON, "x",
     "{$C'frames':{\n'$N':{'frame':{'x':$0,'y':$1,'w':2,'h':2},'pivot':{$K'x':$H,'y':0}$,}},\n"
     "'meta':{'image':'$P'}}\n",
     .read = read_atlas},
    {"aseprite.json", SYNTAX_JSON, "x",
     "{$C'frames':[\n{'filename':'$N','frame':{'x':$0,'y':$1,'w':2,'h':2},'duration':100,\n"
     "'pivot':{$K'x':$H,'y':0}$,}],\n'meta':{'app':'https://www.aseprite.org/','image':'$P',\n"
     "'frameTags':[{'name':'idle','from':$0,'to':$0,'direction':'forward'}]}}\n",
     .read = read_atlas},
    {"a.diomat", SYNTAX_JSON, "opacity",
     "{$C'version':$1,\n'name':'$N',$K'opacity':$H,'metallic':$0,\n"
     "'maps':{'color':{'image':'$P','uv_set':$1}}$,}\n",
     .read = read_material},
    {"a.dioprefab", SYNTAX_JSON, NULL,
     "{$C'format':'dioprefab','version':$1,\n'nodes':[{},{'parent':$0},\n"
     "{'name':'$N','parent':$1,'position':[$H,$0,0]$,}]}\n",
     .read = read_node},
    {"a.diofx", SYNTAX_JSON, "rate",
     "{$C'version':$1,\n'emitters':[{'name':'$N',$K'rate':$H,'speed':$0,'image':'$P',\n"
     "'bursts':[{'count':$1}]$,}]}\n",
     .read = read_effect},
    {"a.dioscene", SYNTAX_JSON, "opacity",
     "{$C'version':$1,\n'items':[\n{'name':'$N','visibility_layer':$1,$K'opacity':$H$,}]}\n",
     .read = read_scene},
    {"a.glb.meta", SYNTAX_JSON, "scale",
     "{$C'version':$1,\n'settings':{$K'scale':$H$,},\n"
     "'nodes':[{" ID("1") "},{" ID("2") ",'depth':$1,'name':'$N'}]}\n",
     read_meta, "a.glb", ""},
    {"diorama.json", SYNTAX_JSON, NULL, "{$C'version':$1,\n'units':'pixels'$,}\n",
     .read = read_project},
    {"save.json", SYNTAX_JSON, "half",
     "{$C'version':$1,\n'values':{\n$K'half':$H,'name':'$N','one':$1,'zero':$0$,}}\n",
     .read = read_save},
    {"recording.json", SYNTAX_JSON, "seconds",
     "{$C'format':'diorama-input','version':$1,\n'entries':[{'type':'text','text':'$N'},\n"
     "{'steps':$1,$K'seconds':$H$,}]}\n",
     .read = read_recording},
    {"a.glsl", SYNTAX_GLSL, NULL,
     "$C#define SUM(a, b) \\\n    (a + b)\n// by $N\nuniform float glow;\n"
     "void surface(inout Surface s) {\n    s.emissive = vec3(SUM(glow, 0.5));\n}\n",
     .read = read_shader},
    {0},
};
