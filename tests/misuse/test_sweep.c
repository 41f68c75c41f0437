// Calls every public function validly, and then with one bad argument at a time.
//
//     test_misuse_sweep [--thorough] [PATTERN]     such as 'dio_camera_*'
#include "core/array.h"
#include "misuse/playground.h"
#include "misuse/sweep.h"
#include "support/check.h"

#include <fnmatch.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static SweepOptions options = {.pattern = "*"};

// cmocka would catch these, and go on with its tests in the child.
static const int fatal_signals[] = {SIGFPE, SIGILL, SIGSEGV, SIGBUS, SIGSYS};
static struct sigaction first_handlers[COUNT_OF(fatal_signals)];

static void run_child(Progress *progress, const char *folder) {
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &first_handlers[i], NULL);
#ifndef MISUSE_SANITIZED // which has a limit of its own: see calls.cmake
    // A guard that lets a vast count through must not take the machine's memory.
    setrlimit(RLIMIT_DATA, &(struct rlimit){(rlim_t)2 << 30, (rlim_t)2 << 30});
#endif
    // No call may reach the user's display or speakers.
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    setenv("XDG_DATA_HOME", folder, 1);
    // Such small pictures are not worth Mesa's threads, or its optimiser.
    setenv("LP_NUM_THREADS", "0", 1);
    setenv("GALLIVM_PERF", "nopt", 1);
    if (chdir(folder) != 0) abort();
    sweep_run(progress, options);
    exit(0); // which looks for leaks
}

static void tell_of_death(const Progress *progress, int status) {
    bool hung = WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM);
    printf("%s: %s\n", progress->doing[0] ? progress->doing : "the start of the sweep",
           hung                  ? "it hangs"
           : WIFSIGNALED(status) ? strsignal(WTERMSIG(status))
                                 : "a sanitizer reports it");
}

// A sweep that dies is taken up again at the next call, so that one run lists every failure.
static void sweep_to_the_end(Progress *progress, const char *folder) {
    *progress = (Progress){.place.spot = VALID_CALL};
    do {
        progress->doing[0] = '\0';
        fflush(NULL);
        pid_t child = fork();
        if (child == 0) run_child(progress, folder);
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        if (status == 0) return;
        tell_of_death(progress, status);
        progress->failures++;
        progress->place.value++;
    } while (progress->doing[0] && !progress->is_finished);
}

TEST(every_function_survives_every_bad_argument) {
    Scratch scratch = {0};
    playground_write_files(&scratch);
    Progress *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(shared != MAP_FAILED);
    sweep_to_the_end(shared, scratch.folder);
    Progress done = *shared;
    munmap(shared, sizeof *shared);
    scratch_remove(&scratch);

    int functions = 0, forms = 0;
    for (const Function *function = api_functions; function->name; function++) {
        if (fnmatch(options.pattern, function->name, 0) != 0) continue;
        functions++;
        forms += function->forms;
    }
    printf("%d functions: %d of %d valid calls succeed; %d bad calls, %d refused; %d pictures\n",
           functions, done.successes, forms, done.bad_calls, done.refusals, done.pictures);
    assert_int_equal(done.failures, 0);
    assert_true(functions > 0);
    assert_int_equal(done.successes, forms);
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        if (strcmp(arguments[i], "--thorough") == 0) {
            options.thorough = true;
        } else {
            options.pattern = arguments[i];
        }
    }
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], NULL, &first_handlers[i]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_function_survives_every_bad_argument),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
