// Draws a scene into the window or an offscreen picture. Every function needs the app's OpenGL
// context to be current.
#ifndef DIORAMA_RENDER_RENDERER_H
#define DIORAMA_RENDER_RENDERER_H

#include "core/error.h"
#include "render/overlay.h"
#include "scene/materials.h"
#include "scene/screen.h"
#include "scene/shot.h"

#include <diorama/app.h>

typedef struct Gpu Gpu;
typedef struct Renderer Renderer;

typedef struct PictureRequest {
    const DioAppOptions *options;
    Screen screen;
    const Shots *shots;
    bool offscreen;
    Overlay overlay;
    double time; // of the game, for what flickers
} PictureRequest;

Renderer *renderer_create(const DioAppOptions *options, DioError *error);
void renderer_destroy(Renderer *renderer);

// The scene must be settled. An offscreen picture is finished when this returns.
bool renderer_draw(Renderer *renderer, const Scene *scene, const PictureRequest *request,
                   DioStats *stats, DioError *error);

// Puts a premultiplied image over the top left corner of the picture that renderer_draw has just
// drawn. It is read only if it `has_changed`, as it must have the first time.
bool renderer_draw_panel(Renderer *renderer, const PictureRequest *request, const Image *image,
                         bool has_changed, DioError *error);

// Uploads the scene's models and compiles their shaders, hidden ones too, until `out_of_time` says
// to stop; the rest happens when they are drawn. Faults are left for the first picture to report.
void renderer_warm_up(Renderer *renderer, const Scene *scene, const PictureRequest *request,
                      bool (*out_of_time)(void *context), void *context);

// The last offscreen picture, as RGBA with straight alpha, top row first.
bool renderer_read_pixels(Renderer *renderer, uint8_t *pixels, DioError *error);

// Warnings wait for this, since a log callback may change the scene that was being drawn.
void renderer_log_warnings(Renderer *renderer, const Log *log);

// Compiles a custom shader once, to find its mistakes.
bool renderer_check_shader(Renderer *renderer, const Shader *shader, DioError *error);

// Before the shader is freed.
void renderer_forget_shader(Renderer *renderer, const Shader *shader);

const char *renderer_name(const Renderer *renderer);

// Whether any normal map was used in the last picture.
bool renderer_drew_normals(const Renderer *renderer);

// As render/gpu_memory.h counts, and without the panel.
size_t renderer_gpu_bytes(const Renderer *renderer);

// For their counts.
uint32_t renderer_surface_count(const Renderer *renderer);
const Gpu *renderer_gpu(const Renderer *renderer);

#endif
