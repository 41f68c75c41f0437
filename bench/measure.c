#include "measure.h"

#include "core/memory_use.h"
#include "platform/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { WARM_UP_ITERATIONS = 2 };

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static struct rusage children_usage(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage;
}

static double processor_ms(void) {
    struct rusage children = children_usage();
    struct timespec own = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
    return (double)(own.tv_sec + children.ru_utime.tv_sec + children.ru_stime.tv_sec) * 1e3 +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e3 +
           (double)own.tv_nsec / 1e6;
}

typedef struct Samples {
    double *ms, *cpu_ms;
} Samples;

static bool time_once(const Case *bench, Iteration iteration, Run *run, Samples samples, size_t at,
                      DioError *error) {
    if (bench->prepare && !bench->prepare(run, error)) return false;
    double cpu_start = processor_ms(), start = clock_seconds();
    bool done = iteration(run, error);
    samples.ms[at] = (clock_seconds() - start) * 1000;
    samples.cpu_ms[at] = processor_ms() - cpu_start;
    return done;
}

static bool time_all(const Case *bench, Result *result, DioError *error) {
    size_t count = (size_t)result->iterations;
    double *times = calloc(4 * count, sizeof *times);
    if (!times) return error_no_memory(error);
    Samples own = {times, times + count}, baseline = {times + 2 * count, times + 3 * count};
    Iteration other = result->has_baseline ? bench->baseline : NULL;
    bool done = true;
    for (size_t i = 0; done && i < WARM_UP_ITERATIONS + count; i++) {
        size_t at = i < WARM_UP_ITERATIONS ? 0 : i - WARM_UP_ITERATIONS;
        done = time_once(bench, bench->iterate, &result->run, own, at, error) &&
               (!other || time_once(bench, other, &result->run, baseline, at, error));
    }
    result->own = (Times){median(own.ms, count), median(own.cpu_ms, count)};
    result->baseline = (Times){median(baseline.ms, count), median(baseline.cpu_ms, count)};
    free(times);
    return done;
}

static bool save_picture(const Run *run, const char *path, DioError *error) {
    return run->pictured
               ? dio_app_screenshot(run->pictured, path, error)
               : error_set(error, DIO_ERROR_ARGUMENT, "%s",
                           "it has no picture; --picture is for crowd, scene and sprites");
}

bool measure(const Case *bench, const Request *request, Result *result) {
    bool is_same = bench->baseline_is_one_thread && request->settings.threads == 1;
    *result = (Result){.run.state = calloc(1, bench->state_size),
                       .iterations = request->iterations ? request->iterations : bench->iterations,
                       .has_baseline = request->baseline && bench->baseline && !is_same};
    DioError error = {DIO_ERROR_MEMORY, "out of memory"};
    bool done = result->run.state && bench->set_up(&result->run, &request->settings, &error) &&
                time_all(bench, result, &error);
    int64_t own = process_memory().peak, child = (int64_t)children_usage().ru_maxrss * 1024;
    result->peak_bytes = own > child ? own : child;
    done = done && (!bench->add_up || bench->add_up(&result->run, &error)) &&
           (!request->picture || save_picture(&result->run, request->picture, &error));
    if (result->run.state) bench->tear_down(&result->run);
    arena_release(&result->run.arena);
    free(result->run.state);
    result->run.state = NULL;
    if (!done) fprintf(stderr, "diorama-bench: %s: %s\n", bench->name, error.message);
    return done;
}

bool run_apart(bool (*work)(const void *input, void *result), const void *input, void *result,
               size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    pid_t child = shared != MAP_FAILED && fflush(stdout) == 0 ? fork() : -1;
    if (child == 0) _exit(work(input, shared) ? EXIT_SUCCESS : EXIT_FAILURE);
    int status = 0;
    bool ended = child > 0 && waitpid(child, &status, 0) == child;
    if (!ended) perror("diorama-bench: cannot run a process");
    if (WIFSIGNALED(status))
        fprintf(stderr, "diorama-bench: a case ended with signal %d\n", WTERMSIG(status));
    if (shared == MAP_FAILED) return false;
    memcpy(result, shared, size);
    munmap(shared, size);
    return ended && status == 0;
}

typedef struct Job {
    const Case *bench;
    const Request *request;
} Job;

static bool measure_job(const void *input, void *result) {
    const Job *job = input;
    return measure(job->bench, job->request, result);
}

bool measure_apart(const Case *bench, const Request *request, Result *result) {
    return run_apart(measure_job, &(Job){bench, request}, result, sizeof *result);
}
