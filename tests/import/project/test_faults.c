// Imports that are killed, meet a full disk or race, and what an import opens. The build sends the
// library's calls to the system through the wrappers here.
#include "workshop.h"

#include "core/file_mark.h"
#include "core/file_steps.h"
#include "core/folder_walk.h"
#include "core/path_parts.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Fault { FAULT_NONE, FAULT_KILL, FAULT_ONCE, FAULT_FROM_THEN_ON } Fault;

static _Atomic Fault fault;
static atomic_long changes, doomed_change, opens, source_opens, looks, folder_syncs;
static void (*_Atomic before_source_opens)(void);

// Counts one change to the disk, and says whether it fails. A full disk can still delete.
static bool change_fails(bool needs_room) {
    long number = ++changes;
    if (fault == FAULT_NONE || number < doomed_change) return false;
    if (fault == FAULT_KILL) kill(getpid(), SIGKILL);
    errno = ENOSPC;
    return fault == FAULT_ONCE ? number == doomed_change : needs_room;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
int __real_open(const char *path, int flags, ...);
ssize_t __real_write(int file, const void *bytes, size_t size);
int __real_rename(const char *from, const char *to);
int __real_mkdir(const char *path, mode_t mode);
int __real_remove(const char *path);
int __real_stat(const char *path, struct stat *status);

int __wrap_open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = flags & O_CREAT ? va_arg(rest, int) : 0;
    va_end(rest);
    opens++;
    const char *ending = path_ending(path);
    if (!strstr(path, "/.diorama/") && *ending && strstr(".obj.mtl.json.png", ending) &&
        !strstr(path, "/diorama.json")) {
        source_opens++;
        if (before_source_opens) before_source_opens();
    }
    return flags & O_EXCL && change_fails(true) ? -1 : __real_open(path, flags, mode);
}

// In two steps, so that a fault can leave half a file.
ssize_t __wrap_write(int file, const void *bytes, size_t size) {
    static _Thread_local bool is_second_half;
    if (change_fails(true)) return -1;
    is_second_half = !is_second_half && size > 1;
    return __real_write(file, bytes, is_second_half ? size / 2 : size);
}

int __wrap_rename(const char *from, const char *to) {
    return change_fails(true) ? -1 : __real_rename(from, to);
}

int __wrap_mkdir(const char *path, mode_t mode) {
    return change_fails(true) ? -1 : __real_mkdir(path, mode);
}

int __wrap_remove(const char *path) { return change_fails(false) ? -1 : __real_remove(path); }

// The power stays on, so there is no need to wait for the disk.
int __wrap_fsync(int file) {
    struct stat status;
    folder_syncs += fstat(file, &status) == 0 && S_ISDIR(status.st_mode);
    return change_fails(true) ? -1 : 0;
}

int __wrap_stat(const char *path, struct stat *status) {
    looks++;
    return __real_stat(path, status);
}
// NOLINTEND(bugprone-reserved-identifier)

// What an undisturbed re-import goes from and to.
typedef struct Story {
    const char *prefab, *contents;
    uint64_t before, after;
    bool loses_records; // as in a fresh checkout
} Story;

static void set_the_scene(Workshop *shop, const Story *story) {
    shop_remove(shop, "art");
    shop_export(shop, 1, "art/yard.glb");
    shop_write(shop, "art/yard.glb.meta",
               "{\"version\": 1, \"id\": \"8a0f6b1e-52c4-4d0b-9f6e-3b7a1c2d4e5f\"}");
    shop_import(shop, "art/yard.glb");
    if (story->loses_records) shop_remove(shop, "art/.diorama");
    shop_export(shop, 3, "art/yard.glb");
}

static Story rehearse(Workshop *shop, bool loses_records) {
    Story story = {.prefab = shop_path(shop, "art/yard.dioprefab"), .loses_records = loses_records};
    shop->options.threads = 1;
    set_the_scene(shop, &story);
    story.before = fingerprint_of(story.prefab);
    shop_import(shop, "art/yard.glb");
    story.after = fingerprint_of(story.prefab);
    story.contents = shop_contents(shop, "art");
    assert_true(story.before && story.after && story.before != story.after);
    return story;
}

