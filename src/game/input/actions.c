// The public functions on actions.
#include "game/input/state.h"

#include <diorama/action.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_DEAD_ZONE 0.2f
#define WIDEST_DEAD_ZONE 0.9f

static Action *find(const DioApp *app, const char *name) {
    const Latch *latch = &app->input->latch;
    for (uint32_t i = 0; name && i < latch->actions.count; i++) {
        if (strcmp(latch->actions.items[i].name, name) == 0) return &latch->actions.items[i];
    }
    return NULL;
}

static bool unknown(const DioApp *app, const char *name, const char *function, DioError *error) {
    const Latch *latch = &app->input->latch;
    char names[600] = "";
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        text_list_append(names, sizeof names, latch->actions.items[i].name);
    }
    return error_set(error, DIO_ERROR_NOT_FOUND, "%s: there is no action called \"%.200s\"; %s%s",
                     function, name ? name : "",
                     names[0] ? "the actions are: " : "make it with dio_action_bind", names);
}

static bool is_new_mistake(Input *input, const char *name) {
    uint32_t hash = 2166136261u; // FNV-1a
    for (; name && *name; name++) hash = (hash ^ (uint8_t)*name) * 16777619u;
    for (uint32_t i = 0; i < input->mistake_count && i < REMEMBERED_MISTAKES; i++) {
        if (input->mistakes[i] == hash) return false;
    }
    input->mistakes[input->mistake_count++ % REMEMBERED_MISTAKES] = hash;
    return true;
}

// A game asks in every step, so a wrong name is logged only the first time.
static Action *find_or_log(const DioApp *app, const char *name, const char *function) {
    if (!app) return NULL;
    Action *action = find(app, name);
    DioError failure;
    if (!action && is_new_mistake(app->input, name) && !unknown(app, name, function, &failure)) {
        app_report(app, &failure, NULL);
    }
    return action;
}

static const Action *find_for_caller(const DioApp *app, const char *name, const char *function) {
    const Action *action = find_or_log(app, name, function);
    return action && !caller_is_covered(app) ? action : NULL;
}

static Action *find_or_add(DioApp *app, const char *name) {
    Action *action = find(app, name);
    if (action) return action;
    Latch *latch = &app->input->latch;
    Action added = {.name = text_copy(name), .dead_zone = DEFAULT_DEAD_ZONE};
    if (added.name && ARRAY_PUSH(latch->actions, added)) {
        return &latch->actions.items[latch->actions.count - 1];
    }
    free(added.name);
    return NULL;
}

bool dio_action_bind(DioApp *app, const char *action, const char *controls, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    if (!action || !action[0] || !controls) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: it needs a name and a list of controls",
                     __func__);
        return app_report(app, &failure, error);
    }
    Bindings bindings = {0};
    if (bindings_parse(&bindings, controls, &failure)) {
        Action *found = find_or_add(app, action);
        if (found) {
            bindings_release(&found->bindings);
            found->bindings = bindings;
            latch_refresh_action(&app->input->latch, found);
            return true;
        }
        (void)error_no_memory(&failure);
    }
    bindings_release(&bindings);
    char place[256];
    text_format(place, sizeof place, "%s: action \"%.200s\"", __func__, action);
    error_prefix(&failure, place);
    return app_report(app, &failure, error);
}

const char *dio_action_controls(const DioApp *app, const char *action) {
    const Action *found = find_or_log(app, action, __func__);
    return found && found->bindings.text.items ? found->bindings.text.items : "";
}

bool dio_action_set_dead_zone(DioApp *app, const char *action, float dead_zone, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    Action *found = find(app, action);
    if (!found) return unknown(app, action, __func__, &failure) || app_report(app, &failure, error);
    if (!(dead_zone >= 0 && dead_zone <= WIDEST_DEAD_ZONE)) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: it cannot be %g; it goes from 0 to %g",
                     __func__, dead_zone, WIDEST_DEAD_ZONE);
        return app_report(app, &failure, error);
    }
    found->dead_zone = dead_zone;
    latch_refresh_action(&app->input->latch, found);
    return true;
}

bool dio_action_is_down(const DioApp *app, const char *action) {
    const Action *found = find_for_caller(app, action, __func__);
    return found && found->state.down;
}

bool dio_action_is_pressed(const DioApp *app, const char *action) {
    const Action *found = find_or_log(app, action, __func__);
    if (!found || !input_shows_edges(app)) return false;
    return input_reads_step(app) ? switch_pressed(found->state) : found->frame_presses > 0;
}

bool dio_action_is_released(const DioApp *app, const char *action) {
    const Action *found = find_or_log(app, action, __func__);
    if (!found || !input_shows_edges(app)) return false;
    return input_reads_step(app) ? switch_released(found->state) : found->frame_releases > 0;
}

float dio_action_value(const DioApp *app, const char *action) {
    const Action *found = find_for_caller(app, action, __func__);
    if (!found || found->bindings.list.count == 0) return 0;
    DioVec2 v = found->vector;
    if (found->bindings.list.items[0].count != BINDING_STICK) return v.x;
    return float_min(sqrtf(v.x * v.x + v.y * v.y), 1);
}

static DioVec2 vector_of(const DioApp *app, const char *name, const char *function) {
    const Action *found = find_for_caller(app, name, function);
    if (!found || found->bindings.list.count == 0) return (DioVec2){0, 0};
    if (found->bindings.list.items[0].count == BINDING_BUTTON && is_new_mistake(app->input, name)) {
        log_write(
            &app->assets->log, DIO_LOG_ERROR,
            "%s: action \"%.200s\" is bound to buttons, which have no direction; bind it to a "
            "stick, such as \"WASD\" or \"A/D/S/W\"",
            function, name);
    }
    return found->vector;
}

DioVec2 dio_action_vector(const DioApp *app, const char *action) {
    return vector_of(app, action, __func__);
}

DioVec2 dio_action_vector_2d(const DioApp *app, const char *action) {
    DioVec2 vector = vector_of(app, action, __func__);
    return (DioVec2){vector.x, 0 - vector.y};
}

const char *dio_control_pressed(const DioApp *app, int32_t player) {
    if (!app || !input_shows_edges(app)) return NULL;
    Input *input = app->input;
    for (uint32_t i = 0; i < CONTROL_COUNT; i++) {
        Control control = (Control)i;
        bool pressed = input_reads_step(app) ? switch_pressed(input->latch.switches[control])
                                             : input->latch.pressed_in_frame[control];
        if (!pressed) continue;
        if (control >= FIRST_PAD && player != ANY_PLAYER && control_player(control) != player) {
            continue;
        }
        control_name(control_for_player(control, player), input->control_name);
        if (input->control_name[0]) return input->control_name;
    }
    return NULL;
}

const char *dio_pad_name(const DioApp *app, int32_t player) {
    if (!app || player < 1 || player > DIO_MAX_PLAYERS) return NULL;
    const char *name = app->input->seen.pad_names[player - 1];
    return name[0] ? name : NULL;
}
