#include "platform/window_state.h"

#include "core/error.h"
#include "core/printable.h"

#include <stdlib.h>
#include <string.h>

static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
           strcmp(driver, "evdev") != 0;
}

// Without this directory libwayland cannot find a compositor, and complains on standard error when
// SDL asks it to.
static bool may_try_every_driver(void) {
#ifdef __linux__
    return getenv("XDG_RUNTIME_DIR") || getenv("WAYLAND_DISPLAY") || getenv("WAYLAND_SOCKET") ||
           SDL_GetHint(SDL_HINT_VIDEODRIVER);
#else
    return true;
#endif
}

// SDL counts these, so each success is matched by a stop_video.
static bool start_video(bool offscreen) {
    // Ctrl+C should end a command as it ends any other, and other programs go on compositing.
    SDL_SetHintWithPriority(SDL_HINT_NO_SIGNAL_HANDLERS, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0", SDL_HINT_DEFAULT);
    const char *drivers = offscreen                ? "offscreen"
                          : may_try_every_driver() ? NULL
                                                   : "x11,kmsdrm,offscreen";
    if (drivers && !SDL_WasInit(SDL_INIT_VIDEO)) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, drivers, SDL_HINT_OVERRIDE);
        int status = SDL_InitSubSystem(SDL_INIT_VIDEO);
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
        if (status == 0) return true;
    }
    return SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
}

static void stop_video(void) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(SDL_INIT_EVERYTHING)) SDL_Quit();
}

bool dio_display_is_available(void) {
    if (!start_video(false)) return false;
    bool available = has_display();
    stop_video();
    return available;
}

static void close_surface(Window *window) {
    if (window->context) SDL_GL_DeleteContext(window->context);
    if (window->sdl) SDL_DestroyWindow(window->sdl);
    window->context = NULL;
    window->sdl = NULL;
}

// The scene has its own depth buffer and samples, so the window needs neither.
static bool open_surface(Window *window, const WindowRequest *request, bool es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags =
        request->headless ? SDL_WINDOW_HIDDEN : SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (request->fullscreen && !request->headless) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
    window->sdl =
        SDL_CreateWindow(request->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         request->headless ? 1 : request->width,
                         request->headless ? 1 : request->height, flags | SDL_WINDOW_OPENGL);
    if (window->sdl) window->context = SDL_GL_CreateContext(window->sdl);
    return window->context != NULL;
}

static bool choose_api(DioGraphicsApi *api, DioError *error) {
    const char *chosen = getenv("DIORAMA_GL");
    if (*api != DIO_GRAPHICS_AUTO || !chosen || !chosen[0]) return true;
    if (strcmp(chosen, "es") != 0 && strcmp(chosen, "core") != 0) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "DIORAMA_GL is \"%s\"; set it to es or core, or unset it", chosen);
    }
    *api = strcmp(chosen, "es") == 0 ? DIO_GRAPHICS_ES : DIO_GRAPHICS_CORE;
    return true;
}

static bool open_context(Window *window, const WindowRequest *request, DioError *error) {
    if (!request->headless && !has_display()) {
        return error_set(error, DIO_ERROR_PLATFORM, "%s",
                         "there is no display to open a window on; set DISPLAY or WAYLAND_DISPLAY, "
                         "or draw offscreen with the headless option (an app with a window must "
                         "be made before any headless one)");
    }
    DioGraphicsApi api = request->graphics;
    if (!choose_api(&api, error)) return false;
    if (api != DIO_GRAPHICS_CORE && open_surface(window, request, true)) return true;
    if (api != DIO_GRAPHICS_ES) {
        close_surface(window);
        if (open_surface(window, request, false)) return true;
    }
    return error_set(error, DIO_ERROR_PLATFORM,
                     "cannot start %s: %s; install a graphics driver, or Mesa (libgl1-mesa-dri, "
                     "libegl-mesa0 and libgles2), which needs no GPU",
                     api == DIO_GRAPHICS_ES ? "OpenGL ES 3.0" : "OpenGL 3.3", SDL_GetError());
}