// Whether the new set is in use. Either way, the next run must end as the rehearsal did.
static bool check_whole_and_finish(Workshop *shop, const Story *story) {
    uint64_t found = fingerprint_of(story->prefab);
    if (found != story->before && found != story->after)
        fail_msg("the products are mixed or unusable after change %ld", (long)doomed_change);
    shop_import(shop, "art/yard.glb");
    assert_string_equal(shop_contents(shop, "art"), story->contents);
    assert_false(file_name_is_taken(shop_path(shop, "art/.diorama/stage")));
    assert_string_equal(
        notes_of(shop, shop->result->notes, shop->result->note_count, "edit-replaced"), "");
    return found == story->after;
}

static pid_t start_import(Workshop *shop, const char *name, Fault childs_fault) {
    dio_import_destroy(shop->import);
    shop->import = NULL;
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) return child;
    changes = 0;
    fault = childs_fault;
    _exit(shop_try(shop, name) ? 0 : 1);
}

// False if it was killed.
static bool await(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) return false;
    assert_int_equal(status, 0);
    return true;
}

static void kill_at_each_change(Workshop *shop, bool loses_records) {
    Story story = rehearse(shop, loses_records);
    int left[2] = {0};
    for (doomed_change = 1;; doomed_change++) {
        set_the_scene(shop, &story);
        if (await(start_import(shop, "art/yard.glb", FAULT_KILL))) break;
        left[check_whole_and_finish(shop, &story)]++;
    }
    assert_true(left[0] > 20 && left[1] > 10);
}

WORKSHOP_TEST(a_kill_at_any_change_leaves_one_whole_set_and_the_next_run_finishes) {
    kill_at_each_change(shop, false);
}

WORKSHOP_TEST(so_does_a_kill_in_a_fresh_checkout) { kill_at_each_change(shop, true); }

static void fail_each_change(Workshop *shop, Fault kind) {
    Story story = rehearse(shop, false);
    for (doomed_change = 1;; doomed_change++) {
        set_the_scene(shop, &story);
        changes = 0;
        fault = kind;
        bool succeeded = shop_try(shop, "art/yard.glb");
        fault = FAULT_NONE;
        if (changes < doomed_change) break;
        if (!succeeded) assert_int_equal(shop->error.code, DIO_ERROR_IO);
        assert_true(check_whole_and_finish(shop, &story) || !succeeded);
    }
    assert_true(doomed_change > 40);
}

WORKSHOP_TEST(a_disk_that_fills_at_any_change_leaves_one_whole_set) {
    fail_each_change(shop, FAULT_FROM_THEN_ON);
}

WORKSHOP_TEST(so_does_any_one_change_that_fails) { fail_each_change(shop, FAULT_ONCE); }

// The last has ids already, as in a fresh checkout.
static const char *const newcomers[] = {"art/a", "art/b", "art/yard"};

static void bring_newcomers(Workshop *shop) {
    shop_remove(shop, "art");
    shop_write(shop, "art/a.obj", TRIANGLE);
    shop_write(shop, "art/b.obj", TRIANGLE "f 3 2 1\n");
    shop_export(shop, 1, "art/yard.glb");
    shop_write(shop, "art/yard.glb.meta",
               "{\"version\": 1, \"id\": \"8a0f6b1e-52c4-4d0b-9f6e-3b7a1c2d4e5f\"}");
}

static const char *prefab_of_newcomer(Workshop *shop, size_t index) {
    return shop_path(shop, arena_format(&shop->scratch.arena, "%s.dioprefab", newcomers[index]));
}

static uint32_t count_files(Workshop *shop, const char *folder) {
    PathList files = {0};
    assert_true(
        folder_walk(shop_path(shop, folder), &shop->scratch.arena, &files, NULL, &shop->error));
    free(files.items);
    return files.count;
}

