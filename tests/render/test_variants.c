// What a scene does not use is in none of its shaders, judged by what the driver was given and
// kept.
#include "core/text.h"
#include "support/picture.h"

#include <epoxy/gl.h>
#include <string.h>

typedef struct Shader {
    char switches[256]; // the engine's definitions, in order
    char textures[256]; // those that linking kept
} Shader;

static void append(char list[256], const char *word, size_t length) {
    size_t used = strlen(list);
    text_format(list + used, 256 - used, "%s%.*s", used ? " " : "", (int)length, word);
}

// False unless it is a mesh shader.
static bool read_switches(GLuint program, Shader *shader) {
    static char source[1 << 16];
    GLuint stages[2];
    GLsizei count = 0;
    glGetAttachedShaders(program, 2, &count, stages);
    assert_int_equal(count, 2);
    glGetShaderSource(stages[0], sizeof source, NULL, source);
    const char *line = strstr(source, "#define INFLUENCES");
    while (line && (line = strchr(line, '\n') + 1, strncmp(line, "#define VARYING", 15) != 0)) {
        line += strlen("#define ");
        append(shader->switches, line, strcspn(line, " \n"));
    }
    return line != NULL;
}

static Shader newest_mesh_shader(void) {
    Shader shader = {0};
    GLuint program = 64;
    while (!glIsProgram(program) || !read_switches(program, &shader)) assert_true(--program > 0);
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[64];
        GLint size = 0;
        GLenum type = 0;
        glGetActiveUniform(program, (GLuint)i, sizeof name, NULL, &size, &type, name);
        if (type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_SHADOW)
            append(shader.textures, name, strlen(name));
    }
    return shader;
}

static DioNode open_with_box(Picture *picture, float metallic) {
    DioAppOptions options = picture_options();
    options.shader_cache = options.cast_ground_shadow = false;
    DioApp *app = picture_reopen(picture, &options);
    DioMeshOptions look = dio_mesh_options();
    look.texture = dio_image_create(dio_app_assets(app), 2, 2, NULL, NULL);
    look.metallic = metallic;
    DioAsset box = dio_mesh_create_box(dio_app_assets(app), (DioVec3){1, 1, 1}, &look, NULL);
    dio_node_set_position(app, dio_model_spawn(app, box, NULL, NULL), (DioVec3){0, 0, -4});
    dio_light_create(app, DIO_LIGHT_DIRECTIONAL, NULL, NULL);
    return dio_camera_create(app, NULL, NULL);
}

PICTURE_TEST(a_lit_textured_mesh_pays_for_one_map_and_one_pass_after_its_own) {
    open_with_box(picture, 0);
    assert_int_equal(picture_draw(picture)->draw_calls, 2);
    Shader shader = newest_mesh_shader();
    assert_string_equal(shader.switches, "NORMALS UV0 NO_METAL BASE_COLOR_MAP");
    assert_string_equal(shader.textures, "base_color_map");
}

PICTURE_TEST(metal_fog_lamps_and_shadows_come_only_with_their_use) {
    DioNode camera = open_with_box(picture, 0.5f);
    app = picture->app;
    DioLightOptions sun = dio_light_options();
    sun.cast_shadows = true;
    sun.shadow_size = 64;
    dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &sun, NULL);
    picture_draw(picture);
    dio_light_create(app, DIO_LIGHT_POINT, NULL, NULL);
    dio_camera_set_fog(app, camera, NULL, NULL);
    picture_draw(picture);
    Shader shader = newest_mesh_shader();
    assert_string_equal(shader.switches, "FOG LAMPS SUN_SHADOW NORMALS UV0 BASE_COLOR_MAP");
    assert_non_null(strstr(shader.textures, "light_lists"));
    assert_non_null(strstr(shader.textures, "shadow_map"));
}
int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_lit_textured_mesh_pays_for_one_map_and_one_pass_after_its_own),
        picture_test(metal_fog_lamps_and_shadows_come_only_with_their_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
