#include "content.h"

#include "asset/image_codec.h"
#include "support/font_builder.h"
#include "support/quotes.h"
#include "support/wav.h"
#include "support/world.h"

#include <stdlib.h>
#include <string.h>

const char *const content_names[CONTENT_COUNT] = {"tiles.png",  "hero.glb",   "blocks.ttf",
                                                  "beep.wav",   "skin.glsl",  "sparks.diofx",
                                                  "meadow.tmx", "garden.glb", "camp.dioscene"};

typedef struct Save {
    Scratch paths;
    const char *name;
    int version, phase;
} Save;

// With ' for ".
PRINTF_LIKE(2, 3) static void save_text(Save *save, const char *format, ...) {
    FORMAT_QUOTED(text, format);
    scratch_write_text(&save->paths, save->name, text);
}

static void save_glb(Save *save, GltfFile file) {
    scratch_write(&save->paths, save->name, file.bytes, file.size);
    free(file.bytes);
}

static void save_tiles(Save *save) {
    uint8_t pixels[19 * 32][4];
    for (int i = 0; i < 19 * 32; i++)
        memcpy(pixels[i], (uint8_t[]){(uint8_t)save->version, i % 32 < 16 ? 200 : 60, 128, 255}, 4);
    Image image = {.width = 32, .height = 16 + (uint32_t)save->phase, .pixels = pixels[0]};
    DioError error;
    assert_true(image_write_png(&image, scratch_path(&save->paths, save->name), &error));
}

static void add_picture(GltfBuilder *b, const Save *save) {
    uint8_t pixels[4][4];
    for (int i = 0; i < 4; i++)
        memcpy(pixels[i], (uint8_t[]){255, (uint8_t)save->version, 0, 255}, 4);
    gltf_add_image(b, 1 + (uint32_t)save->phase, 1, pixels[0]);
}

#define TEXTURED                                                                                   \
    "'textures':[{'source':0}],'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,'"         \
    "baseColorTexture':{'index':0}}}],"