static void disturb_newcomers(Workshop *shop, Fault kind) {
    shop->options.threads = 1;
    bring_newcomers(shop);
    changes = 0;
    shop_import(shop, "art");
    long all_changes = changes;
    uint32_t files = count_files(shop, "art");
    uint64_t whole[COUNT_OF(newcomers)];
    for (size_t i = 0; i < COUNT_OF(whole); i++)
        assert_true(whole[i] = fingerprint_of(prefab_of_newcomer(shop, i)));
    for (doomed_change = 1; doomed_change < all_changes; doomed_change++) {
        bring_newcomers(shop);
        if (kind == FAULT_KILL) {
            assert_false(await(start_import(shop, "art", kind)));
        } else {
            changes = 0;
            fault = kind;
            bool succeeded = shop_try(shop, "art");
            fault = FAULT_NONE;
            if (!succeeded) assert_int_equal(shop->error.code, DIO_ERROR_IO);
        }
        for (size_t i = 0; i < COUNT_OF(whole); i++) {
            const char *prefab = prefab_of_newcomer(shop, i);
            assert_true(!file_name_is_taken(prefab) || fingerprint_of(prefab) == whole[i]);
        }
        shop_import(shop, "art");
        for (size_t i = 0; i < COUNT_OF(whole); i++)
            assert_true(fingerprint_of(prefab_of_newcomer(shop, i)) == whole[i]);
        assert_int_equal(count_files(shop, "art"), files);
        assert_false(file_name_is_taken(shop_path(shop, "art/.diorama/stage")));
    }
}

WORKSHOP_TEST(a_kill_in_a_first_import_leaves_each_source_whole_or_without_a_prefab) {
    disturb_newcomers(shop, FAULT_KILL);
}

WORKSHOP_TEST(so_does_a_disk_that_fills_in_it) { disturb_newcomers(shop, FAULT_FROM_THEN_ON); }

WORKSHOP_TEST(a_first_import_syncs_its_folders_no_more_often_for_more_sources) {
    long syncs[2];
    shop->options.threads = 1;
    for (int round = 0; round < 2; round++) {
        shop_remove(shop, "art");
        for (int i = 0; i < 2 + 3 * round; i++)
            shop_write(shop, arena_format(&shop->scratch.arena, "art/m%d.obj", i), TRIANGLE);
        file_clock_await_tick();
        folder_syncs = 0;
        shop_import(shop, "art");
        syncs[round] = folder_syncs;
        shop_import(shop, "art");
        assert_int_equal(shop->counts[DIO_IMPORT_UP_TO_DATE], 2 + 3 * round);
    }
    assert_int_equal(syncs[1], syncs[0]);
}

WORKSHOP_TEST(two_new_sources_that_want_one_name_both_get_their_own_mesh) {
    shop_write(shop, "a.obj", "o b\n" TRIANGLE "o c\nf 3 2 1\n");
    shop_write(shop, "a_b_0.obj", TRIANGLE "f 3 2 1\nf 1 3 2\n");
    shop->options.threads = 1;
    shop_import(shop, "");
    assert_contains(notes_of(shop, shop->result->notes, shop->result->note_count, "name-taken"),
                    "a_b_0.diomesh");
    assert_int_equal(shop_load(shop, "a.dioprefab")->meshes[0].index_count, 3);
    assert_int_equal(shop_load(shop, "a_b_0.dioprefab")->meshes[0].index_count, 9);
}

WORKSHOP_TEST(imports_at_once_agree_on_one_set_of_ids) {
    for (int round = 0; round < 4; round++) {
        shop_remove(shop, "art");
        shop_export(shop, 1, "art/yard.glb");
        shop_write(shop, "art/yard.obj", TRIANGLE);
        pid_t children[4];
        for (size_t i = 0; i < COUNT_OF(children); i++)
            children[i] = start_import(shop, "art", FAULT_NONE);
        for (size_t i = 0; i < COUNT_OF(children); i++) assert_true(await(children[i]));
        const char *contents = shop_contents(shop, "art");
        assert_null(strstr(contents, "_2."));
        shop_import(shop, "art");
        assert_int_equal(shop->counts[DIO_IMPORT_UP_TO_DATE], 2);
        shop->options.force = true;
        shop_import(shop, "art");
        shop->options.force = false;
        assert_string_equal(shop_contents(shop, "art"), contents);
    }
}

WORKSHOP_TEST(a_reader_that_races_imports_never_mixes_their_sets) {
    Story story = rehearse(shop, false);
    for (int round = 0; round < 20; round++) {
        shop_export(shop, round % 2 ? 3 : 1, "art/yard.glb");
        pid_t child = start_import(shop, "art/yard.glb", FAULT_NONE);
        int status = 0;
        while (waitpid(child, &status, WNOHANG) == 0) {
            uint64_t found = fingerprint_of(story.prefab);
            assert_true(found == story.before || found == story.after);
        }
        assert_int_equal(status, 0);
        assert_true(fingerprint_of(story.prefab) == (round % 2 ? story.after : story.before));
    }
}

