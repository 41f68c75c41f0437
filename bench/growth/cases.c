#include "cases.h"

// A triangle, and the times 0 and 1.
#define GLTF                                                                                       \
    "{'asset':{'version':'2.0'},'buffers':[{'byteLength':36,'uri':'data:application/octet-stream;" \
    "base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA'}],"                                  \
    "'bufferViews':[{'buffer':0,'byteLength':36}],'accessors':["                                   \
    "{'bufferView':0,'type':'VEC3','componentType':5126,'count':3},"                               \
    "{'bufferView':0,'byteOffset':8,'type':'SCALAR','componentType':5126,'count':2},"              \
    "{'bufferView':0,'type':'VEC3','componentType':5126,'count':2}],"
#define SAMPLER "'samplers':[{'input':1,'output':2}]"
#define CHANNEL(node) "{'sampler':0,'target':{'node':" node ",'path':'translation'}}"

#define SIBLINGS                                                                                   \
    {                                                                                              \
        {GLTF "'nodes':[", "{'name':'Leg'},"}, { .once = "{}]}" }                                  \
    }
#define CHAIN                                                                                      \
    {                                                                                              \
        {GLTF "'nodes':[", "{'name':'Leg','children':[@]},"}, { .once = "{}]}" }                   \
    }
#define MESHES                                                                                     \
    {                                                                                              \
        {GLTF "'nodes':[", "{'mesh':#},"},                                                         \
            {"{}],'materials':[", "{'name':'M','emissiveFactor':[0.#,0,0]},"},                     \
            {"{}],'meshes':[",                                                                     \
             "{'name':'M','primitives':[{'attributes':{'POSITION':0},'material':#}]},"},           \
        {                                                                                          \
            .once = "{'primitives':[]}]}"                                                          \
        }                                                                                          \
    }
#define CLIPS                                                                                      \
    {                                                                                              \
        {GLTF "'nodes':[", "{'name':'N#'},"},                                                      \
            {"{}],'animations':[", "{'name':'Run'," SAMPLER ",'channels':[" CHANNEL("#") "]},"}, { \
            .once = "{" SAMPLER ",'channels':[" CHANNEL("0") "]}]}"                                \
        }                                                                                          \
    }
#define CHANNELS                                                                                   \
    {                                                                                              \
        {GLTF "'nodes':[", "{'name':'Leg'},"},                                                     \
            {"{}],'animations':[{" SAMPLER ",'channels':[", CHANNEL("@") ","}, {                   \
            .once = CHANNEL("0") "]}]}"                                                            \
        }                                                                                          \
    }

#define TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"
#define LIGHT "'extensions':{'KHR_lights_punctual':{'light':0}}"
// Every link shows a mesh and a light, is a joint, and is driven.
#define BUSY_CHAIN                                                                                 \
    {                                                                                              \
        {GLTF "'nodes':[", "{'name':'Leg','mesh':0," LIGHT ",'children':[@]},"},                   \
            {"{'mesh':0,'skin':0}],'skins':[{'joints':[0", ",@"},                                  \
            {"]}],'animations':[{" SAMPLER ",'channels':[", CHANNEL("@") ","}, {                   \
            .once = CHANNEL(                                                                       \
                "0") "]}]," TRIANGLE                                                               \
                     ",'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}}}"        \
        }                                                                                          \
    }
#define SKINS                                                                                      \
    {                                                                                              \
        {GLTF "'nodes':[", "{'mesh':0,'skin':#,'children':[@]},"},                                 \
            {"{}],'skins':[", "{'joints':[#,@]},"}, {                                              \
            .once = "{'joints':[0]}]," TRIANGLE "}"                                                \
        }                                                                                          \
    }

#define TMX "<map orientation='orthogonal' width='8' height='8' tilewidth='8' tileheight='8'>"
#define TILESET(gid)                                                                               \
    "<tileset firstgid='" gid "' name='T' tilewidth='8' tileheight='8'><image source='dot.png'/>"
#define ROW "1,1,1,1,1,1,1,1"
#define FRAME "{'frame':{'x':0,'y':0,'w':1,'h':1}}"
#define FACES "'faces':{'up':{'texture':'t'},'north':{'texture':'t'}}"

