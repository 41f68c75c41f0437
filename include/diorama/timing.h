// Pausing, slowing and counting down.
#ifndef DIORAMA_TIMING_H
#define DIORAMA_TIMING_H

#include <diorama/maths.h>
#include <diorama/options.h>

// A pause stops updates and keeps drawing. It holds nodes, clips, timers, tweens and the stage's
// update, except for those set to run when paused, and for a stage that is pushed during it or
// pauses as it enters. A change of stage resumes.
DIO_API void dio_app_pause(DioApp *app);
DIO_API void dio_app_resume(DioApp *app);

// By dio_app_pause, or by the loss of focus. Each ends only its own pause.
DIO_API bool dio_app_is_paused(const DioApp *app);

// A hit-stop: holds what a pause does for `seconds` of unscaled time, from the next step on, and
// sends no events. Freezes that overlap end at the later time.
DIO_API void dio_app_freeze(DioApp *app, float seconds);
DIO_API bool dio_app_is_frozen(const DioApp *app);

// Multiplies the seconds of each step, from the next one on. Freezes, transitions and fades of
// sound are not scaled.
DIO_API void dio_app_set_time_scale(DioApp *app, float scale);
DIO_API float dio_app_time_scale(const DioApp *app);

// An id of 0 is no timer.
typedef struct DioTimer {
    uint64_t id;
} DioTimer;

typedef void (*DioTimerCallback)(DioApp *app, DioTimer timer, void *user);

typedef struct DioTimerOptions {
    DioOptionsHeader header;
    bool persistent; // outlives the stage that made it
    bool runs_when_paused;
} DioTimerOptions;

DIO_API void dio_timer_options_init(DioTimerOptions *options, size_t size);
static inline DioTimerOptions dio_timer_options(void) {
    DioTimerOptions options;
    dio_timer_options_init(&options, sizeof options);
    return options;
}

// Timers fire at the start of a step, in order of due time and then of creation. An interval keeps
// its remainder, fires as often as fits in the step, up to 100,000 times, and is at least 0.0001 s.
DIO_API DioTimer dio_timer_after(DioApp *app, float seconds, DioTimerCallback callback, void *user,
                                 const DioTimerOptions *options, DioError *error);
DIO_API DioTimer dio_timer_every(DioApp *app, float seconds, DioTimerCallback callback, void *user,
                                 const DioTimerOptions *options, DioError *error);

DIO_API void dio_timer_cancel(DioApp *app, DioTimer timer);
DIO_API bool dio_timer_is_active(const DioApp *app, DioTimer timer);

// Seconds until it next fires; 0 if it has ended.
DIO_API float dio_timer_remaining(const DioApp *app, DioTimer timer);

#endif
