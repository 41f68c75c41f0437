// Turning SDL's events into ours.
#include "platform/window_state.h"

static Window *window_of(SDL_Window *sdl) {
    return sdl ? SDL_GetWindowData(sdl, WINDOW_DATA_NAME) : NULL;
}

static void free_texts(const DioInputEvent *event) {
    SDL_free((void *)event->path);
    SDL_free((void *)event->text);
}

void window_queue_event(Window *window, DioInputEvent event) {
    if (window->headless || !ARRAY_PUSH(window->events, event)) free_texts(&event);
}

static void report_size(Window *window) {
    DioInputEvent event = {.type = DIO_INPUT_RESIZE, .pixel_ratio = window_pixels_a_point(window)};
    window_drawable_size(window, &event.width, &event.height);
    if (event.width == window->reported_width && event.height == window->reported_height &&
        event.pixel_ratio == window->reported_ratio)
        return;
    window->reported_ratio = event.pixel_ratio;
    window->reported_width = event.width;
    window->reported_height = event.height;
    window_queue_event(window, event);
}

static void take_window_event(Window *window, const SDL_WindowEvent *in) {
    switch (in->event) {
    case SDL_WINDOWEVENT_CLOSE: window->should_close = true; break;
    case SDL_WINDOWEVENT_DISPLAY_CHANGED:
    case SDL_WINDOWEVENT_SIZE_CHANGED: report_size(window); break;
    case SDL_WINDOWEVENT_LEAVE:
        window_queue_event(window, (DioInputEvent){.type = DIO_INPUT_POINTER_LEAVE});
        break;
    case SDL_WINDOWEVENT_FOCUS_LOST:
        window_queue_event(window, (DioInputEvent){.type = DIO_INPUT_BLUR});
        break;
    case SDL_WINDOWEVENT_FOCUS_GAINED:
        window_queue_event(window, (DioInputEvent){.type = DIO_INPUT_FOCUS});
        window_report_pad_axes(window);
        break;
    default: break;
    }
}

static DioInputEvent pointer_event(const Window *window, DioInputType type, int x, int y) {
    float scale = window_pixels_a_point(window);
    return (DioInputEvent){.type = type, .x = (float)x * scale, .y = (float)y * scale};
}

// SDL makes mouse events from touches and touches from the mouse. Only the real one of each is
// kept.
static void take_mouse_event(Window *window, const SDL_Event *in) {
    DioInputEvent out;
    if (in->type == SDL_MOUSEMOTION) {
        if (in->motion.which == SDL_TOUCH_MOUSEID) return;
        out = pointer_event(window, DIO_INPUT_POINTER_MOVE, in->motion.x, in->motion.y);
        out.dx = (float)in->motion.xrel * window_pixels_a_point(window);
        out.dy = (float)in->motion.yrel * window_pixels_a_point(window);
    } else if (in->type == SDL_MOUSEWHEEL) {
        out = pointer_event(window, DIO_INPUT_WHEEL, in->wheel.mouseX, in->wheel.mouseY);
        out.dx = in->wheel.preciseX;
        out.dy = in->wheel.preciseY;
    } else {
        if (in->button.which == SDL_TOUCH_MOUSEID || in->button.button > SDL_BUTTON_X2) return;
        DioInputType type = in->button.state ? DIO_INPUT_POINTER_DOWN : DIO_INPUT_POINTER_UP;
        out = pointer_event(window, type, in->button.x, in->button.y);
        out.button = (DioButton)in->button.button;
    }
    window_queue_event(window, out);
}

static FingerSlot *slot_for_finger(Window *window, const SDL_TouchFingerEvent *in) {
    FingerSlot *vacant = NULL;
    for (FingerSlot *slot = window->fingers; slot < window->fingers + DIO_MAX_FINGERS; slot++) {
        if (slot->down && slot->device == in->touchId && slot->id == in->fingerId) return slot;
        if (!slot->down && !vacant) vacant = slot;
    }
    return in->type == SDL_FINGERDOWN ? vacant : NULL;
}

