#include "import/clip_starts.h"

#include "core/error.h"
#include "import/key_table.h"

#define LATE_START 1e-4f // seconds

// Equal shifts of one array share their result, as the channels shared the array.
typedef struct Shift {
    const float *times;
    uint32_t key_count;
    float seconds;
} Shift;

typedef struct Trimmer {
    Import *import;
    KeyTable result_of_shift;
    const float **results;
    uint32_t result_count;
} Trimmer;

static float start_of(const Clip *clip) {
    float start = clip->channel_count > 0 ? INFINITY : 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        start = float_min(start, clip->channels[i].times[0]);
    }
    return start;
}

// One note for the whole file, since an exporter that starts at frame 1 does so in every clip.
static void note_late_starts(Import *import) {
    const Prefab *prefab = import->prefab;
    char list[400] = "";
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        float start = start_of(&prefab->clips[i]);
        if (start <= LATE_START) continue;
        char item[160];
        text_format(item, sizeof item, "\"%s\" (%.3g s)", prefab->clips[i].name, start);
        text_list_append(list, sizeof list, item);
    }
    if (!*list) return;
    notes_add(&import->notes, "clip-starts-late",
              "the first key comes after 0, and holds until then, in %s; start at frame 0, or cut "
              "the wait with the import setting or load option trim_clips",
              list);
}

// The times are copied, because another clip may use them with another start.
static bool shift_channel(Trimmer *trimmer, Channel *channel, float seconds, DioError *error) {
    Import *import = trimmer->import;
    Shift shift = {channel->times, channel->key_count, seconds};
    uint32_t *result = key_table_value(&trimmer->result_of_shift, &shift, sizeof shift);
    if (!result) return error_no_memory(error);
    if (*result == NO_INDEX) {
        if (!import_spend(import, shift.key_count, sizeof(float))) {
            return error_set(error, DIO_ERROR_LIMIT,
                             "its clips share too many keys to be trimmed; load it without "
                             "trim_clips%s",
                             budget_way_out(&import->budget).text);
        }
        float *times = arena_alloc(&import->prefab->arena, shift.key_count, sizeof *times);
        if (!times) return error_no_memory(error);
        for (uint32_t i = 0; i < shift.key_count; i++) times[i] = shift.times[i] - seconds;
        *result = trimmer->result_count++;
        trimmer->results[*result] = times;
    }
    channel->times = trimmer->results[*result];
    return true;
}

static bool trim_clip(Trimmer *trimmer, Clip *clip, DioError *error) {
    float start = start_of(clip);
    if (start <= 0) return true;
    Channel *channels = ARENA_NEW(&trimmer->import->prefab->arena, Channel, clip->channel_count);
    if (!channels) return error_no_memory(error);
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        channels[i] = clip->channels[i];
        if (!shift_channel(trimmer, &channels[i], start, error)) return false;
    }
    clip->channels = channels;
    clip->duration -= start;
    return true;
}

static bool trim_clips(Import *import, DioError *error) {
    Prefab *prefab = import->prefab;
    size_t channel_count = 0;
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        channel_count += prefab->clips[i].channel_count;
    }
    if (channel_count == 0) return true;
    Trimmer trimmer = {.import = import,
                       .result_of_shift = {.arena = &import->scratch},
                       .results = ARENA_NEW(&import->scratch, const float *, channel_count)};
    Clip *clips = ARENA_NEW(&prefab->arena, Clip, prefab->clip_count);
    if (!trimmer.results || !clips) return error_no_memory(error);
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        clips[i] = prefab->clips[i];
        if (!trim_clip(&trimmer, &clips[i], error)) return false;
    }
    prefab->clips = clips;
    return true;
}

bool clip_starts_settle(Import *import, bool trims, DioError *error) {
    if (trims) return trim_clips(import, error);
    note_late_starts(import);
    return true;
}
