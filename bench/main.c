// diorama-bench: runs the cases and reports their times.
#include "bench.h"

#include "core/array.h"
#include "platform/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WARM_UP_ITERATIONS = 2, EXIT_USAGE = 2 };

static const Case *const cases[] = {
    &pose_case,        &skin_case,           &crowd_case,      &load_case,     &load_cooked_case,
    &load_packed_case, &load_obj_case,       &load_nodes_case, &sprites_case,  &tiles_case,
    &lights_2d_case,   &instances_case,      &bodies_case,     &solids_case,   &rays_case,
    &billboards_case,  &billboard_fill_case, &swarm_case,      &particles_case};

static const char usage[] =
    "Usage: diorama-bench [CASE] [--model FILE] [--iterations N] [--threads N] [--baseline]\n"
    "\n"
    "Runs one case and prints a line of JSON, or runs them all and prints a table.\n"
    "  CASE            pose, skin, crowd, load, load-cooked, load-packed, load-obj, load-nodes,\n"
    "                  sprites, tiles, lights2d, instances, bodies, solids, rays, particles,\n"
    "                  swarm, billboards or billboard-fill\n"
    "  --model FILE    a model to use in place of the case's own; its clip Walk, or its first\n"
    "  --iterations N  how many to time; the median is reported\n"
    "  --threads N     for bulk work (1); 0 means one for each core\n"
    "  --baseline      also times the case's baseline, in turn with it\n"
    "\n"
    "Example: diorama-bench crowd --model Fox.glb --iterations 50\n";

typedef struct Request {
    const Case *only;
    Settings settings;
    int32_t iterations; // 0 is each case's default
    bool baseline;
} Request;

typedef struct Result {
    Run run;
    int32_t iterations;
    double ms, baseline_ms; // the second is NaN if it was not timed
} Result;

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static bool time_once(Iteration iteration, Run *run, double *ms, DioError *error) {
    double start = clock_seconds();
    bool done = iteration(run, error);
    *ms = (clock_seconds() - start) * 1000;
    return done;
}

static bool time_all(const Case *bench, bool with_baseline, Result *result, DioError *error) {
    size_t count = (size_t)result->iterations;
    double *times = calloc(2 * count, sizeof *times);
    bool done = times || error_no_memory(error);
    for (size_t i = 0; done && i < WARM_UP_ITERATIONS + count; i++) {
        size_t at = i < WARM_UP_ITERATIONS ? 0 : i - WARM_UP_ITERATIONS;
        done =
            time_once(bench->iterate, &result->run, &times[at], error) &&
            (!with_baseline || time_once(bench->baseline, &result->run, &times[count + at], error));
    }
    if (done) result->ms = median(times, count);
    if (done && with_baseline) result->baseline_ms = median(times + count, count);
    free(times);
    return done;
}

static bool measure(const Case *bench, const Request *request, Result *result) {
    *result = (Result){.run.state = calloc(1, bench->state_size),
                       .iterations = request->iterations ? request->iterations : bench->iterations,
                       .baseline_ms = NAN};
    DioError error = {DIO_ERROR_MEMORY, "out of memory"};
    bool done = result->run.state && bench->set_up(&result->run, &request->settings, &error) &&
                time_all(bench, request->baseline && bench->baseline, result, &error);
    if (result->run.state) bench->tear_down(&result->run);
    free(result->run.state);
    if (!done) fprintf(stderr, "diorama-bench: %s: %s\n", bench->name, error.message);
    return done;
}

static bool print_json(const Request *request) {
    const Case *bench = request->only;
    Result result;
    if (!measure(bench, request, &result)) return false;
    if (request->baseline && !bench->baseline) {
        fprintf(stderr, "diorama-bench: %s has no baseline\n", bench->name);
    }
    printf("{\"case\": \"%s\", \"items\": %lld, \"iterations\": %d, \"ms\": %.4f", bench->name,
           (long long)result.run.items, result.iterations, result.ms);
    if (result.run.all_draw_calls > 0) {
        printf(", \"draw_calls\": %lld, \"all_draw_calls\": %lld", (long long)result.run.draw_calls,
               (long long)result.run.all_draw_calls);
    }
    if (!isnan(result.baseline_ms)) printf(", \"baseline_ms\": %.4f", result.baseline_ms);
    printf("}\n");
    return true;
}

static bool print_table(Request request) {
    request.baseline = true;
    printf("%-11s %9s %-10s %9s %9s %6s %9s\n", "case", "items", "", "ms", "ns each", "draws",
           "baseline");
    bool all_done = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Result result;
        if (!measure(cases[i], &request, &result)) {
            all_done = false;
            continue;
        }
        char draws[24] = "", ratio[24] = "";
        if (result.run.all_draw_calls > 0)
            text_format(draws, sizeof draws, "%lld", (long long)result.run.draw_calls);
        if (!isnan(result.baseline_ms))
            text_format(ratio, sizeof ratio, "%.2fx", result.ms / result.baseline_ms);
        printf("%-11s %9lld %-10s %9.3f %9.2f %6s %9s\n", cases[i]->name,
               (long long)result.run.items, cases[i]->item, result.ms,
               result.ms * 1e6 / (double)result.run.items, draws, ratio);
    }
    return all_done;
}

static bool read_count(const char *text, double least, int32_t *count) {
    double number = 0;
    if (!text || !text_to_double(text, &number) || !(number >= least && number <= 1e7) ||
        number != floor(number)) {
        return false;
    }
    *count = (int32_t)number;
    return true;
}

// Reads the argument at `*at`, and moves past its value if it has one.
static bool read_argument(char **argv, int *at, Request *request) {
    const char *word = argv[*at];
    if (strcmp(word, "--baseline") == 0) return request->baseline = true;
    if (strcmp(word, "--model") == 0) return (request->settings.model = argv[++*at]) != NULL;
    if (strcmp(word, "--iterations") == 0) return read_count(argv[++*at], 1, &request->iterations);
    if (strcmp(word, "--threads") == 0)
        return read_count(argv[++*at], 0, &request->settings.threads);
    for (size_t i = 0; i < COUNT_OF(cases) && !request->only; i++) {
        if (strcmp(word, cases[i]->name) == 0) return (request->only = cases[i]) != NULL;
    }
    return false;
}

int main(int argc, char **argv) {
    Request request = {.settings.threads = 1};
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        if (strcmp(word, "--help") == 0)
            return fputs(usage, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
        if (read_argument(argv, &at, &request)) continue;
        fprintf(stderr, "diorama-bench: \"%s\" is unknown, or lacks a fitting value\n\n%s", word,
                usage);
        return EXIT_USAGE;
    }
    bool done = request.only ? print_json(&request) : print_table(request);
    return done && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
