// Disks that are slow, full or read-only. This program has its own fsync and rename, to watch them.
#include "game.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char calls[256]; // F and D for syncing a file and a folder, R for a rename
static atomic_int call_count, doomed_call = -1;
static atomic_bool stalled;

static bool may_proceed(char call) {
    int index = call_count++;
    if (index < (int)sizeof calls - 1) calls[index] = call;
    while (stalled) usleep(1000);
    errno = ENOSPC;
    return index != doomed_call;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved
int fsync(int file) {
    struct stat status;
    fstat(file, &status);
    return may_proceed(S_ISDIR(status.st_mode) ? 'D' : 'F') ? 0 : -1;
}

int rename(const char *from, const char *to) {
    return may_proceed('R') ? renameat(AT_FDCWD, from, AT_FDCWD, to) : -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static void forget_calls(void) {
    memset(calls, 0, sizeof calls);
    call_count = 0;
}

GAME_TEST(g11_each_file_is_synced_and_renamed_and_then_its_folder_is_synced) {
    forget_calls();
    game_store(game, "coins", 1);
    assert_string_equal(calls, "D"
                               "FRD"
                               "FRD"); // the new folder, the save, the backup
}

GAME_TEST(g11_a_failure_at_any_point_is_reported_and_leaves_whole_files) {
    for (int doomed = 0; doomed < 6; doomed++) {
        game_store(game, "coins", 100);
        const char *old = game_read(game, SAVE);
        forget_calls();
        doomed_call = doomed;
        dio_save_set_int(app, "coins", 200, NULL);
        // The thread may fail by itself first, and then the flush is the second try.
        if (!dio_save_flush(app, error))
            assert_contains(error->message, "cannot be written");
        else
            assert_contains(game->log, "cannot be written");
        const char *save = game_read(game, SAVE), *backup = game_read(game, BACKUP);
        doomed_call = -1;
        assert_true(dio_save_flush(app, NULL));
        const char *new = game_read(game, SAVE);
        assert_contains(new, "\"coins\": 200");
        assert_true(strcmp(save, old) == 0 || strcmp(save, new) == 0);
        assert_true(strcmp(backup, old) == 0 || strcmp(backup, new) == 0);
        game_restart(game);
    }
}

static void step_until_logged(Game *game, const char *part) {
    for (int tries = 0; tries < 12000 && !strstr(game->log, part); tries++) {
        dio_app_step(game->app, 0.01f);
        usleep(5000);
    }
}

GAME_TEST(g11_a_disk_that_fills_in_mid_write_keeps_the_old_save_until_there_is_room) {
    game_store(game, "coins", 1);
    const char *old = game_read(game, SAVE);
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max}), 0);
    dio_save_set_int(app, "coins", 2, NULL);
    step_until_logged(game, "not saved yet");
    bool flushed = dio_save_flush(app, error);
    const char *meanwhile = game_read(game, SAVE);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);

    assert_false(flushed);
    assert_int_equal(error->code, DIO_ERROR_IO);
    assert_string_equal(meanwhile, old);
    step_until_logged(game, "works again");
    const char *report = strstr(game->log, "2: the game is not saved yet");
    assert_non_null(report);
    assert_null(strstr(report + 1, "2: the game"));
    assert_contains(game->log, "0: saving works again");
    assert_contains(game_read(game, SAVE), "\"coins\": 2");
    assert_int_equal(game_count_files(game, "saves/*.tmp"), 0);
}

GAME_TEST(a_read_only_folder_can_be_read_and_says_what_is_lost) {
    enum { NOBODY = 65534 };
    game_store(game, "coins", 1);
    game_restart(game);
    const char *folder = scratch_path(&game->scratch, "saves");
    scratch_write_text(&game->scratch, SAVE, "{");
    assert_int_equal(chmod(scratch_path(&game->scratch, BACKUP), 0444), 0);
    assert_int_equal(chmod(scratch_path(&game->scratch, SAVE), 0444), 0);
    assert_int_equal(chmod(game->scratch.folder, 0755) | chmod(folder, 0555), 0);
    bool is_root = geteuid() == 0; // whom permissions do not stop
    if (is_root && seteuid(NOBODY) != 0) skip();
    dio_save_register_int(app, "coins", 0, NULL);
    int64_t coins = dio_save_get_int(app, "coins", NULL);
    dio_save_set_int(app, "coins", 2, NULL);
    dio_app_destroy(app);
    game->app = NULL;
    if (is_root) assert_int_equal(seteuid(0) | prctl(PR_SET_DUMPABLE, 1), 0);
    assert_int_equal(chmod(folder, 0755), 0);

    assert_int_equal(coins, 1);
    assert_contains(game->log, "The repair failed");
    assert_contains(game->log, "2: the latest changes to the save are lost");
    assert_contains(game->log, strerror(EACCES));
}

GAME_TEST(steps_go_on_while_the_disk_hangs_and_their_changes_become_one_write) {
    game_store(game, "coins", 0);
    forget_calls();
    stalled = true;
    dio_save_set_int(app, "coins", 1, NULL);
    while (call_count == 0) usleep(1000);
    for (int coins = 2; coins <= 1000; coins++) {
        dio_save_set_int(app, "coins", coins, NULL);
        dio_app_step(app, 0.01f);
    }
    stalled = false;
    assert_true(dio_save_flush(app, NULL));
    assert_int_equal(call_count, 2 * 6);
    assert_contains(game_read(game, SAVE), "\"coins\": 1000");
}

GAME_TEST(setting_the_same_value_writes_nothing) {
    game_store(game, "coins", 1);
    forget_calls();
    game_store(game, "coins", 1);
    game_restart(game);
    game_store(game, "coins", 1);
    game_restart(game);
    assert_int_equal(call_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(g11_each_file_is_synced_and_renamed_and_then_its_folder_is_synced),
        game_test(g11_a_failure_at_any_point_is_reported_and_leaves_whole_files),
        game_test(g11_a_disk_that_fills_in_mid_write_keeps_the_old_save_until_there_is_room),
        game_test(a_read_only_folder_can_be_read_and_says_what_is_lost),
        game_test(steps_go_on_while_the_disk_hangs_and_their_changes_become_one_write),
        game_test(setting_the_same_value_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
