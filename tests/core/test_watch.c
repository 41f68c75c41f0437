// Each test runs with the system's notifications, and again without.
#include "core/watch.h"
#include "core/worker.h"
#include "support/check.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SETTLE 0.02
#define PATIENCE 60.0

static Scratch scratch;
static Watch *watch;

static const char *at(const char *name) { return scratch_path(&scratch, name); }
static void save(const char *name, const char *text) { scratch_write_text(&scratch, name, text); }

static int set_up(void **state) {
    setenv("DIORAMA_WATCH", *state ? *state : "", 1);
    watch = watch_create(SETTLE, &(DioError){0});
    return watch == NULL;
}

static int tear_down(void **state) {
    (void)state;
    watch_destroy(watch);
    scratch_remove(&scratch);
    return 0;
}

// Exactly these, as "+new ~changed -deleted old>moved", however they are split between waits.
static void expect(const char *wanted) {
    char list[256];
    text_format(list, sizeof list, " %s ", wanted);
    size_t start = strlen(at(""));
    while (list[strspn(list, " ")]) {
        WatchChanges changes = watch_wait(watch, PATIENCE);
        assert_int_not_equal(changes.count, 0);
        for (const WatchChange *change = changes.items; changes.count-- > 0; change++) {
            char told[128];
            text_format(told, sizeof told, " %s%c%s ",
                        change->old_path ? change->old_path + start : "", "+~>-"[change->kind],
                        change -> path + start);
            assert_contains(list, told);
            assert_true(watch_told_of(watch, change->path));
            memset(strstr(list, told), ' ', strlen(told));
        }
    }
}

TEST(files_in_a_folder_are_new_changed_moved_and_deleted) {
    save("old.txt", "1");
    save("deep/down/a.txt", "22");
    assert_int_equal(symlink(at(""), at("deep/loop")), 0);
    assert_true(watch_add_folder(watch, at("")));
    save(".hidden/x", "");
    save("deep/down/a.txt", "333");
    save("fresh/folder/b.txt", "4444");
    assert_int_equal(unlink(at("old.txt")), 0);
    expect("-old.txt ~deep/down/a.txt +fresh/folder/b.txt");
    assert_int_equal(rename(at("deep/down"), at("up")), 0);
    expect("deep/down/a.txt>up/a.txt");
    save("up/a.txt", "55555");
    expect("~up/a.txt");
}

TEST(r1_replacing_by_rename_is_one_change_even_with_the_same_size_and_time) {
    save("model.glb", "old");
    save(".next", "new");
    struct timespec times[2] = {{1000, 0}, {1000, 0}};
    utimensat(AT_FDCWD, at("model.glb"), times, 0);
    utimensat(AT_FDCWD, at(".next"), times, 0);
    assert_true(watch_add_folder(watch, at("")));
    assert_int_equal(rename(at(".next"), at("model.tmp")), 0);
    assert_int_equal(rename(at("model.glb"), at("model.bak")), 0);
    assert_int_equal(rename(at("model.tmp"), at("model.glb")), 0);
    assert_int_equal(unlink(at("model.bak")), 0);
    expect("~model.glb");
}

TEST(single_files_may_be_absent_or_changed_since_they_were_read) {
    save("stale.png", "1");
    FileStamp as_read = file_stamp(at("stale.png"));
    save("stale.png", "22");
    save("dropped.png", "1");
    assert_true(watch_add_file(watch, at("stale.png"), as_read));
    assert_true(watch_add_file(watch, at("later.png"), (FileStamp){0}));
    assert_true(watch_add_file(watch, at("dropped.png"), file_stamp(at("dropped.png"))));
    watch_forget_file(watch, at("dropped.png"));
    expect("~stale.png");
    save("dropped.png", "22");
    save("stranger.png", "1");
    save("later.png", "1");
    expect("+later.png");
}

// The settling time is so long that no pause of this test's own can pass for it.
TEST(r1_a_file_is_not_told_of_before_it_has_settled) {
    Watch *patient = watch_create(10 * PATIENCE, &(DioError){0});
    assert_true(watch_add_folder(patient, at("")) && watch_add_folder(watch, at("")));
    save("model.glb", "half");
    expect("+model.glb");
    assert_int_equal(watch_wait(patient, 2 * SETTLE).count, 0);
    watch_destroy(patient);
}

TEST(r1_a_file_that_is_still_open_has_not_settled) {
    assert_true(watch_add_folder(watch, at("")));
    FILE *file = fopen(at("model.obj"), "w");
    assert_non_null(file);
    double began = worker_clock();
    fputs("v 0 0 0\n", file);
    fflush(file);
    uint32_t early = watch_wait(watch, 10 * SETTLE).count;
    assert_true(early == 0 || worker_clock() - began > 5);
    fclose(file);
    if (early == 0) expect("+model.obj");
}

static void *interrupt(void *context) {
    watch_interrupt(context);
    return NULL;
}

TEST(another_thread_can_end_a_wait) {
    Worker other;
    worker_init(&other);
    assert_true(worker_start(&other, interrupt, watch, &(DioError){0}));
    assert_int_equal(watch_wait(watch, INFINITY).count, 0);
    worker_release(&other);
}

#define hinted(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)
#define polled(name) cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, "poll")
#define both(name) hinted(name), polled(name)

int main(void) {
    const struct CMUnitTest tests[] = {
        both(files_in_a_folder_are_new_changed_moved_and_deleted),
        both(r1_replacing_by_rename_is_one_change_even_with_the_same_size_and_time),
        both(single_files_may_be_absent_or_changed_since_they_were_read),
        both(r1_a_file_is_not_told_of_before_it_has_settled),
        hinted(r1_a_file_that_is_still_open_has_not_settled),
        hinted(another_thread_can_end_a_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
