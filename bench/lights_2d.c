// 1,024 moving lights over a normal-mapped picture, against a plain shader loop over 32 of them.
#include "bench.h"

#include "game/app.h"
#include "gpu/buffer.h"
#include "gpu/program.h"
#include "gpu/target.h"

#include <diorama/diorama.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    LIGHTS = 1024,
    RADIUS = 24,
    TILE = 80,
    LOOPED = 32,
    SHININESS = 16
};

typedef struct Torch {
    DioNode node;
    DioVec2 home;
    DioColor color;
} Torch;

typedef struct Hall {
    DioApp *app;
    DioApp *bare;   // only for its context
    Torch *torches; // with LOOPED more, so that the baseline has its own at any size
    int32_t count;
    uint32_t frames;
    uint8_t texels[TILE][TILE][4], normals[TILE][TILE][4];
    Gpu gpu;
    GpuTarget target;
    GpuUniform looped;
} Hall;

// What other engines do for each pixel: only the shading, with neither darkness nor glows.
static const char plain_loop[] =
    "uniform sampler2D image, normal_map; uniform vec4 lights[64]; out vec4 pixel;"
    "void main() {"
    "    vec2 uv = fract(gl_FragCoord.xy / 80.0);"
    "    vec4 texel = texture(image, uv), bump = texture(normal_map, uv);"
    "    vec3 normal = normalize(bump.rgb * 2.0 - 1.0), diffuse = vec3(0.1), specular = vec3(0.0);"
    "    for (int i = 0; i < 32; i++) {"
    "        vec4 light = lights[2 * i];"
    "        vec2 offset = light.xy - gl_FragCoord.xy;"
    "        float fade = max(1.0 - length(offset) / light.w, 0.0);"
    "        vec3 to_light = normalize(vec3(offset, light.z)), lit = lights[2 * i + 1].rgb * fade "
    "* fade;"
    "        float facing = dot(normal, to_light);"
    "        float glance = max(dot(normal, normalize(to_light + vec3(0.0, 0.0, 1.0))), 0.0);"
    "        diffuse += lit * max(facing, 0.0);"
    "        specular += lit * (facing > 0.0 ? pow(glance, lights[2 * i + 1].a) : 0.0);"
    "    }"
    "    pixel = vec4(texel.rgb * diffuse + specular * bump.a, 1.0);"
    "}";

static void make_inputs(Hall *hall) {
    for (int i = 0; i < TILE * TILE; i++) {
        int x = i % TILE, y = i / TILE;
        memcpy(hall->texels[y][x], (uint8_t[]){(uint8_t)(120 + x), (uint8_t)(120 + y), 150, 255},
               4);
        memcpy(hall->normals[y][x],
               (uint8_t[]){(uint8_t)(53 + x % 16 * 10), (uint8_t)(203 - y % 16 * 10), 230, 255}, 4);
    }
    DioRandom random = dio_random_seed(1, 0);
    for (int i = 0; i < hall->count + LOOPED; i++) {
        hall->torches[i].home.x = dio_random_float(&random, 0, WIDTH);
        hall->torches[i].home.y = dio_random_float(&random, 0, HEIGHT);
        hall->torches[i].color =
            (DioColor){1, dio_random_float(&random, 0.3f, 1), (float)(i % 4) / 3, 1};
    }
}

static DioVec2 place_of(const Hall *hall, int light) {
    float angle = (float)hall->frames * 0.1f + (float)light;
    return vec2_add(hall->torches[light].home, (DioVec2){8 * cosf(angle), 8 * sinf(angle)});
}

static DioApp *open_app(const Settings *settings, DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = WIDTH;
    options.height = HEIGHT;
    options.samples = 1;
    options.threads = settings->threads;
    return dio_app_create("lights2d", &options, error);
}

