// 100,000 sprites that all move in every step, against bare OpenGL drawing the same quads.
#include "bench.h"

#include "game/app.h"

#include <diorama/diorama.h>

#include <epoxy/gl.h>
#include <string.h>

enum { SPRITES = 100000, SIDE = 32, COLUMNS = 4, ATLAS = SIDE * COLUMNS, TARGET = 64 };

typedef struct BareVertex {
    float x, y, u, v;
    uint32_t color;
} BareVertex;

typedef struct Swarm {
    DioApp *app;
    DioApp *bare; // only for its context
    uint32_t count;
    DioNode *nodes;
    DioVec2 *places[2]; // of their centres, in even and in odd steps
    uint32_t steps, bare_steps;
    uint8_t atlas[ATLAS][ATLAS][4];
    BareVertex (*vertices)[4];
    uint32_t (*indices)[6];
} Swarm;

static void move_all(DioApp *app, float seconds, void *user) {
    (void)seconds;
    Swarm *swarm = user;
    const DioVec2 *places = swarm->places[++swarm->steps % 2];
    const DioNode *nodes = swarm->nodes;
    for (size_t i = 0, count = swarm->count; i < count; i++)
        dio_node_set_position_2d(app, nodes[i], places[i]);
}

static void make_inputs(Swarm *swarm) {
    for (int i = 0; i < ATLAS * ATLAS; i++) {
        int x = i % ATLAS, y = i / ATLAS, dx = x % SIDE - SIDE / 2, dy = y % SIDE - SIDE / 2;
        uint8_t alpha = dx * dx + dy * dy < SIDE * SIDE / 4 ? 255 : 0;
        memcpy(swarm->atlas[y][x],
               (uint8_t[]){(uint8_t)(x * 2) & alpha, (uint8_t)(y * 2) & alpha, alpha, alpha}, 4);
    }
    for (uint32_t i = 0; i < 2 * swarm->count; i++) {
        swarm->places[i % 2][i / 2] = (DioVec2){SIDE / 2.0f + (float)(i * 37 % 3200) / 100,
                                                SIDE / 2.0f + (float)(i * 91 % 3199) / 100};
    }
}

static DioApp *open_app(const Settings *settings, DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = TARGET;
    options.samples = 1;
    options.threads = settings->threads;
    return dio_app_create("sprites", &options, error);
}

static void attach_shader(GLuint program, GLenum stage, const char *body) {
    const char *pieces[] = {epoxy_is_desktop_gl() ? "#version 330 core\n"
                                                  : "#version 300 es\nprecision highp float;\n",
                            body};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, pieces, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void set_up_bare_state(const Swarm *swarm) {
    GLuint program = glCreateProgram(), textures[2], buffers[2], layout = 0, framebuffer = 0;
    attach_shader(program, GL_VERTEX_SHADER,
                  "layout(location = 0) in vec4 place; layout(location = 1) in vec4 color;"
                  "out vec2 uv; out vec4 tint;"
                  "void main() { gl_Position = vec4(place.xy / 32.0 - 1.0, 0, 1); uv = place.zw; "
                  "tint = color; }");
    attach_shader(program, GL_FRAGMENT_SHADER,
                  "uniform sampler2D image; in vec2 uv; in vec4 tint; out vec4 pixel;"
                  "void main() { pixel = texture(image, uv) * tint; }");
    glLinkProgram(program);
    glUseProgram(program);
    glGenTextures(2, textures);
    glBindTexture(GL_TEXTURE_2D, textures[0]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, TARGET, TARGET, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures[0], 0);
    glViewport(0, 0, TARGET, TARGET);
    glBindTexture(GL_TEXTURE_2D, textures[1]);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, ATLAS, ATLAS, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 swarm->atlas);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(swarm->count * sizeof *swarm->indices),
                 swarm->indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(BareVertex), NULL);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const void *color = (const void *)offsetof(BareVertex, color);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(BareVertex), color);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Swarm *swarm = run->state;
    size_t count = swarm->count = (uint32_t)sized(settings, SPRITES);
    swarm->nodes = ARENA_NEW(&run->arena, DioNode, count);
    swarm->places[0] = ARENA_NEW(&run->arena, DioVec2, 2 * count);
    swarm->vertices = arena_zalloc(&run->arena, count, sizeof *swarm->vertices);
    swarm->indices = arena_zalloc(&run->arena, count, sizeof *swarm->indices);
    if (!swarm->nodes || !swarm->places[0] || !swarm->vertices || !swarm->indices)
        return error_no_memory(error);
    swarm->places[1] = swarm->places[0] + count;
    make_inputs(swarm);
    swarm->bare = open_app(settings, error);
    if (!swarm->bare) return false;
    for (uint32_t i = 0; i < swarm->count; i++) {
        uint32_t at = i * 4;
        memcpy(swarm->indices[i], (uint32_t[]){at, at + 1, at + 2, at, at + 2, at + 3},
               sizeof *swarm->indices);
    }
    set_up_bare_state(swarm);

    DioApp *app = swarm->app = open_app(settings, error);
    if (!app) return false;
    DioAsset atlas =
        dio_image_create(dio_app_assets(app), ATLAS, ATLAS, (const uint8_t *)swarm->atlas, error);
    DioSpriteOptions options = dio_sprite_options();
    options.frame_width = options.frame_height = SIDE;
    for (int i = 0; i < (int)swarm->count; i++) {
        options.frame_index = i % (COLUMNS * COLUMNS);
        swarm->nodes[i] = dio_sprite_spawn(app, atlas, &options, error);
        if (swarm->nodes[i].id == 0) return false;
        dio_node_set_position_2d(app, swarm->nodes[i], swarm->places[0][i]);
    }
    run->items = swarm->count;
    run->pictured = app;
    return dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.update = move_all, .user = swarm},
                         error) &&
           dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, error) && dio_app_step(app, 0);
}

