// What the drivers share: their command line, their timing and their line of JSON, all after
// diorama-bench's. It compiles as C and as C++.
#ifndef DIORAMA_BENCH_PEERS_DRIVER_H
#define DIORAMA_BENCH_PEERS_DRIVER_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WARM_UP_ITERATIONS = 2 };

typedef struct Options {
    const char *name, *model, *picture, *path;
    int iterations, pixels, batch;
    double size;
} Options;

typedef struct Result {
    long items, draw_calls;
    double ms, cpu_ms, sums[9];
    int sum_count;
} Result;

static inline void require(bool condition, const char *complaint) {
    if (condition) return;
    fprintf(stderr, "%s\n", complaint);
    exit(1);
}

static inline bool same(const char *a, const char *b) { return a && strcmp(a, b) == 0; }

static inline Options read_options(int argc, char **argv, const char *usage) {
    require(argc % 2 == 0, usage);
    Options options = {argv[1], NULL, NULL, NULL, 30, 64, 0, 1};
    for (int i = 2; i < argc; i += 2) {
        const char *flag = argv[i], *value = argv[i + 1];
        if (same(flag, "--model"))
            options.model = value;
        else if (same(flag, "--picture"))
            options.picture = value;
        else if (same(flag, "--path"))
            options.path = value;
        else if (same(flag, "--iterations"))
            options.iterations = atoi(value);
        else if (same(flag, "--pixels"))
            options.pixels = atoi(value);
        else if (same(flag, "--batch"))
            options.batch = atoi(value);
        else if (same(flag, "--size"))
            options.size = atof(value);
        else
            require(false, usage);
    }
    require(options.iterations > 0 && options.pixels > 0 && options.batch >= 0 &&
                options.size >= 0.01 && options.size <= 10,
            usage);
    return options;
}

static inline int sized(const Options *options, int usual) {
    return (int)(usual * options->size + 0.5);
}

static inline void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    require(memory, "out of memory");
    return memory;
}

static inline double clock_ms(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static inline int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static inline double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static inline Result measure(const Options *options, void (*iterate)(void *), void *state) {
    int count = options->iterations;
    double *ms = (double *)allocate(2 * (size_t)count, sizeof *ms), *cpu_ms = ms + count;
    for (int i = 0; i < WARM_UP_ITERATIONS; i++) iterate(state);
    for (int i = 0; i < count; i++) {
        double cpu_start = clock_ms(CLOCK_PROCESS_CPUTIME_ID), start = clock_ms(CLOCK_MONOTONIC);
        iterate(state);
        ms[i] = clock_ms(CLOCK_MONOTONIC) - start;
        cpu_ms[i] = clock_ms(CLOCK_PROCESS_CPUTIME_ID) - cpu_start;
    }
    Result result = {0, 0, median(ms, count), median(cpu_ms, count), {0}, 0};
    free(ms);
    return result;
}

static inline void add_to_sums(Result *result, int at, const float vector[3]) {
    for (int i = 0; i < 3; i++) result->sums[at + i] += vector[i];
    if (result->sum_count < at + 3) result->sum_count = at + 3;
}

static inline void report(const Options *options, const char *peer, const Result *result) {
    printf("{\"case\": \"%s\", \"peer\": \"%s\", \"items\": %ld, \"iterations\": %d, "
           "\"ms\": %.4f, \"cpu_ms\": %.4f",
           options->name, peer, result->items, options->iterations, result->ms, result->cpu_ms);
    if (result->draw_calls > 0) printf(", \"draw_calls\": %ld", result->draw_calls);
    for (int i = 0; i < result->sum_count; i++)
        printf("%s%.2f", i == 0 ? ", \"sums\": [" : ", ", result->sums[i]);
    printf("%s}\n", result->sum_count > 0 ? "]" : "");
}

#endif