Window *window_open(const WindowRequest *request, DioError *error) {
    Window *window = calloc(1, sizeof *window);
    if (!window) {
        (void)error_no_memory(error);
        return NULL;
    }
    if (!start_video(request->headless)) {
        error_format(error, DIO_ERROR_PLATFORM, "cannot start SDL's video: %s", SDL_GetError());
        free(window);
        return NULL;
    }
    if (!open_context(window, request, error)) {
        window_close(window);
        return NULL;
    }
    window->headless = request->headless;
    window->width = request->width;
    window->height = request->height;
    if (!request->headless) {
        window_drawable_size(window, &window->width, &window->height);
        SDL_StopTextInput();
    }
    window->pixel_ratio = window->reported_ratio =
        request->headless ? 1 : window_pixels_a_point(window);
    window->reported_width = window->width;
    window->reported_height = window->height;
    SDL_SetWindowData(window->sdl, WINDOW_DATA_NAME, window);
    if (!request->headless) SDL_GL_SetSwapInterval(request->vsync ? 1 : 0);
    return window;
}

void window_close(Window *window) {
    if (!window) return;
    window_stop_pads(window);
    window_release_cursor(window);
    close_surface(window);
    window_clear_events(window);
    free(window->events.items);
    free(window);
    stop_video();
}

bool window_make_current(Window *window, DioError *error) {
    if (SDL_GL_MakeCurrent(window->sdl, window->context) == 0) return true;
    return error_set(error, DIO_ERROR_PLATFORM, "cannot use the OpenGL context: %s",
                     SDL_GetError());
}

void window_present(Window *window) { SDL_GL_SwapWindow(window->sdl); }

void window_set_title(Window *window, const char *title) {
    char shown[1024];
    text_format(shown, sizeof shown, "%s", title);
    text_make_printable(shown);
    SDL_SetWindowTitle(window->sdl, shown);
}

void window_drawable_size(const Window *window, int32_t *width, int32_t *height) {
    int across = 0, down = 0;
    SDL_GL_GetDrawableSize(window->sdl, &across, &down);
    *width = across > 0 ? across : 1;
    *height = down > 0 ? down : 1;
}

float window_pixels_a_point(const Window *window) {
    int points = 0;
    int32_t width = 0, height = 0;
    SDL_GetWindowSize(window->sdl, &points, NULL);
    window_drawable_size(window, &width, &height);
    return points > 0 ? (float)width / (float)points : 1;
}

void window_size(const Window *window, int32_t *width, int32_t *height) {
    *width = window->width;
    *height = window->height;
}

float window_pixel_ratio(const Window *window) { return window->pixel_ratio; }

void window_take_size(Window *window, const DioInputEvent *resize) {
    window->width = resize->width;
    window->height = resize->height;
    window->pixel_ratio = resize->pixel_ratio > 0 ? resize->pixel_ratio : 1;
}

bool window_set_fullscreen(Window *window, bool on, DioError *error) {
    return window->headless ||
           SDL_SetWindowFullscreen(window->sdl, on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0 ||
           error_set(error, DIO_ERROR_PLATFORM, "cannot %s full screen: %s", on ? "enter" : "leave",
                     SDL_GetError());
}

bool window_is_fullscreen(const Window *window) {
    return (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN) != 0;
}

void window_fit_picture(Window *window) {
    if (window->headless) return;
    float scale = window_pixels_a_point(window);
    SDL_SetWindowSize(window->sdl, (int)SDL_ceilf((float)window->width / scale),
                      (int)SDL_ceilf((float)window->height / scale));
}

bool window_is_minimized(const Window *window) {
    return (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_MINIMIZED) != 0;
}

bool window_take_close_request(Window *window) {
    bool asked = window->should_close;
    window->should_close = false;
    return asked;
}