static void save_hero(Save *save) {
    GltfBuilder b = {0};
    add_square(&b, 0.5f + (float)save->version / 1000);
    GLTF_ARRAY(&b, "VEC4", GLTF_U8, uint8_t, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    GLTF_FLOATS(&b, "VEC4", 0, 0, 0, 1, 0, 0, 0.6f, 0.8f);
    add_picture(&b, save);
    save_glb(
        save,
        gltf_finish(
            &b,
            "'scenes':[{'nodes':[0]}],'nodes':[{'name':'Rig','children':[1,3]},{'name':'Arm','"
            "children':[2]},"
            "{'name':'Hand'%s},{'name':'Skin','mesh':0,'skin':0},{'name':'Prop %05d','mesh':1}],"
            "'skins':[{'joints':[1,2]}]," TEXTURED
            "'meshes':[{'weights':[0.1],'primitives':[{'attributes':{" SQUARE_ATTRIBUTES
            ",'JOINTS_0':4,'WEIGHTS_0':5},"
            "'targets':[{'POSITION':1}],'indices':3,'material':0}]},{'primitives':[" SQUARE "]}],"
            "'animations':[{'name':'Swing','samplers':[{'input':6,'output':7}],"
            "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}]",
            save->phase % 2 ? ",'children':[4]" : "", save->version));
}

static void save_font(Save *save) {
    FontFile font = font_build((FontTable[]){{"VERS", &save->version, 1}}, 1);
    font.bytes[font.glyphs + (size_t)GLYPH_A * GLYPH_BYTES + 23] =
        (uint8_t)save->version; // its width
    scratch_write(&save->paths, save->name, font.bytes, font.size);
}

static void save_sound(Save *save) {
    wav_write(&save->paths, save->name,
              (Wav){22050, 1, 200 + 100 * (uint32_t)save->phase, save->version, 1});
}

static void save_shader(Save *save) {
    save_text(
        save,
        "uniform sampler2D detail; uniform float v%05d;\n"
        "void surface(inout Surface s) { s.color *= texture(detail, s.uv).rgb + v%05d + 0.%d; }\n",
        save->version, save->version, save->phase);
}

static void save_effect(Save *save) {
    save_text(
        save,
        "{'version':1,'seed':1,'emitters':["
        "{'name':'sparks %05d','rate':0,'bursts':[{'count':%d}],'image':'tiles.png','size':0.2},"
        "{'name':'tails','rate':0,'bursts':[{'count':2}],'draw':'trail','size':0.1},"
        "{'name':'flock','rate':0,'bursts':[{'count':2}],'model':'hero.glb','per_particle_phase':"
        "true,'baked_frames':%d},"
        "{'name':'herd','rate':0,'bursts':[{'count':2}],'model':'hero.glb'}]}",
        save->version, 3 + save->phase, 2 + save->phase);
}

#define DOOR                                                                                       \
    "<object id='9' type='Trigger' x='100' y='0' width='16' height='64'><properties>"              \
    "<property name='to' value='garden.glb'/><property name='solid' value='all'/><property "       \
    "name='color' value='#102030'/>"                                                               \
    "<property name='duration' value='20'/></properties></object>"

static void save_map(Save *save) {
    bool is_cellar = strchr(save->name, '/');
    save_text(
        save,
        "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='2' "
        "columns='2'>"
        "<image source='%stiles.png' width='32' height='16'/><tile id='0'><animation><frame "
        "tileid='0' duration='10'/>"
        "<frame tileid='1' duration='10'/></animation></tile><tile id='1'><objectgroup><object "
        "id='1' width='16' height='16'/></objectgroup></tile></tileset>"
        "<layer id='1' name='ground' width='2' height='2'><data "
        "encoding='csv'>1,2,%d,1</data></layer>"
        "<objectgroup id='2' name='things'><object id='%d' name='sign %05d' width='30' "
        "height='16'><text>%05d</text></object>"
        "<object id='3' gid='2' x='4' y='30' width='8' height='8'/>%s</objectgroup></map>",
        is_cellar ? "../" : "", save->phase % 3, 10 + save->version, save->version,
        11110 + save->phase, is_cellar ? "" : DOOR);
}

static void save_garden(Save *save) {
    GltfBuilder b = {0};
    add_square(&b, 3 + (float)save->version / 1000);
    add_picture(&b, save);
    save_glb(
        save,
        gltf_finish(&b,
                    "'scenes':[{'nodes':[0,1,2,3%s]}],'nodes':[{'name':'Wall','mesh':0,'"
                    "translation':[0,0,-1]},"
                    "{'name':'Trigger','translation':[20,0,0],'extras':{'to':'meadow.tmx'}},"
                    "{'name':'Eye','camera':0,'translation':[0,0,8]},{'name':'Lamp','translation':["
                    "0,0,2],'extensions':{'KHR_lights_punctual':{'light':0}}},"
                    "{'name':'Hedge %05d','mesh':0,'translation':[0,-5,0]}]," TEXTURED
                    "'meshes':[{'primitives':[" SQUARE
                    "]}],'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}],"
                    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}}",
                    save->phase % 2 ? ",4" : "", save->version));
}

static void save_scene(Save *save) {
    save_text(save,
              "{'version':1,'items':[{'name':'Guard','file':'hero.glb','position':[%d,0,0],'clip':'"
              "Swing','material':'skin.glsl',"
              "'uniforms':{'detail':'tiles.png'}},{'name':'Fire %05d','file':'sparks.diofx'},"
              "{'kind':'camera','position':[0,0,8]},{'kind':'point_light','position':[0,0,2]}]}",
              save->phase, save->version);
}

static void save_with(void (*write)(Save *save), const char *folder, const char *name,
                      int version) {
    Save save = {{.folder = folder}, name, version, version % CONTENT_PERIOD};
    write(&save);
    arena_release(&save.paths.arena);
}

void content_save(const char *folder, Content content, int version) {
    static void (*const writers[CONTENT_COUNT])(Save *) = {save_tiles, save_hero,   save_font,
                                                           save_sound, save_shader, save_effect,
                                                           save_map,   save_garden, save_scene};
    save_with(writers[content], folder, content_names[content], version);
}

void content_save_all(const char *folder, int version) {
    for (int i = 0; i < CONTENT_COUNT; i++) content_save(folder, (Content)i, version);
}

static void save_rubbish(Save *save) { save_text(save, "half saved %05d", save->version); }

void content_save_broken(const char *folder, Content content, int version) {
    save_with(save_rubbish, folder, content_names[content], version);
}

void content_save_cellar(const char *folder, const char *name, int version) {
    save_with(save_map, folder, name, version);
}
