#include "report.h"

#include <diorama/app.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { GROWTH = 10 };

static long long kib(int64_t bytes) { return (long long)bytes / 1024; }

bool report_json(const Case *bench, const Request *request) {
    Result result;
    if (!measure(bench, request, &result)) return false;
    if (request->baseline && !result.has_baseline) {
        fprintf(stderr, "diorama-bench: %s has no baseline%s\n", bench->name,
                bench->baseline ? " but itself on one thread; give it --threads 2" : "");
    }
    const Run *run = &result.run;
    printf("{\"case\": \"%s\", \"items\": %lld, \"iterations\": %d, \"ms\": %.4f, \"cpu_ms\": %.4f",
           bench->name, (long long)run->items, result.iterations, result.own.ms, result.own.cpu_ms);
    printf(", \"peak_kib\": %lld", kib(result.peak_bytes));
    if (run->file_bytes > 0) {
        printf(", \"file_kib\": %lld, \"added_kib\": %lld", kib(run->file_bytes),
               kib(run->added_bytes));
    }
    if (run->all_draw_calls > 0) {
        printf(", \"draw_calls\": %lld, \"all_draw_calls\": %lld", (long long)run->draw_calls,
               (long long)run->all_draw_calls);
    }
    if (result.has_baseline) {
        printf(", \"baseline_ms\": %.4f, \"baseline_cpu_ms\": %.4f", result.baseline.ms,
               result.baseline.cpu_ms);
    }
    for (int32_t i = 0; i < run->sums.count; i++)
        printf("%s%.2f", i == 0 ? ", \"sums\": [" : ", ", run->sums.values[i]);
    printf("%s}\n", run->sums.count > 0 ? "]" : "");
    return true;
}

typedef struct Machine {
    char renderer[320], processor[128];
    bool has_display;
} Machine;

static void name_processor(Machine *machine) {
    text_format(machine->processor, sizeof machine->processor, "%s", "unknown");
    FILE *facts = fopen("/proc/cpuinfo", "r");
    if (!facts) return;
    char line[256];
    while (fgets(line, sizeof line, facts)) {
        const char *name = strstr(line, ": ");
        if (!name || strncmp(line, "model name", strlen("model name")) != 0) continue;
        text_format(machine->processor, sizeof machine->processor, "%.*s",
                    (int)strcspn(name + 2, "\n"), name + 2);
        break;
    }
    (void)fclose(facts);
}

static bool examine_machine(const void *unused, void *result) {
    (void)unused;
    Machine *machine = result;
    name_processor(machine);
    machine->has_display = dio_display_is_available();
    DioAppOptions options = dio_app_options();
    options.headless = true;
    DioApp *app = dio_app_create("diorama-bench", &options, NULL);
    text_format(machine->renderer, sizeof machine->renderer, "%s",
                app ? dio_app_renderer_name(app) : "none");
    dio_app_destroy(app);
    return true;
}

static Machine introduce_machine(void) {
    Machine machine = {0};
    run_apart(examine_machine, NULL, &machine, sizeof machine);
    printf("Renderer: %s\nProcessor: %s, %ld cores\n\n", machine.renderer, machine.processor,
           sysconf(_SC_NPROCESSORS_ONLN));
    return machine;
}

static bool can_run(const Case *bench, const Machine *machine) {
    if (!bench->needs_display || machine->has_display) return true;
    printf("%-14s left out, since there is no display; xvfb-run -a gives it one\n", bench->name);
    return false;
}

bool report_table(const Case *const *cases, size_t count, Request request) {
    request.baseline = true;
    Machine machine = introduce_machine();
    printf("%-14s %9s %-10s %9s %12s %6s %9s %9s\n", "case", "items", "", "ms", "ns each", "draws",
           "peak MiB", "baseline");
    bool all_done = true;
    for (size_t i = 0; i < count; i++) {
        Result result;
        if (!can_run(cases[i], &machine)) continue;
        if (!measure_apart(cases[i], &request, &result)) {
            all_done = false;
            continue;
        }
        char draws[24] = "", ratio[24] = "";
        if (result.run.all_draw_calls > 0)
            text_format(draws, sizeof draws, "%lld", (long long)result.run.draw_calls);
        if (result.has_baseline)
            text_format(ratio, sizeof ratio, "%#.3gx", result.own.ms / result.baseline.ms);
        printf("%-14s %9lld %-10s %9.3f %12.2f %6s %9lld %9s\n", cases[i]->name,
               (long long)result.run.items, cases[i]->item, result.own.ms,
               result.own.ms * 1e6 / (double)result.run.items, draws, kib(result.peak_bytes) / 1024,
               ratio);
    }
    return all_done;
}

bool report_growth(const Case *const *cases, size_t count, Request request) {
    Machine machine = introduce_machine();
    printf("%-14s %10s %10s %7s %7s %9s %9s %7s %9s\n", "case", "ms", "at 10x", "ratio", "of cpu",
           "peak MiB", "at 10x", "ratio", request.baseline ? "baseline" : "");
    bool all_done = true;
    for (size_t i = 0; i < count; i++) {
        if (!can_run(cases[i], &machine)) continue;
        Request small = request;
        if (small.iterations == 0) small.iterations = 3 + cases[i]->iterations / GROWTH;
        Request large = small;
        large.settings.size *= GROWTH;
        Result from, to;
        if (!measure_apart(cases[i], &small, &from) || !measure_apart(cases[i], &large, &to)) {
            all_done = false;
            continue;
        }
        char baseline[24] = "";
        if (from.has_baseline)
            text_format(baseline, sizeof baseline, "%.2f", to.baseline.ms / from.baseline.ms);
        printf("%-14s %10.3f %10.3f %7.2f %7.2f %9lld %9lld %7.2f %9s\n", cases[i]->name,
               from.own.ms, to.own.ms, to.own.ms / from.own.ms, to.own.cpu_ms / from.own.cpu_ms,
               kib(from.peak_bytes) / 1024, kib(to.peak_bytes) / 1024,
               (double)to.peak_bytes / (double)from.peak_bytes, baseline);
    }
    return all_done;
}
