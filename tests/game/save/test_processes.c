// Processes that are killed while they save, and processes that share a save.
#include "game.h"

#include "game/save/saves.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { KILLS = 200, LONGEST_DIARY = 20000 };

// Every value follows from the turn, and the file's length varies with it.
static const char *diary_of(int64_t turn) {
    static char diary[LONGEST_DIARY];
    size_t length = (size_t)(turn * 7919 % LONGEST_DIARY);
    memset(diary, 'a' + (int)(turn % 26), length);
    diary[length] = '\0';
    return diary;
}

static bool register_keys(DioApp *app) {
    return dio_save_register_int(app, "turn", 0, NULL) &&
           dio_save_register_string(app, "diary", "", NULL) &&
           dio_save_register_number(app, "half", 0, NULL) &&
           dio_save_register_bool(app, "odd", false, NULL);
}

static void take_turn(DioApp *app, const DioEvent *event, void *user) {
    (void)event, (void)user;
    int64_t turn = dio_save_get_int(app, "turn", NULL) + 1;
    dio_save_set_int(app, "turn", turn, NULL);
    dio_save_set_string(app, "diary", diary_of(turn), NULL);
    dio_save_set_number(app, "half", (double)turn / 2, NULL);
    dio_save_set_bool(app, "odd", turn % 2, NULL);
}

// The child has a copy of the app, which has not used saves yet and draws nothing.
static pid_t fork_game(void) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

// It reports each turn that it knows to be on the disk. Without flushes, its steps race the writer.
static void play_for_ever(DioApp *app, bool flushes, int reports) {
    if (!register_keys(app)) _exit(1);
    dio_event_subscribe(app, DIO_EVENT_UPDATE, take_turn, NULL, NULL, NULL);
    int64_t safe = dio_save_get_int(app, "turn", NULL);
    while (write(reports, &safe, sizeof safe) == sizeof safe) {
        dio_app_step(app, 0.01f);
        if (!flushes) continue;
        if (!dio_save_flush(app, NULL)) break;
        safe = dio_save_get_int(app, "turn", NULL);
    }
    _exit(1);
}

// The last turn that the child reported.
static int64_t play_and_kill(DioApp *app, bool flushes, int whole_writes, useconds_t delay) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork_game();
    if (child == 0) play_for_ever(app, flushes, ends[1]);
    close(ends[1]);
    int64_t safe = -1;
    for (int i = 0; i <= whole_writes && read(ends[0], &safe, sizeof safe) > 0; i++) {}
    usleep(delay);
    int status = 0;
    assert_int_equal(kill(child, SIGKILL), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    while (read(ends[0], &safe, sizeof safe) > 0) {}
    close(ends[0]);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    return safe;
}

GAME_TEST(g11_a_process_killed_at_200_random_moments_reopens_with_one_whole_step) {
    unsigned seed = 11;
    int64_t turn = 0;
    for (int i = 0; i < KILLS; i++) {
        bool flushes = i % 4 != 0;
        int64_t safe =
            play_and_kill(app, flushes, flushes ? i % 2 : 0, (useconds_t)(rand_r(&seed) % 8000));
        assert_true(safe >= turn);
        assert_true(register_keys(app));
        turn = dio_save_get_int(app, "turn", NULL);
        assert_true(turn >= safe && (turn <= safe + 1 || !flushes));
        assert_string_equal(dio_save_get_string(app, "diary", NULL), diary_of(turn));
        assert_near(dio_save_get_number(app, "half", NULL), (double)turn / 2, 0);
        assert_int_equal(dio_save_get_bool(app, "odd", NULL), turn % 2);
        assert_string_equal(game->log, ""); // so the backup was never needed
        game_restart(game);
    }
    assert_true(turn >= KILLS / 2);
    // The save, its backup, the lock, and a temporary file for each of the first two at most.
    assert_true(game_count_files(game, "saves/*[a-z]*") <= 5);
    assert_int_equal(game_count_files(game, "saves/*damaged*"), 0);
}

enum { SHARED_WRITES = 20 };

static void write_own_keys(Game *game, char player) {
    for (int i = 0; i < SHARED_WRITES; i++) {
        const char key[] = {player, (char)('a' + i), '\0'};
        dio_save_register_int(game->app, key, -1, NULL);
        dio_save_set_int(game->app, key, i, NULL);
        dio_save_flush(game->app, NULL);
    }
    saves_destroy(game->app);
    _exit(game->log[0] != '\0');
}

GAME_TEST(two_processes_on_one_save_keep_each_others_keys) {
    pid_t children[2];
    for (int i = 0; i < 2; i++) {
        children[i] = fork_game();
        if (children[i] == 0) write_own_keys(game, "AB"[i]);
    }
    for (int i = 0; i < 2; i++) {
        int status = -1;
        assert_int_equal(waitpid(children[i], &status, 0), children[i]);
        assert_int_equal(status, 0);
    }
    for (int i = 0; i < 2 * SHARED_WRITES; i++) {
        const char key[] = {"AB"[i % 2], (char)('a' + i / 2), '\0'};
        assert_int_equal(game_integer(game, key), i / 2);
    }
    assert_string_equal(game->log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(g11_a_process_killed_at_200_random_moments_reopens_with_one_whole_step),
        game_test(two_processes_on_one_save_keep_each_others_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
