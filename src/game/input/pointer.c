// The public functions on the pointer and fingers.
#include "game/input/state.h"

#include <diorama/pointer.h>

static Travel travel_for_caller(const DioApp *app) {
    if (!app || !input_shows_edges(app)) return (Travel){0};
    return input_reads_step(app) ? app->input->latch.step_travel : app->input->latch.frame_travel;
}

static DioVec2 on_screen(const DioApp *app, DioVec2 pixel) {
    Screen screen = app_screen(app);
    return screen_point(&screen, pixel);
}

DioVec2 dio_pointer_position(const DioApp *app) {
    return app ? on_screen(app, app->input->latch.pointer) : (DioVec2){0, 0};
}

DioVec2 dio_pointer_motion(const DioApp *app) {
    if (!app) return (DioVec2){0, 0};
    Screen screen = app_screen(app);
    return screen_travel(&screen, travel_for_caller(app).motion);
}

DioVec2 dio_pointer_wheel(const DioApp *app) { return travel_for_caller(app).wheel; }

bool dio_finger_is_down(const DioApp *app, int32_t finger, DioVec2 *position) {
    if (!app || finger < 1 || finger > DIO_MAX_FINGERS || caller_is_covered(app)) return false;
    const Latch *latch = &app->input->latch;
    if (!latch->switches[control_of_finger(finger)].down) return false;
    if (position) *position = on_screen(app, latch->fingers[finger - 1]);
    return true;
}