static bool set_up_loop(Hall *hall, DioError *error) {
    GpuProgramSource source = {
        (const char *const[]){"void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, "
                              "gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }",
                              NULL},
        (const char *const[]){plain_loop, NULL}, (const char *const[]){NULL},
        (const char *const[]){"image", "normal_map", NULL}};
    gpu_init(&hall->gpu);
    GpuProgram program = gpu_program_create(&hall->gpu, &source, error);
    if (program.id == 0 || !gpu_target_prepare(&hall->gpu, &hall->target,
                                               (GpuTargetShape){.width = WIDTH, HEIGHT}, error))
        return false;
    hall->looped = gpu_uniform_find(program, "lights");
    gpu_texture_bind(gpu_texture_create(GPU_RGBA8, TILE, TILE, hall->texels), 0, (GpuSampler){0});
    gpu_texture_bind(gpu_texture_create(GPU_RGBA8, TILE, TILE, hall->normals), 1, (GpuSampler){0});
    gpu_layout_create((GpuBuffer){0});
    gpu_target_bind(&hall->gpu, &hall->target);
    return true;
}

static bool lay_floor(Hall *hall, DioError *error) {
    DioAssets *assets = dio_app_assets(hall->app);
    DioAsset image = dio_image_create(assets, TILE, TILE, (const uint8_t *)hall->texels, error);
    DioAsset normals = dio_image_create(assets, TILE, TILE, (const uint8_t *)hall->normals, error);
    DioSpriteOptions options = dio_sprite_options();
    options.anchor_x = options.anchor_y = 0;
    options.shininess = SHININESS;
    for (int y = 0; y < HEIGHT; y += TILE) {
        for (int x = 0; x < WIDTH; x += TILE) {
            DioNode tile = dio_sprite_spawn(hall->app, image, &options, error);
            if (tile.id == 0 || !dio_sprite_set_normal_map(hall->app, tile, normals, error))
                return false;
            dio_node_set_position_2d(hall->app, tile, (DioVec2){(float)x, (float)y});
        }
    }
    return dio_stage_set_darkness(hall->app, (DioColor){0, 0, 0.05f, 0.9f}, error) &&
           dio_stage_set_base_light(hall->app, (DioColor){0.1f, 0.1f, 0.1f, 1}, error);
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Hall *hall = run->state;
    run->items = hall->count = sized(settings, LIGHTS);
    hall->torches = ARENA_NEW(&run->arena, Torch, (size_t)hall->count + LOOPED);
    if (!hall->torches) return error_no_memory(error);
    make_inputs(hall);
    hall->bare = open_app(settings, error);
    if (!hall->bare || !set_up_loop(hall, error)) return false;
    hall->app = open_app(settings, error);
    if (!hall->app || !lay_floor(hall, error)) return false;
    DioLightOptions2d options = dio_light_options_2d();
    options.radius_x = RADIUS;
    options.softness = 0.6f;
    for (int i = 0; i < hall->count; i++) {
        options.color = hall->torches[i].color;
        hall->torches[i].node = dio_light_create_2d(hall->app, &options, error);
        if (hall->torches[i].node.id == 0) return false;
    }
    return true;
}

static bool frame(Run *run, DioError *error) {
    Hall *hall = run->state;
    hall->frames++;
    for (int i = 0; i < hall->count; i++)
        dio_node_set_position_2d(hall->app, hall->torches[i].node, place_of(hall, i));
    if (!dio_app_draw(hall->app, error)) return false;
    const DioStats *stats = dio_app_stats(hall->app);
    run->draw_calls = run->all_draw_calls = stats->draw_calls;
    return stats->lights == hall->count ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s", "some of the lights are out of view");
}

static bool looped_frame(Run *run, DioError *error) {
    Hall *hall = run->state;
    if (!window_make_current(hall->bare->window, error)) return false;
    float values[LOOPED][8];
    for (int i = 0; i < LOOPED; i++) {
        DioVec2 at = place_of(hall, i);
        DioColor color = hall->torches[i].color;
        memcpy(values[i],
               (float[]){at.x, at.y, 0.075f * RADIUS, RADIUS, color.r, color.g, color.b, SHININESS},
               sizeof *values);
    }
    gpu_uniform_set(hall->looped, (const float *)values, 2 * LOOPED);
    gpu_draw_vertices(&hall->gpu, 3);
    gpu_finish();
    return gpu_check("draw the baseline", error);
}

static void tear_down(Run *run) {
    Hall *hall = run->state;
    dio_app_destroy(hall->app);
    dio_app_destroy(hall->bare);
}

const Case lights_2d_case = {.name = "lights2d",
                             .item = "lights",
                             .iterations = 15,
                             .state_size = sizeof(Hall),
                             .set_up = set_up,
                             .iterate = frame,
                             .baseline = looped_frame,
                             .tear_down = tear_down};
