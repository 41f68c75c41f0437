// The app: a window or an offscreen picture, a world of nodes, and the loop that runs them.
#ifndef DIORAMA_APP_H
#define DIORAMA_APP_H

#include <diorama/asset.h>
#include <diorama/color.h>
#include <diorama/screen.h>
#include <diorama/stats.h>

typedef enum DioGraphicsApi {
    DIO_GRAPHICS_AUTO = 0, // what DIORAMA_GL says ("es" or "core"); else ES, and failing that core
    DIO_GRAPHICS_ES = 1,   // OpenGL ES 3.0
    DIO_GRAPHICS_CORE = 2, // OpenGL 3.3 core
} DioGraphicsApi;

typedef struct DioAppOptions {
    DioOptionsHeader header;
    int32_t width, height; // of the window, or in pixels of the offscreen picture
    bool headless;         // draws offscreen, and needs no display
    bool vsync;
    bool tone_mapping;   // Khronos PBR Neutral; off clips the light at white
    bool default_lights; // a neutral rig lights the world for as long as it has no light
    int32_t samples;     // a pixel, for smooth edges; 1 is off; capped at what the driver offers
    DioColor background;
    DioFilter filter; // for every texture whose model and own setting are AUTO
    float step;       // seconds of game time in each fixed step
    int32_t threads;  // for bulk work, the caller's included; 0 means one for each core
    DioGraphicsApi graphics;
    bool pause_on_blur;      // pauses while the window does not have the focus
    bool shader_cache;       // keeps compiled shaders in the user's cache folder
    const char *name;        // of the game's folder among the user's data; NULL means the title
    const char *save_folder; // where the saves go instead
    int32_t screen_width, screen_height; // a virtual resolution; 0 by 0 follows the window
    DioScaling scaling;
    bool pixelated; // draws at the virtual resolution and enlarges that, not at the window's
    bool fullscreen;
    bool cast_ground_shadow; // blob shadows, for whatever does not say: see blob.h
    bool live_reload;        // reads assets again when their files change: see docs/live-reload.md
} DioAppOptions;

DIO_API void dio_app_options_init(DioAppOptions *options, size_t size);
static inline DioAppOptions dio_app_options(void) {
    DioAppOptions options;
    dio_app_options_init(&options, sizeof options);
    return options;
}

// NULL on failure. Without a display, an app that is not headless fails with DIO_ERROR_PLATFORM.
DIO_API DioApp *dio_app_create(const char *title, const DioAppOptions *options, DioError *error);

// Exits the stages, and frees the app with its nodes and assets. In a callback it ends the loop,
// and the rest happens as the call that ran the callback returns.
DIO_API void dio_app_destroy(DioApp *app);

// Whether a window can be opened here.
DIO_API bool dio_display_is_available(void);

// Owned by the app.
DIO_API DioAssets *dio_app_assets(const DioApp *app);

// Runs frames until the window is closed or dio_app_quit is called.
DIO_API void dio_app_run(DioApp *app);

// One frame, for a game that has its own loop: input, the fixed steps that are due by the clock,
// then a picture between the last two states. False once the app should end.
DIO_API bool dio_app_frame(DioApp *app);

DIO_API void dio_app_quit(DioApp *app);

// Called when the user closes the window. It returns true to end the app, and false to go on.
// NULL, as at the start, always ends it.
typedef bool (*DioCloseCallback)(DioApp *app, void *user);
DIO_API void dio_app_on_close(DioApp *app, DioCloseCallback callback, void *user);

// Advances the world by one step of `seconds`, whatever the clock says, and draws nothing. False
// once the app should end; if a callback destroyed it, it is then gone.
DIO_API bool dio_app_step(DioApp *app, float seconds);

// Draws the world as it is, and shows it if there is a window. A headless app waits until the
// picture is finished.
DIO_API bool dio_app_draw(DioApp *app, DioError *error);

// Seconds of game time so far: scaled, and standing still in a pause, in a freeze, and while a
// stage is pushed.
DIO_API double dio_app_time(const DioApp *app);

// Draws the world as it is, into a PNG file with straight alpha. The file is replaced atomically.
DIO_API bool dio_app_screenshot(DioApp *app, const char *path, DioError *error);

// The same into memory: 4 bytes a pixel (sRGB red, green and blue, and straight alpha), top row
// first. `capacity` is in bytes.
DIO_API bool dio_app_read_pixels(DioApp *app, uint8_t *pixels, size_t capacity, DioError *error);

// Of the picture, in pixels; on a high-DPI display that is more than the window's size.
DIO_API void dio_app_size(const DioApp *app, int32_t *width, int32_t *height);

DIO_API void dio_app_set_title(DioApp *app, const char *title);
DIO_API void dio_app_set_background(DioApp *app, DioColor color);
DIO_API void dio_app_set_filter(DioApp *app, DioFilter filter);
DIO_API void dio_app_set_tone_mapping(DioApp *app, bool on);
DIO_API void dio_app_set_default_lights(DioApp *app, bool on);

// Turning it on takes up what has changed since each asset was loaded. Turning it off waits for a
// file that is being read.
DIO_API bool dio_app_set_live_reload(DioApp *app, bool on, DioError *error);

// The driver's name for the graphics card, and the OpenGL version in use. Owned by the app.
DIO_API const char *dio_app_renderer_name(const DioApp *app);

// Whether that is a driver known to draw on the processor, such as llvmpipe, where pixels are dear.
DIO_API bool dio_app_is_software_rendered(const DioApp *app);

#endif
