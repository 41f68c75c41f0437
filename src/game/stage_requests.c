// The public functions on stages. They only register and ask; stages.c does the changing.
#include "core/options.h"
#include "game/app.h"

#include <string.h>

static const char *const built_in_names[] = {"LOADING",   "MENU",     "READY", "PLAY",
                                             "GAME_OVER", "GAME_END", "SCORE", "CREDITS",
                                             "SETTINGS",  "DEFAULT"};

static const DioField change_fields[] = {
    FIELD(DioStageChangeOptions, force, BOOL, "off",
          .help = "Changes at once, if no callback is running and there is no transition."),
};
static const DioFieldTable change_table =
    FIELD_TABLE(DioStageChangeOptions, dio_stage_change_options, change_fields);

void dio_stage_change_options_init(DioStageChangeOptions *options, size_t size) {
    options_init(&change_table, options, size);
}

static bool is_built_in(int32_t id) { return id >= 0 && id < (int32_t)COUNT_OF(built_in_names); }

static void append_name(char *list, size_t capacity, int32_t id) {
    char name[32];
    if (is_built_in(id)) {
        text_format(name, sizeof name, "DIO_STAGE_%s", built_in_names[id]);
    } else {
        text_format(name, sizeof name, "%d", id);
    }
    text_list_append(list, capacity, name);
}

static bool require_stage(const Stages *stages, int32_t id, const char *function, DioError *error) {
    KnownStage found;
    if (stages_find(stages, id, &found)) return true;
    char wanted[64] = "", names[640] = "DIO_STAGE_LOADING, DIO_STAGE_DEFAULT";
    append_name(wanted, sizeof wanted, id);
    for (uint32_t i = 0; i < stages->known.count; i++) {
        int32_t known = stages->known.items[i].id;
        if (known != DIO_STAGE_LOADING && known != DIO_STAGE_DEFAULT)
            append_name(names, sizeof names, known);
    }
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "%s: there is no stage %s; register it with dio_stage_set, or use one of: %s",
                     function, wanted, names);
}

static bool set_stage(Stages *stages, int32_t id, const DioStage *stage, size_t size,
                      DioError *error) {
    if (!stage || (!is_built_in(id) && id < DIO_STAGE_USER)) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "dio_stage_set needs a stage, and a built-in id or one from "
                         "DIO_STAGE_USER up; it was given %d",
                         id);
    }
    KnownStage known = {.id = id};
    memcpy(&known.callbacks, stage, size < sizeof *stage ? size : sizeof *stage);
    for (uint32_t i = 0; i < stages->known.count; i++) {
        if (stages->known.items[i].id != id) continue;
        stages->known.items[i] = known;
        return true;
    }
    return ARRAY_PUSH(stages->known, known) || error_no_memory(error);
}

bool dio_stage_set_sized(DioApp *app, int32_t id, const DioStage *stage, size_t size,
                         DioError *error) {
    DioError failure;
    return (app_require(app, "dio_stage_set", &failure) &&
            set_stage(&app->stages, id, stage, size, &failure)) ||
           app_report(app, &failure, error);
}

// The app must be held.
static bool read_transition(DioApp *app, const DioTransitionOptions *given, Transition *transition,
                            DioError *error) {
    Transition read;
    bool shapeless = false;
    if (!transition_read(given, &read, &shapeless, error)) return false;
    *transition = read;
    if (shapeless) {
        log_write(&app->assets->log, DIO_LOG_WARNING, "%s",
                  "a mask transition has no shape, so the stage changes directly; give it radius_x "
                  "and radius_y, or points");
    }
    return true;
}

bool dio_stage_set_transition(DioApp *app, const DioTransitionOptions *transition,
                              DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    return app_finish_call(app, read_transition(app, transition, &app->stages.usual, &failure),
                           &failure, error);
}

// The stage that is on its way out still takes input, and must not open menus over the next one.
static bool is_being_covered(const Stages *stages) {
    const StageRequest *first = stages->requests.items;
    return stages->requests.count > 0 && first->action == STAGE_CHANGE && first->due;
}

// Room for the stage is made now, when the game can still be told that there is none.
static bool add_request(Stages *stages, StageRequest request, DioError *error) {
    if (request.action != STAGE_CHANGE && is_being_covered(stages)) return true;
    if (!ARRAY_RESERVE(stages->stack, (size_t)stages->requests.count + 2) ||
        !ARRAY_RESERVE(stages->requests, 1)) {
        return error_no_memory(error);
    }
    if (request.action == STAGE_CHANGE) stages->requests.count = 0;
    stages->requests.items[stages->requests.count++] = request;
    return true;
}

static bool change(DioApp *app, int32_t id, void *argument, const DioStageChangeOptions *options,
                   DioError *error) {
    Stages *stages = &app->stages;
    DioStageChangeOptions checked;
    Transition transition = stages->usual;
    if (!options_read(&change_table, options, &checked, error) ||
        !require_stage(stages, id, "dio_stage_change", error) ||
        (checked.transition && !read_transition(app, checked.transition, &transition, error)) ||
        !add_request(stages, (StageRequest){STAGE_CHANGE, id, argument, false}, error)) {
        return false;
    }
    stages->requested = transition;
    // Any other hold is a call further up the stack, which has run a callback: the log's, if no
    // other.
    if (checked.force && app->holds == 1 && transition.curtain.type == DIO_TRANSITION_NONE)
        stages_carry_out_first_request(app);
    return true;
}

bool dio_stage_change(DioApp *app, int32_t id, void *argument, const DioStageChangeOptions *options,
                      DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    return app_finish_call(app, change(app, id, argument, options, &failure), &failure, error);
}

bool dio_stage_push(DioApp *app, int32_t id, void *argument, DioError *error) {
    DioError failure;
    bool asked =
        app_require(app, __func__, &failure) &&
        require_stage(&app->stages, id, __func__, &failure) &&
        add_request(&app->stages, (StageRequest){STAGE_PUSH, id, argument, false}, &failure);
    return asked || app_report(app, &failure, error);
}

static bool check_pop(const Stages *stages, DioError *error) {
    uint32_t depth = stages->stack.count;
    for (uint32_t i = 0; i < stages->requests.count && !is_being_covered(stages); i++) {
        StageAction action = stages->requests.items[i].action;
        depth = action == STAGE_CHANGE ? 1 : action == STAGE_PUSH ? depth + 1 : depth - 1;
    }
    return depth > 1 ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s",
                     "dio_stage_pop: no stage is pushed; to leave the only one, change to another");
}

bool dio_stage_pop(DioApp *app, DioError *error) {
    DioError failure;
    bool asked = app_require(app, __func__, &failure) && check_pop(&app->stages, &failure) &&
                 add_request(&app->stages, (StageRequest){.action = STAGE_POP}, &failure);
    return asked || app_report(app, &failure, error);
}

int32_t dio_stage_current(const DioApp *app) {
    if (!app || app->stages.stack.count == 0) return DIO_STAGE_NONE;
    return app->stages.stack.items[app->stages.stack.count - 1].stage.id;
}

bool dio_stage_is_changing(const DioApp *app) {
    return app && (app->stages.requests.count > 0 || app->stages.cover.coverage > 0);
}
