#include "game/journal.h"

#include <string.h>

static char words[4096], taken[4096];

void journal_write(const char *format, ...) {
    if (words[0]) text_format(strchr(words, 0), sizeof words - strlen(words), " ");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(strchr(words, 0), sizeof words - strlen(words), format, arguments);
    va_end(arguments);
}

const char *journal_take(void) {
    memcpy(taken, words, sizeof words);
    words[0] = '\0';
    return taken;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters): these have their callbacks' signatures

void journal_timer(DioApp *app, DioTimer timer, void *user) { journal_write("%s", (char *)user); }

void journal_tween(DioApp *app, DioTween tween, void *user) { journal_write("%s", (char *)user); }

void journal_event(DioApp *app, const DioEvent *event, void *user) {
    journal_write("%s", (char *)user);
}

void journal_node(DioApp *app, DioNode node, float seconds, void *user) {
    journal_write("%s", (char *)user);
}

static void write_enter(DioApp *app, void *argument, void *user) {
    journal_write("+%s%s", (char *)user, argument ? (char *)argument : "");
}

static void write_exit(DioApp *app, void *user) { journal_write("-%s", (char *)user); }

static void write_update(DioApp *app, float seconds, void *user) {
    journal_write("%s", (char *)user);
}

// NOLINTEND(misc-unused-parameters)

DioStage journal_stage(const char *name) {
    return (DioStage){
        .enter = write_enter, .exit = write_exit, .update = write_update, .user = (void *)name};
}

void enter_stage(DioApp *app, int32_t id, const char *name) {
    DioStage stage = journal_stage(name);
    DioStageChangeOptions now = dio_stage_change_options();
    now.force = true;
    assert_true(dio_stage_set(app, id, &stage, NULL) &&
                dio_stage_change(app, id, NULL, &now, NULL));
    assert_int_equal(dio_stage_current(app), id);
    journal_take();
}

int journal_set_up(void **state) {
    journal_take();
    return world_set_up(state);
}
