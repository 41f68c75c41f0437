#include "misuse/sweep.h"

#include "misuse/trial.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

// Only a call that hangs comes near either.
enum { PROCESSOR_SECONDS = 10, WAITING_SECONDS = 120 };

typedef struct Sweep {
    Progress *progress;
    SweepOptions options;
    Playground w;
    bool is_touched, is_changed; // since the world was made: by any call, and by one that worked
} Sweep;

static void report(Sweep *sweep, const char *complaint) {
    if (!complaint) return;
    sweep->progress->failures++;
    printf("%s: %s\n", sweep->progress->doing, complaint);
    fflush(stdout);
}

static void wind_up_alarms(void) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = PROCESSOR_SECONDS}, NULL);
    alarm(WAITING_SECONDS);
}

static void examine(Sweep *sweep) {
    if (!sweep->is_touched) return;
    report(sweep, playground_examine(&sweep->w));
    sweep->progress->pictures++;
    playground_renew(&sweep->w);
    sweep->is_touched = sweep->is_changed = false;
}

// False once there is no such spot or value.
static bool try_place(Sweep *sweep, Trial *trial) {
    Progress *progress = sweep->progress;
    wind_up_alarms();
    trial_run(trial, &sweep->w);
    if (!trial->is_made) return trial->is_skipped;
    bool is_valid_call = progress->place.spot == VALID_CALL;
    progress->valid_calls += is_valid_call;
    progress->successes += is_valid_call && !trial->complaint;
    progress->bad_calls += !is_valid_call;
    progress->refusals += trial->is_refused;
    report(sweep, trial->complaint);
    sweep->is_touched |= trial->may_change;
    sweep->is_changed |= trial->has_changed;
    if (trial->has_changed && (sweep->options.thorough || !trial->is_one_of_many)) examine(sweep);
    return true;
}

static void sweep_form(Sweep *sweep) {
    Place *place = &sweep->progress->place;
    for (;; place->spot++, place->value = 0) {
        Trial trial;
        for (;; place->value++) {
            trial = (Trial){.progress = sweep->progress, .thorough = sweep->options.thorough};
            if (!try_place(sweep, &trial)) break;
        }
        if (!trial.has_spot) break;
        if (sweep->is_changed) examine(sweep);
    }
    examine(sweep);
}

void sweep_run(Progress *progress, SweepOptions options) {
    Sweep sweep = {.progress = progress, .options = options};
    trial_listen_to_the_log();
    playground_open(&sweep.w);
    if (!playground_shows_everything(&sweep.w)) abort();
    Place *place = &progress->place;
    for (; api_functions[place->function].name; place->function++, place->form = 0) {
        const Function *function = &api_functions[place->function];
        if (fnmatch(options.pattern, function->name, 0) != 0) continue;
        for (; place->form < function->forms; place->form++, place->spot = VALID_CALL)
            sweep_form(&sweep);
    }
    snprintf(progress->doing, sizeof progress->doing, "the end of the sweep");
    progress->is_finished = true;
    playground_close(&sweep.w);
}
