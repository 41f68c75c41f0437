// Running a case, and what comes of it.
#ifndef DIORAMA_BENCH_MEASURE_H
#define DIORAMA_BENCH_MEASURE_H

#include "bench.h"

typedef struct Request {
    Settings settings;
    int32_t iterations; // 0 is the case's default
    bool baseline;
    const char *picture; // a PNG to write after the last iteration, or NULL
} Request;

// Medians. Processor time is that of every thread and child process.
typedef struct Times {
    double ms, cpu_ms;
} Times;

typedef struct Result {
    Run run;
    int32_t iterations;
    Times own, baseline;
    bool has_baseline;
    int64_t peak_bytes; // resident, of this process or its largest child
} Result;

// Both say what is wrong when they fail. The second uses a process of its own, so that one case's
// memory and driver are nothing to the next.
bool measure(const Case *bench, const Request *request, Result *result);
bool measure_apart(const Case *bench, const Request *request, Result *result);

// Runs `work` in a child process, and brings back the `size` bytes at `result`.
bool run_apart(bool (*work)(const void *input, void *result), const void *input, void *result,
               size_t size);

#endif