static void take_finger_event(Window *window, const SDL_TouchFingerEvent *in) {
    // A trackpad's fingers are not on the picture, and it already moves the mouse.
    bool on_trackpad = SDL_GetTouchDeviceType(in->touchId) > SDL_TOUCH_DEVICE_DIRECT;
    FingerSlot *slot = slot_for_finger(window, in);
    if (!slot || on_trackpad || in->touchId == SDL_MOUSE_TOUCHID) return;
    *slot = (FingerSlot){in->type != SDL_FINGERUP, in->touchId, in->fingerId};
    float width = (float)window->reported_width, height = (float)window->reported_height;
    DioInputEvent out = {.type = in->type == SDL_FINGERDOWN ? DIO_INPUT_TOUCH_DOWN
                                 : in->type == SDL_FINGERUP ? DIO_INPUT_TOUCH_UP
                                                            : DIO_INPUT_TOUCH_MOVE,
                         .finger = (int32_t)(slot - window->fingers) + 1,
                         .x = in->x * width,
                         .y = in->y * height};
    if (in->type == SDL_FINGERMOTION) {
        out.dx = in->dx * width;
        out.dy = in->dy * height;
    }
    window_queue_event(window, out);
}

static void take_key_event(Window *window, const SDL_KeyboardEvent *in) {
    DioInputEvent out = {.type = in->state ? DIO_INPUT_KEY_DOWN : DIO_INPUT_KEY_UP,
                         .key = (DioKey)in->keysym.scancode,
                         .repeat = in->repeat != 0};
    SDL_Keycode code = in->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : in->keysym.sym;
    if (!(code & SDLK_SCANCODE_MASK)) out.character = code;
    if (out.key != DIO_KEY_NONE) window_queue_event(window, out);
}

static void take_text(Window *window, DioInputType type, const char *text) {
    char *copy = SDL_strdup(text);
    DioInputEvent out = {.type = type};
    *(type == DIO_INPUT_FILE_DROP ? &out.path : &out.text) = copy;
    if (copy) window_queue_event(window, out);
}

static void take_event(Window *window, const SDL_Event *in) {
    switch (in->type) {
    case SDL_QUIT: window->should_close = true; break;
    case SDL_WINDOWEVENT: take_window_event(window, &in->window); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key_event(window, &in->key); break;
    case SDL_TEXTINPUT:
        if (window->typing) take_text(window, DIO_INPUT_TEXT, in->text.text);
        break;
    case SDL_DROPFILE: take_text(window, DIO_INPUT_FILE_DROP, in->drop.file); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEMOTION:
    case SDL_MOUSEWHEEL: take_mouse_event(window, in); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION: take_finger_event(window, &in->tfinger); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION: window_take_pad_event(window, in); break;
    default: break;
    }
}

static Uint32 window_id_of(const SDL_Event *event) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return event->key.windowID;
    case SDL_TEXTINPUT: return event->text.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: return event->button.windowID;
    case SDL_MOUSEMOTION: return event->motion.windowID;
    case SDL_MOUSEWHEEL: return event->wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION: return event->tfinger.windowID;
    case SDL_DROPFILE: return event->drop.windowID;
    case SDL_WINDOWEVENT: return event->window.windowID;
    default: return 0;
    }
}

// An event that names no window goes to the one with the focus, or else to the one that asked.
static Window *window_for(const SDL_Event *event, Window *asker) {
    Uint32 id = window_id_of(event);
    if (id) return window_of(SDL_GetWindowFromID(id));
    Window *focused = window_of(SDL_GetKeyboardFocus());
    return focused && event->type != SDL_QUIT ? focused : asker;
}

static void gather_events(Window *asker) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        Window *window = window_for(&event, asker);
        if (window) take_event(window, &event);
        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
    }
    report_size(asker); // a move to a display of another density sends no event
    window_find_pads(asker);
}

void window_clear_events(Window *window) {
    for (uint32_t i = 0; i < window->events.count; i++) free_texts(&window->events.items[i]);
    window->events.count = window->next_event = 0;
}

bool window_next_event(Window *window, DioInputEvent *event) {
    if (window->next_event == 0 && !window->headless) gather_events(window);
    if (window->next_event == window->events.count) {
        window_clear_events(window);
        return false;
    }
    *event = window->events.items[window->next_event++];
    return true;
}
