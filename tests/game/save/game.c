#include "game.h"

#include "core/file.h"
#include "game/save/saves.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void keep_message(DioLogLevel level, const char *message, void *user) {
    Game *game = user;
    size_t length = strlen(game->log);
    text_format(game->log + length, sizeof game->log - length, "%d: %s\n", level, message);
}

DioApp *game_open_app(Game *game, const char *title, const char *save_folder) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = options.threads = 1;
    options.shader_cache = false;
    options.save_folder = save_folder;
    DioApp *app = dio_app_create(title, &options, NULL);
    assert_non_null(app);
    dio_assets_on_log(dio_app_assets(app), keep_message, game);
    return app;
}

int game_set_up(void **state) {
    Game *game = *state = calloc(1, sizeof *game);
    assert_non_null(game);
    game->app = game_open_app(game, "test", scratch_path(&game->scratch, "saves"));
    return 0;
}

int game_tear_down(void **state) {
    Game *game = *state;
    dio_app_destroy(game->app);
    scratch_remove(&game->scratch);
    free(game);
    return 0;
}

void game_restart(Game *game) {
    saves_destroy(game->app);
    game->log[0] = '\0';
}

int64_t game_integer(Game *game, const char *key) {
    if (!dio_save_register_int(game->app, key, -1, &game->error))
        fail_msg("%s", game->error.message);
    return dio_save_get_int(game->app, key, NULL);
}

void game_store(Game *game, const char *key, int64_t value) {
    game_integer(game, key);
    assert_true(dio_save_set_int(game->app, key, value, NULL));
    if (!dio_save_flush(game->app, &game->error)) fail_msg("%s", game->error.message);
}

const char *game_read(Game *game, const char *name) {
    Bytes text;
    DioError error;
    bool found = file_read(scratch_path(&game->scratch, name), &game->scratch.arena, &text, &error);
    return found ? (const char *)text.data : NULL;
}

void game_await(Game *game, const char *name, const char *part) {
    for (int tries = 0; tries < 12000; tries++) {
        const char *text = game_read(game, name);
        if (text && strstr(text, part)) return;
        usleep(5000);
    }
    fail_msg("%s never held %s", name, part);
}

size_t game_count_files(Game *game, const char *pattern) {
    glob_t files = {0};
    glob(scratch_path(&game->scratch, pattern), GLOB_PERIOD, NULL, &files);
    size_t count = files.gl_pathc;
    globfree(&files);
    return count;
}
