// The files that the playground loads.
#include "misuse/playground.h"

#include "asset/image_codec.h"
#include "support/font_builder.h"
#include "support/rigs.h"
#include "support/wav.h"
#include "support/world.h"

#include <stdlib.h>
#include <string.h>

const char playground_shader[] =
    "uniform float strength;\nuniform vec3 shade;\nuniform sampler2D moss;\n"
    "void surface(inout Surface s) {\n"
    "    s.color = shade * strength * texture(moss, s.position.xz).rgb;\n}\n";

const char playground_effect_text[] =
    "{\"version\":1,\"id\":\"7b0f2c1e-5a3d-4e6f-8a9b-0c1d2e3f4a5b\",\"emitters\":["
    "{\"name\":\"sparks\",\"rate\":200,\"max_particles\":8,\"bursts\":[{\"count\":2}]},"
    "{\"name\":\"flock\",\"model\":\"hero.glb\",\"rate\":100,\"max_particles\":2}]}";

const char playground_scene_text[] =
    "{\"version\":1,\"items\":[{\"id\":\"11111111-1111-4111-8111-111111111111\",\"name\":\"Guard\","
    "\"file\":\"arm.glb\",\"position\":[1,0,0]},"
    "{\"id\":\"22222222-2222-4222-8222-222222222222\",\"name\":\"Camp\"}]}";

static const char atlas[] =
    "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":4,\"h\":4},\"duration\":50},"
    "\"b\":{\"frame\":{\"x\":4,\"y\":0,\"w\":4,\"h\":4},\"duration\":50}},"
    "\"meta\":{\"image\":\"tile.png\",\"frameTags\":[{\"name\":\"Swing\",\"from\":0,\"to\":1}]}}";

#define PROPERTIES                                                                                 \
    "<properties><property name='speed' type='float' value='2'/>"                                  \
    "<property name='word' value='hello'/><property name='awake' type='bool' value='true'/>"       \
    "<property name='shade' type='color' value='#ff102030'/>"                                      \
    "<property name='friend' type='object' value='1'/></properties>"

static const char map[] =
    "<map version='1.9' orientation='orthogonal' width='2' height='2' tilewidth='4' tileheight='4'>"
    "<tileset firstgid='1' name='tiles' tilewidth='4' tileheight='4' tilecount='4' columns='2'>"
    "<image source='tile.png' width='8' height='8'/><tile id='0' class='Wall'>" PROPERTIES "</tile>"
    "</tileset><layer id='1' name='ground' width='2' height='2'><properties>"
    "<property name='solid' type='bool' value='true'/></properties>"
    "<data encoding='csv'>1,2,3,1</data></layer><objectgroup id='2' name='things'>"
    "<object id='1' name='door' class='Door' x='1' y='1' width='2' height='2'>" PROPERTIES
    "</object></objectgroup></map>";

// With a skin, a morph target, a clip of both, a texture, a light, a camera, extras and a note.
static GltfFile hero_file(void) {
    GltfBuilder b = {0};
    add_square(&b, 0.5f);
    GLTF_ARRAY(&b, "VEC4", GLTF_U8, uint8_t, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    GLTF_FLOATS(&b, "VEC4", 0, 0, 0, 1, 0, 0, 0.6f, 0.8f);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0);
    gltf_add_image(&b, 1, 1, (uint8_t[]){255, 0, 0, 255});
    return gltf_finish(
        &b, "%s",
        "'extensionsUsed':['KHR_lights_punctual','EXT_unheard_of'],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'scenes':[{'name':'Main','nodes':[0],'extras':{'speed':2,'awake':true,'word':'hello'}}],"
        "'nodes':[{'name':'Rig','children':[1,3,4,5]},{'name':'Shoulder','children':[2]},"
        "{'name':'Hand','translation':[0.1,0,0]},{'name':'Skin','mesh':0,'skin':0},"
        "{'name':'Lamp','extensions':{'KHR_lights_punctual':{'light':0}}},{'camera':0}],"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':0.1}}],"
        "'skins':[{'joints':[1,2]}],'textures':[{'source':0}],'materials':[{'extras':{'speed':2},"
        "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'meshes':[{'weights':[0.5],'extras':{'targetNames':['Smile']},'primitives':[{"
        "'attributes':{" SQUARE_ATTRIBUTES ",'JOINTS_0':4,'WEIGHTS_0':5},'indices':3,"
        "'material':0,'targets':[{'POSITION':8}]}]}],"
        "'animations':[{'name':'Swing','samplers':[{'input':6,'output':7}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}]");
}

static void write_model(Scratch *scratch, const char *name, GltfFile file) {
    scratch_write(scratch, name, file.bytes, file.size);
    free(file.bytes);
}

void playground_write_files(Scratch *scratch) {
    scratch_write_text(scratch, "diorama.json", "{\"version\":1}");
    scratch_write_text(scratch, "project/diorama.json", "{\"version\":1,\"units\":\"pixels\"}");
    scratch_write_text(scratch, "wave.glsl", playground_shader);
    scratch_write_text(scratch, "sparks.diofx", playground_effect_text);
    scratch_write_text(scratch, "camp.dioscene", playground_scene_text);
    scratch_write_text(scratch, "atlas.json", atlas);
    scratch_write_text(scratch, "map.tmx", map);
    write_model(scratch, "hero.glb", hero_file());
    write_model(scratch, "arm.glb", arm_file(false));
    write_model(scratch, "project/arm.glb", arm_file(false));
    wav_write_level(scratch, "beep.wav", 100, 0.1);
    wav_write_level(scratch, "tune.wav", 100, 0.1);
    FontFile font = font_build(NULL, 0);
    scratch_write(scratch, "font.ttf", font.bytes, font.size);
    uint8_t pixels[8 * 8 * 4];
    memset(pixels, 200, sizeof pixels);
    Image image = {.width = 8, .height = 8, .pixels = pixels};
    DioError error;
    assert_true(image_write_png(&image, scratch_path(scratch, "tile.png"), &error));
}