// As in a game, the picture is between two steps.
static bool frame(Run *run, DioError *error) {
    DioApp *app = ((Swarm *)run->state)->app;
    dio_app_step(app, 1.0f / 60);
    app_hold(app);
    bool drawn = app_draw(app, 0.75f, true, error);
    app_let_go(app);
    if (!drawn) return false;
    const DioStats *stats = dio_app_stats(app);
    run->draw_calls = run->all_draw_calls = stats->draw_calls;
    return stats->quads == run->items ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s", "some of the sprites are out of view");
}

static bool bare_frame(Run *run, DioError *error) {
    Swarm *swarm = run->state;
    if (!window_make_current(swarm->bare->window, error)) return false;
    const DioVec2 *places = swarm->places[++swarm->bare_steps % 2];
    for (int i = 0; i < (int)swarm->count; i++) {
        float x = places[i].x - SIDE / 2.0f, y = places[i].y - SIDE / 2.0f, cell = 1.0f / COLUMNS;
        int column = i % COLUMNS, row = i / COLUMNS % COLUMNS;
        float u = (float)column * cell, v = (float)row * cell;
        swarm->vertices[i][0] = (BareVertex){x, y, u, v, UINT32_MAX};
        swarm->vertices[i][1] = (BareVertex){x + SIDE, y, u + cell, v, UINT32_MAX};
        swarm->vertices[i][2] = (BareVertex){x + SIDE, y + SIDE, u + cell, v + cell, UINT32_MAX};
        swarm->vertices[i][3] = (BareVertex){x, y + SIDE, u, v + cell, UINT32_MAX};
    }
    glClear(GL_COLOR_BUFFER_BIT);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(swarm->count * sizeof *swarm->vertices),
                 swarm->vertices, GL_STREAM_DRAW);
    glDrawElements(GL_TRIANGLES, (GLsizei)swarm->count * 6, GL_UNSIGNED_INT, NULL);
    glFinish();
    uint8_t middle[4] = {0};
    glReadPixels(TARGET / 2, TARGET / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, middle);
    return middle[2] == 255 ||
           error_set(error, DIO_ERROR_PLATFORM, "%s", "the baseline drew nothing");
}

static void tear_down(Run *run) {
    Swarm *swarm = run->state;
    dio_app_destroy(swarm->app);
    dio_app_destroy(swarm->bare);
}

const Case sprites_case = {.name = "sprites",
                           .item = "sprites",
                           .iterations = 15,
                           .state_size = sizeof(Swarm),
                           .set_up = set_up,
                           .iterate = frame,
                           .baseline = bare_frame,
                           .tear_down = tear_down};