static const char *exported_path;
static int saves_left;

// An exporter that saves each time that the file is about to be read, once more a little larger.
static void save_again(void) {
    if (saves_left == 0) return;
    saves_left--;
    int file = __real_open(exported_path, O_WRONLY | O_APPEND);
    if (__real_write(file, "f 1 2 3\n", 8) != 8) saves_left = -1;
    close(file);
}

WORKSHOP_TEST(r1_a_source_that_changes_during_its_import_is_read_again_or_left_alone) {
    shop_write(shop, "a.obj", TRIANGLE);
    exported_path = shop_path(shop, "a.obj");
    before_source_opens = save_again;
    saves_left = 2;
    shop_import(shop, "a.obj");
    assert_int_equal(shop_load(shop, "a.dioprefab")->meshes[0].index_count, 9);
    saves_left = 100;
    shop->options.force = true;
    assert_false(shop_try(shop, "a.obj"));
    before_source_opens = NULL;
    assert_contains(shop->error.message, "kept changing");
    assert_int_equal(shop_load(shop, "a.dioprefab")->meshes[0].index_count, 9);
}

static void add_files(Workshop *shop, int first, int end) {
    static const char *const files[][2] = {
        {"obj", "mtllib paint.mtl\n" TRIANGLE},
        {"png", "only its name matters"},
        {"json", "{\"hit_points\": 3}"},
        {"json", "{\"elements\": [{\"from\": [0, 0, 0], \"to\": [16, 16, 16], \"faces\": {\"up\": "
                 "{\"texture\": \"#top\"}}}]}"},
    };
    for (int i = first; i < end; i++) {
        Arena *arena = &shop->scratch.arena;
        shop_write(shop, arena_format(arena, "f%d/paint.mtl", i / 20), "newmtl red\nKd 1 0 0\n");
        shop_write(shop, arena_format(arena, "f%d/n%d.%s", i / 20, i, files[i % 4][0]),
                   files[i % 4][1]);
    }
    shop_import(shop, "");
}

static long calls_with_nothing_to_do(Workshop *shop, int sources) {
    changes = opens = source_opens = looks = 0;
    shop_import(shop, "");
    assert_int_equal(shop->counts[DIO_IMPORT_UP_TO_DATE], sources);
    assert_int_equal(source_opens, 0);
    assert_int_equal(changes, 0);
    return opens + looks;
}

WORKSHOP_TEST(with_nothing_to_do_no_source_is_opened_and_the_calls_grow_in_a_straight_line) {
    add_files(shop, 0, 20);
    long few = calls_with_nothing_to_do(shop, 10);
    add_files(shop, 20, 40);
    long step = calls_with_nothing_to_do(shop, 20) - few;
    add_files(shop, 40, 200);
    assert_int_equal(calls_with_nothing_to_do(shop, 100), few + 9 * step);

    // A file that was saved unchanged is read once, and not again.
    shop_write(shop, "f0/n0.obj", "mtllib paint.mtl\n" TRIANGLE);
    source_opens = 0;
    shop_import(shop, "");
    assert_int_equal(source_opens, 1);
    calls_with_nothing_to_do(shop, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(a_kill_at_any_change_leaves_one_whole_set_and_the_next_run_finishes),
        workshop_test(so_does_a_kill_in_a_fresh_checkout),
        workshop_test(a_disk_that_fills_at_any_change_leaves_one_whole_set),
        workshop_test(so_does_any_one_change_that_fails),
        workshop_test(a_kill_in_a_first_import_leaves_each_source_whole_or_without_a_prefab),
        workshop_test(so_does_a_disk_that_fills_in_it),
        workshop_test(a_first_import_syncs_its_folders_no_more_often_for_more_sources),
        workshop_test(two_new_sources_that_want_one_name_both_get_their_own_mesh),
        workshop_test(imports_at_once_agree_on_one_set_of_ids),
        workshop_test(a_reader_that_races_imports_never_mixes_their_sets),
        workshop_test(r1_a_source_that_changes_during_its_import_is_read_again_or_left_alone),
        workshop_test(with_nothing_to_do_no_source_is_opened_and_the_calls_grow_in_a_straight_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
