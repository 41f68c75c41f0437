#include "scene/playhead.h"

#include "core/options.h"

#include <stdlib.h>

static const DioField play_fields[] = {
    FIELD(DioClipOptions, speed, FLOAT, "1", .min = -LARGEST_SPEED, .max = LARGEST_SPEED,
          .help = "Clip seconds to a second. A negative speed plays backwards, from the end."),
    FIELD(DioClipOptions, loop, BOOL, "on",
          .help = "Repeats the clip, or the next one if there is one. Off holds the last pose."),
    FIELD(DioClipOptions, next, STRING, "",
          .help = "A clip that follows, at speed 1, when this one has played once."),
    FIELD(DioClipOptions, fade, FLOAT, "0", .max = LONGEST_FADE,
          .help = "Seconds in which a model cross-fades to this clip, and later to the next."),
};
static const DioFieldTable play_table = FIELD_TABLE(DioClipOptions, dio_clip_options, play_fields);

void dio_clip_options_init(DioClipOptions *options, size_t size) {
    options_init(&play_table, options, size);
}

bool play_options_read(const DioClipOptions *given, DioClipOptions *checked, DioError *error) {
    if (!options_read(&play_table, given, checked, error)) return false;
    if (checked->next && !checked->next[0]) checked->next = NULL;
    return true;
}

void playhead_start(Playhead *head, const DioClipOptions *checked, float duration,
                    const void *next) {
    bool end_is_watched = next || checked->on_done;
    *head = (Playhead){.time = checked->speed < 0 ? duration : 0,
                       .speed = checked->speed,
                       .loop = checked->loop && !next,
                       .is_watched = end_is_watched || head->cues,
                       .end_is_watched = end_is_watched,
                       .next_loops = checked->loop,
                       .next = next,
                       .on_done = {checked->on_done, checked->user},
                       .cues = head->cues};
    cues_restart(head->cues);
}

void playhead_stop(Playhead *head) {
    *head = (Playhead){.cues = head->cues};
    cues_restart(head->cues);
}

// Backwards, 0 is the end of one lap and the start of the next, and must count only once.
static bool ends_a_lap(float before, float unbounded, float duration) {
    if (unbounded >= before) return unbounded > before && unbounded >= duration;
    return unbounded <= (before > 0 ? 0 : -duration);
}

// The wraps are counted from where the clock came to rest, so rounding can neither lose a cue nor
// repeat one.
static void pass_cues(Playhead *head, float before, float unbounded, ClipSpan clip, bool follows) {
    bool can_wrap = head->loop && clip.duration > 0;
    float wraps = can_wrap ? roundf(fabsf(unbounded - head->time) / clip.duration) : 0;
    Stretch stretch = {clip.name, before, head->time, wraps, head->speed < 0};
    if (head->cues && cues_pass(head->cues, stretch, follows)) head->is_due = true;
}

bool playhead_watch(Playhead *head, float before, float unbounded, ClipSpan clip) {
    if (unbounded == before && !head->finished) {
        head->time = before; // the end of a loop must not become its start without a move
        return false;
    }
    pass_cues(head, before, unbounded, clip, false);
    bool ends = head->loop ? ends_a_lap(before, unbounded, clip.duration) : head->finished;
    if (!ends || !head->end_is_watched) return false;
    head->completes = head->on_done.callback != NULL;
    head->is_due |= head->completes;
    return head->next != NULL;
}

float playhead_follow(Playhead *head, float unbounded, float duration, ClipSpan next) {
    float overshoot = head->speed < 0 ? unbounded : unbounded - duration;
    float left_over = head->speed == 0 ? 0 : overshoot / head->speed;
    *head = (Playhead){.speed = 1,
                       .loop = head->next_loops,
                       .is_watched = head->cues != NULL,
                       .is_due = head->is_due,
                       .completes = head->completes,
                       .on_done = head->on_done,
                       .cues = head->cues};
    pass_cues(head, 0, playhead_advance(head, left_over, next.duration), next, true);
    return left_over;
}

void playhead_seek(Playhead *head, float time, float duration) {
    head->time = playhead_fit(head, time, duration);
    head->finished = false;
    cues_restart(head->cues);
}

void playhead_set_speed(Playhead *head, float speed, float duration) {
    head->speed = speed;
    if ((speed < 0 && head->time > 0) || (speed > 0 && head->time < duration)) {
        head->finished = false;
    }
}

bool playhead_add_cue(Playhead *head, float duration, const char *clip, float time, ClipCall call) {
    if (!head->cues) {
        head->cues = calloc(1, sizeof *head->cues);
        if (!head->cues) return false;
        head->cues->is_fresh = head->time == (head->speed < 0 ? duration : 0);
        head->is_watched = true;
    }
    return cues_add(head->cues, clip, time, call);
}

bool playhead_take_call(Playhead *head, ClipCall *call) {
    if (!head->is_due) return false;
    if (head->cues && cues_take(head->cues, head->completes, call)) return true;
    *call = head->on_done;
    head->is_due = head->completes;
    head->completes = false;
    return head->is_due;
}
