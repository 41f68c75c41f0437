#include "fx/schedule.h"

#include "fx/nursery.h"

enum { SOURCE_RATE, SOURCE_DISTANCE, SOURCE_BURSTS };

// Times count from the end of the delay.
typedef struct Schedule {
    Nursery *nursery;
    Emitter *emitter;
    const DioEmitterOptions *options;
    double from, to; // the step
    double intensity;
    uint32_t seed;
    bool is_muted; // it only counts, so that later births are those that playing would give
} Schedule;

static float phase_at(const DioEmitterOptions *options, double time) {
    double rounds = fmax(time, 0) / options->duration;
    return (float)(options->loop ? rounds - floor(rounds) : fmin(rounds, 1));
}

// `amount` births, spread evenly from one time to another within one duration. Each is in the
// middle of its share, so rounding never adds one to a whole second.
static void pour(const Schedule *schedule, Flow *flow, uint32_t source, double amount, double from,
                 double to) {
    if (!(amount > 0 && amount < INFINITY)) return;
    double count = floor(flow->owed + amount + 0.5), interval = (to - from) / amount;
    double first = from + (0.5 - flow->owed) * interval;
    flow->owed += amount - count;
    Brood brood = {.count = (uint32_t)fmin(count, UINT32_MAX),
                   .seed = seed_branch(schedule->seed, source),
                   .first_number = flow->born,
                   .ago = (float)(schedule->to - first),
                   .interval = (float)interval,
                   .phase = phase_at(schedule->options, first)};
    flow->born += brood.count;
    if (!schedule->is_muted) nursery_add(schedule->nursery, &brood);
}

static void pour_both(const Schedule *schedule, double factor, double distance, double from,
                      double to) {
    const DioEmitterOptions *options = schedule->options;
    double share = (to - from) * schedule->intensity;
    double per_second = distance * options->rate_per_distance / (schedule->to - schedule->from);
    pour(schedule, &schedule->emitter->by_time, SOURCE_RATE, options->rate * factor * share, from,
         to);
    pour(schedule, &schedule->emitter->by_distance, SOURCE_DISTANCE, per_second * share, from, to);
}

static double factor_in(const DioEmitterOptions *options, int64_t part, double parts) {
    return dio_curve_sample(&options->rate_over_duration,
                            (float)((fmod((double)part, parts) + 0.5) / parts));
}

// A rate that follows a curve is taken to be steady within each of TABLE_SPANS parts of the
// duration.
static void pour_flows(const Schedule *schedule, double distance) {
    const DioEmitterOptions *options = schedule->options;
    double end = options->loop ? schedule->to : fmin(schedule->to, options->duration);
    double parts = curve_is_constant(&options->rate_over_duration) ? 1 : TABLE_SPANS;
    double length = options->duration / parts, from = fmax(schedule->from, 0);
    double rounds = floor((end - from) / options->duration);
    if (schedule->is_muted && rounds > 0) {
        double mean = 0, to = from + rounds * options->duration;
        for (int64_t part = 0; part < (int64_t)parts; part++)
            mean += factor_in(options, part, parts) / parts;
        pour_both(schedule, mean, distance, from, to);
        from = to;
    }
    for (int64_t part = (int64_t)(from / length); from < end; part++) {
        double to = fmin((double)(part + 1) * length, end);
        if (to <= from) continue;
        pour_both(schedule, factor_in(options, part, parts), distance, from, to);
        from = to;
    }
}

static double burst_time(const DioBurst *burst, int32_t repeat) {
    return burst->time + (double)burst->interval * repeat;
}

static void fire_burst(const Schedule *schedule, const DioBurst *burst, uint32_t seed) {
    const DioEmitterOptions *options = schedule->options;
    uint32_t count = (uint32_t)fmin(floor(burst->count * schedule->intensity + 0.5), UINT32_MAX);
    for (int32_t repeat = 0; repeat <= burst->repeat; repeat++) {
        double offset = burst_time(burst, repeat);
        double first = floor((schedule->from - offset) / options->duration) + 1;
        double last = floor((schedule->to - offset) / options->duration);
        if (!options->loop) last = fmin(last, 0);
        for (int64_t round = schedule->emitter->has_begun ? (int64_t)fmax(first, 0) : 0;
             round <= (int64_t)last; round++) {
            Brood brood = {
                .count = count,
                .seed = seed_branch(seed_branch(seed, (uint32_t)repeat), (uint32_t)round),
                .ago = (float)(schedule->to - offset - (double)round * options->duration),
                .phase = phase_at(options, offset)};
            nursery_add(schedule->nursery, &brood);
        }
    }
}

static void emit_by_itself(const Schedule *schedule, const Surroundings *surroundings) {
    const DioEmitterOptions *options = schedule->options;
    for (int32_t i = 0; !schedule->is_muted && i < options->bursts.count; i++) {
        fire_burst(schedule, &options->bursts.items[i],
                   seed_branch(schedule->seed, SOURCE_BURSTS + (uint32_t)i));
    }
    DioVec3 way = vec3_sub(affine_point(&surroundings->to, options->position),
                           affine_point(&surroundings->from, options->position));
    if (schedule->to > schedule->from)
        pour_flows(schedule, vec3_length(flattened(way, schedule->emitter->is_2d)));
}

void schedule_births(Step *step, double start) {
    Emitter *emitter = step->emitter;
    const DioEmitterOptions *options = step->options;
    Nursery nursery;
    nursery_open(&nursery, step);
    double now = emitter->time - options->delay;
    if (step->surroundings->emits) {
        Schedule schedule = {&nursery,
                             emitter,
                             options,
                             start - options->delay,
                             now,
                             step->surroundings->intensity,
                             seed_branch(emitter->seed, NOISE_WAVES + emitter->starts),
                             emitter_is_muted(emitter, 0)};
        if (options->enabled && !emitter->is_sub_emitter)
            emit_by_itself(&schedule, step->surroundings);
        emitter->has_begun = true;
    }
    for (uint32_t i = 0; i < emitter->orders.count; i++) {
        const BirthOrder *order = &emitter->orders.items[i];
        float ago = (float)(emitter->clock - order->clock);
        nursery_add(&nursery, &(Brood){.count = order->count,
                                       .seed = order->seed,
                                       .ago = ago,
                                       .phase = phase_at(options, now - ago),
                                       .order = order});
    }
    nursery_close(&nursery);
}

bool emitter_has_more(const Emitter *emitter) {
    const DioEmitterOptions *options = emitter->options;
    if (!options->enabled || emitter->is_sub_emitter) return false;
    if (options->loop || !emitter->has_begun) return true;
    double end = options->rate > 0 || options->rate_per_distance > 0 ? options->duration : 0;
    for (int32_t i = 0; i < options->bursts.count; i++)
        end = fmax(end, burst_time(&options->bursts.items[i], options->bursts.items[i].repeat));
    return emitter->time - options->delay < end;
}