const GrowthCase growth_cases[] = {
    {"gltf-siblings", 10000, USE_LOAD, "a.gltf", .parts = SIBLINGS},
    {"gltf-chain", 10000, USE_LOAD, "a.gltf", .parts = CHAIN},
    {"gltf-meshes", 1000, USE_LOAD, "a.gltf", .parts = MESHES},
    {"gltf-clips", 1000, USE_LOAD, "a.gltf", .parts = CLIPS},
    {"gltf-channels", 5000, USE_LOAD, "a.gltf", .parts = CHANNELS},
    {"gltf-busy-chain", 2000, USE_LOAD, "a.gltf", .parts = BUSY_CHAIN},
    {"gltf-skins", 1000, USE_LOAD, "a.gltf", .parts = SKINS},
    {"gltf-morphs", 1000, USE_LOAD, "a.gltf",
     .parts = {{GLTF "'nodes':[{'mesh':0}],'meshes':[{'extras':{'targetNames':[", "'Smile',"},
               {"'Z']},'primitives':[{'attributes':{'POSITION':0},'targets':[", "{'POSITION':0},"},
               {.once = "{'POSITION':0}]}]}]}"}}},
    {"gltf-extras", 10000, USE_LOAD, "a.gltf",
     .parts = {{GLTF "'nodes':[{'extras':{", "'k#':#,"}, {.once = "'z':0}}]}"}}},
    {"gltf-images", 300, USE_LOAD, "a.gltf",
     .parts = {{GLTF "'images':[", "{'uri':'dot.png'},"},
               {"{}],'textures':[", "{'source':#},"},
               {"{}],'materials':[", "{'emissiveTexture':{'index':#}},"},
               {.once = "{}]}"}}},
    {"cooked-siblings", 10000, USE_COOKED, "a.gltf", .parts = SIBLINGS},
    {"cooked-chain", 10000, USE_COOKED, "a.gltf", .parts = CHAIN},
    {"cooked-meshes", 500, USE_COOKED, "a.gltf", .parts = MESHES},
    {"cooked-clips", 500, USE_COOKED, "a.gltf", .parts = CLIPS},
    {"cooked-channels", 5000, USE_COOKED, "a.gltf", .parts = CHANNELS},
    {"cooked-busy-chain", 2000, USE_COOKED, "a.gltf", .parts = BUSY_CHAIN},
    {"cooked-fan", 10000, USE_COOKED, "a.obj",
     .parts = {{"s 1\nv 0 0 0\nv -1 1 0\n", "v # 1 0\nf 1 -1 -2\n"}}},
    {"obj-faces", 20000, USE_LOAD, "a.obj",
     .parts = {{"v 0 0 0\n", "v # 1 0\nv # 0 1\nf 1 -1 -2\n"}}},
    {"obj-materials", 1000, USE_LOAD, "a.obj",
     .parts = {{"mtllib a.obj\nv 0 0 0\nv 1 0 0\nv 0 1 0\n", "o Leg\nusemtl m#\nf 1 2 3\n"},
               {"", "newmtl m#\nKd 0.# 0 0\n"}}},
    {"obj-corners", 1600, USE_LOAD, "a.obj",
     .parts = {{"", "v # * 0\n"}, {"v 0 -99999 0\nf -1", " @"}, {.once = "\n"}}},
    {"blocks-elements", 1000, USE_LOAD, "a.json",
     .parts = {{"{'textures':{", "'v#':'dot',"},
               {"'t':'dot'},'elements':[", "{'from':[0,0,0],'to':[1,1,1.#]," FACES "},"},
               {.once = "{'from':[0,0,0],'to':[1,1,1]," FACES "}]}"}}},
    {"tmx-objects", 5000, USE_LOAD, "a.tmx",
     .parts = {{TMX "<objectgroup>",
                "<object id='@' name='Leg' x='#' width='1' height='1'><properties>"
                "<property name='to' type='object' value='#'/></properties></object>"},
               {.once = "</objectgroup></map>"}}},
    {"tmx-properties", 5000, USE_LOAD, "a.tmx",
     .parts = {{TMX "<properties>", "<property name='k#' value='#'/>"},
               {.once = "</properties></map>"}}},
    {"tmx-tilesets", 500, USE_LOAD, "a.tmx",
     .parts = {{TMX, TILESET("@") "</tileset>"}, {.once = "</map>"}}},
    {"tmx-layers", 500, USE_LOAD, "a.tmx",
     .parts = {{TMX TILESET("1") "</tileset>",
                "<layer height='1'><data encoding='csv'>" ROW "</data></layer>"},
               {.once = "</map>"}}},
    {"tmx-templates", 300, USE_LOAD, "a.tmx",
     .parts = {{TMX "<objectgroup>", "<object id='@' template='#.tx'/>"},
               {.once = "</objectgroup></map>"}},
     "#.tx", "<template><object name='#'/></template>"},
    {"tmj-chunks", 5000, USE_LOAD, "a.tmj",
     .parts =
         {{"{'orientation':'orthogonal','infinite':true,'tilewidth':8,'tileheight':8,'tilesets':["
           "{'firstgid':1,'tilewidth':8,'tileheight':8,'image':'dot.png'}],'layers':[{'type':'"
           "tilelayer','chunks':[",
           "{'x':-@0,'y':0,'width':8,'height':1,'data':[" ROW "]},"},
          {.once = "{'x':0,'y':0,'width':1,'height':1,'data':[1]}]}]}"}}},
    {"atlas-frames", 5000, USE_LOAD, "a.json",
     .parts = {{"{'frames':{", "'run#':" FRAME ","},
               {.once = "'z':" FRAME "},'meta':{'image':'dot.png'}}"}}},
    {"atlas-tags", 2000, USE_LOAD, "a.json",
     .parts = {{"{'frames':{", "'f#':" FRAME ","},
               {"'z':" FRAME "},'meta':{'image':'dot.png','frameTags':[",
                "{'name':'Run','from':#,'to':@},"},
               {.once = "{'name':'Run','from':0,'to':0}]}}"}}},
    {"effect-keys", 2000, USE_LOAD, "a.diofx",
     .parts = {{"{'version':1,'emitters':[{", "'k#':#,\n"},
               {"'rate':1}],'references':[", "'#.png',"},
               {.once = "'z.png']}"}}},
    {"scene-items", 2000, USE_SCENE, "a.dioscene",
     .parts = {{"{'version':1,'items':[",
                "{'name':'Leg','position':[#,0,0],'properties':{'k':#}},\n"},
               {.once = "{}]}"}}},
    {"scene-keys", 2000, USE_SCENE, "a.dioscene",
     .parts = {{"{'version':1,'items':[{'properties':{", "'k#':#,\n"},
               {"'z':0},", "'u#':#,\n"},
               {.once = "'name':'A'}]}"}}},
    {"scene-files", 500, USE_SCENE, "a.dioscene",
     .parts = {{"{'version':1,'items':[", "{'file':'#.gltf'},\n"}, {.once = "{}]}"}}, "#.gltf",
     "{'asset':{'version':'2.0'},'nodes':[{}]}"},
    {"scene-effects", 500, USE_SCENE, "a.dioscene",
     .parts = {{"{'version':1,'items':[", "{'file':'0.diofx'},\n"}, {.once = "{}]}"}}, "#.diofx",
     "{'version':1,'emitters':[{}]}"},
    {"scene-overrides", 1000, USE_SCENE, "a.dioscene",
     .parts = {{"{'version':1,'items':[{'file':'0.gltf','overrides':[",
                "{'target':'Leg','position':[#,0,0]},{'target':'Lost#'},\n"},
               {.once = "{'target':'Leg'}]}]}"}},
     "#.gltf", "{'asset':{'version':'2.0'},'nodes':[{'name':'Leg'}]}"},
    {"scene-materials", 1000, USE_SCENE, "a.dioscene",
     .parts = {{"{'version':1,'items':[",
                "{'file':'0.obj','opacity':0.#,'properties':{'solid':true}},\n"},
               {.once = "{}]}"}},
     "#.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
    {"preload-names", 1000, USE_PRELOAD, "a.txt", .each_file = "#.bin", "#"},
    {"replay-entries", 10000, USE_REPLAY, "a.json",
     .parts = {{"{'format':'diorama-input','version':1,'entries':[",
                "{'steps':@,'seconds':0.01},\n"},
               {.once = "{'steps':1,'seconds':0.01}]}"}}},
    {"save-keys", 2000, USE_SAVES, "save.json",
     .parts = {{"{'version':1,'values':{", "'k#':@,\n"}, {.once = "'z':0}}"}}},
};
const size_t growth_case_count = sizeof growth_cases / sizeof *growth_cases;
