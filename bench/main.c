// diorama-bench: runs the cases and reports their times.
#include "report.h"

#include "core/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static const Case *const cases[] = {
    &pose_case,        &skin_case,        &crowd_case,      &scene_case,       &load_case,
    &load_cooked_case, &load_packed_case, &load_obj_case,   &load_nodes_case,  &import_case,
    &import_tiny_case, &sprites_case,     &tiles_case,      &lights_2d_case,   &instances_case,
    &bodies_case,      &solids_case,      &rays_case,       &billboards_case,  &billboard_fill_case,
    &swarm_case,       &particles_case,   &rest_nodes_case, &rest_models_case, &rest_sprites_case,
    &rest_sorted_case, &view_case,        &view_frames_case};

static const char usage[] =
    "Usage: diorama-bench [CASE] [--model FILE] [--iterations N] [--threads N] [--size FACTOR]\n"
    "                     [--baseline] [--growth] [--picture PNG] [--pixels N] [--keep-input "
    "FILE]\n"
    "\n"
    "Runs one case and prints a line of JSON, or runs them all and prints a table.\n"
    "  CASE            pose, skin, crowd, scene, load, load-cooked, load-packed, load-obj,\n"
    "                  load-nodes, import, import-tiny, sprites, tiles, lights2d, instances,\n"
    "                  bodies, solids, rays, billboards, billboard-fill, swarm, particles,\n"
    "                  rest-nodes, rest-models, rest-sprites, rest-sorted, view or view-frames\n"
    "  --model FILE    a model to use in place of the case's own; its clip Walk, or its first\n"
    "  --iterations N  how many to time; the median is reported\n"
    "  --threads N     for bulk work (1); 0 means one for each core\n"
    "  --size FACTOR   times the usual number of items, from 0.01 to 10\n"
    "  --baseline      also times the case's baseline, in turn with it\n"
    "  --growth        prints the time and memory at ten times the size, over those at the size\n"
    "To compare the work with a peer's:\n"
    "  --picture PNG      writes the last frame of crowd, scene or sprites\n"
    "  --pixels N         a side of crowd's picture (64)\n"
    "  --keep-input FILE  copies the source of a loading case there\n"
    "\n"
    "Example: diorama-bench crowd --model Fox.glb --iterations 50\n";

typedef struct Command {
    const Case *only;
    Request request;
    bool growth;
} Command;

static bool read_number(const char *text, double least, double most, double *number) {
    return text && text_to_double(text, number) && *number >= least && *number <= most;
}

static bool read_count(const char *text, double least, int32_t *count) {
    double number = 0;
    if (!read_number(text, least, 1e7, &number) || number != floor(number)) return false;
    *count = (int32_t)number;
    return true;
}

// Reads the argument at `*at`, and moves past its value if it has one.
static bool read_argument(char **argv, int *at, Command *command) {
    const char *word = argv[*at];
    Request *request = &command->request;
    Settings *settings = &request->settings;
    if (strcmp(word, "--baseline") == 0) return request->baseline = true;
    if (strcmp(word, "--growth") == 0) return command->growth = true;
    if (strcmp(word, "--model") == 0) return (settings->model = argv[++*at]) != NULL;
    if (strcmp(word, "--picture") == 0) return (request->picture = argv[++*at]) != NULL;
    if (strcmp(word, "--keep-input") == 0) return (settings->keep_input = argv[++*at]) != NULL;
    if (strcmp(word, "--pixels") == 0) return read_count(argv[++*at], 1, &settings->pixels);
    if (strcmp(word, "--iterations") == 0) return read_count(argv[++*at], 1, &request->iterations);
    if (strcmp(word, "--threads") == 0) return read_count(argv[++*at], 0, &settings->threads);
    if (strcmp(word, "--size") == 0) return read_number(argv[++*at], 0.01, 10, &settings->size);
    for (size_t i = 0; i < COUNT_OF(cases) && !command->only; i++) {
        if (strcmp(word, cases[i]->name) == 0) return (command->only = cases[i]) != NULL;
    }
    return false;
}

static bool run(const Command *command) {
    if (command->only && command->growth) return report_growth(&command->only, 1, command->request);
    if (command->only) return report_json(command->only, &command->request);
    return (command->growth ? report_growth : report_table)(cases, COUNT_OF(cases),
                                                            command->request);
}

int main(int argc, char **argv) {
    Command command = {.request.settings = {.threads = 1, .size = 1, .pixels = 64}};
    for (int at = 1; at < argc; at++) {
        const char *word = argv[at];
        if (strcmp(word, "--help") == 0)
            return fputs(usage, stdout) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
        if (read_argument(argv, &at, &command)) continue;
        fprintf(stderr, "diorama-bench: \"%s\" is unknown, or lacks a fitting value\n\n%s", word,
                usage);
        return EXIT_USAGE;
    }
    if (command.growth && command.request.settings.size > 1) {
        fputs("diorama-bench: --growth goes to ten times the size; use a --size of 1 or less\n",
              stderr);
        return EXIT_USAGE;
    }
    return run(&command) && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
