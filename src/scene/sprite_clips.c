#include "scene/sprite_clips.h"

#include "core/error.h"
#include "scene/lifetime.h"

#include <stdlib.h>
#include <string.h>

static SpritePlayer *require_player(Scene *scene, Sprite *sprite) {
    if (sprite->player) return sprite->player;
    Sprites *sprites = scene->sprites;
    uint32_t asleep = sprites->player_count - sprites->awake.count;
    if (!ARRAY_RESERVE(sprites->awake, asleep + 1)) return NULL;
    sprite->player = malloc(sizeof *sprite->player);
    if (!sprite->player) return NULL;
    *sprite->player = (SpritePlayer){.sprite = sprite, .awake_index = NO_INDEX};
    sprites->player_count++;
    return sprite->player;
}

void sprite_clips_wake(Scene *scene, Sprite *sprite) {
    Sprites *sprites = scene->sprites;
    if (sprite->player->awake_index != NO_INDEX) return;
    sprite->player->awake_index = sprites->awake.count;
    sprites->awake.items[sprites->awake.count++] = sprite->player;
}

static void put_to_sleep(Sprites *sprites, SpritePlayer *player) {
    if (player->awake_index == NO_INDEX) return;
    SpritePlayer *last = sprites->awake.items[--sprites->awake.count];
    sprites->awake.items[player->awake_index] = last;
    last->awake_index = player->awake_index;
    player->awake_index = NO_INDEX;
}

void sprite_clips_release(Scene *scene, Sprite *sprite) {
    SpritePlayer *player = sprite->player;
    if (!player) return;
    put_to_sleep(scene->sprites, player);
    scene->sprites->player_count--;
    for (uint32_t i = 0; i < player->own.count; i++) free(player->own.items[i]);
    free(player->own.items);
    cues_destroy(player->head.cues);
    free(player);
}

static uint32_t count_own(const Sprite *sprite) {
    return sprite->player ? sprite->player->own.count : 0;
}

static uint32_t count_in_sheet(const Sprite *sprite) {
    return look_has_grid(&sprite->look) ? 0 : sprite_sheet(sprite)->clip_count;
}

static const SheetClip *find_own(const Sprite *sprite, const char *name) {
    for (uint32_t i = 0; i < count_own(sprite); i++) {
        const SheetClip *clip = sprite->player->own.items[i];
        if (strcmp(clip->name, name) == 0) return clip;
    }
    return NULL;
}

static const SheetClip *find_in_sheet(const Sprite *sprite, const char *name) {
    for (uint32_t i = 0; i < count_in_sheet(sprite); i++) {
        const SheetClip *clip = &sprite_sheet(sprite)->clips[i];
        if (strcmp(clip->name, name) == 0) return clip;
    }
    return NULL;
}

uint32_t sprite_clips_count(const Sprite *sprite) {
    uint32_t count = count_in_sheet(sprite);
    for (uint32_t i = 0; i < count_own(sprite); i++) {
        count += !find_in_sheet(sprite, sprite->player->own.items[i]->name);
    }
    return count;
}

const char *sprite_clips_name(const Sprite *sprite, uint32_t index) {
    uint32_t count = count_in_sheet(sprite);
    if (index < count) return sprite_sheet(sprite)->clips[index].name;
    for (uint32_t i = 0; i < count_own(sprite); i++) {
        const char *name = sprite->player->own.items[i]->name;
        if (!find_in_sheet(sprite, name) && count++ == index) return name;
    }
    return NULL;
}

static bool check_frames(const Sprite *sprite, const int32_t *frames, uint32_t count,
                         DioError *error) {
    for (uint32_t i = 0; i < count; i++) {
        if (!look_check_frame(&sprite->look, &sprite->revision->content, frames[i], error)) {
            return false;
        }
    }
    return true;
}

static void explain_unknown(const Sprite *sprite, const char *name, DioError *error) {
    char names[640] = "";
    uint32_t count = sprite_clips_count(sprite);
    for (uint32_t i = 0; i < count && i < sizeof names; i++) {
        text_list_append(names, sizeof names, sprite_clips_name(sprite, i));
    }
    error_format(error, DIO_ERROR_NOT_FOUND, "%s: no clip is called \"%s\"; %s%s",
                 sprite->revision->content.path, name,
                 count > 0 ? "the sprite's clips are: "
                           : "the sprite has none, so add one with dio_sprite_add_clip",
                 names);
}

// The sprite's own clips may be from when it had more frames.
static const SheetClip *require_clip(const Sprite *sprite, const char *name, DioError *error) {
    const SheetClip *clip = find_own(sprite, name);
    if (clip) return check_frames(sprite, clip->frames, clip->count, error) ? clip : NULL;
    clip = find_in_sheet(sprite, name);
    if (!clip) explain_unknown(sprite, name, error);
    return clip;
}

static SheetClip *make_clip(const char *name, const int32_t *frames, uint32_t count,
                            float frame_time) {
    size_t name_size = strlen(name) + 1;
    SheetClip *clip = malloc(sizeof *clip + count * (sizeof(int32_t) + sizeof(float)) + name_size);
    if (!clip) return NULL;
    int32_t *own_frames = memcpy(clip + 1, frames, count * sizeof *frames);
    float *ends = (void *)(own_frames + count);
    for (uint32_t i = 0; i < count; i++) ends[i] = (float)(i + 1) * frame_time;
    *clip = (SheetClip){memcpy(ends + count, name, name_size), own_frames, ends, count};
    return clip;
}

bool sprite_clips_add(Scene *scene, Sprite *sprite, const char *name, const int32_t *frames,
                      uint32_t count, float frame_time, DioError *error) {
    if (find_own(sprite, name)) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: the sprite was already given a clip called \"%s\"; add each once",
                         sprite->revision->content.path, name);
    }
    if (!check_frames(sprite, frames, count, error)) return false;
    SpritePlayer *player = require_player(scene, sprite);
    if (!player || !ARRAY_RESERVE(player->own, 1)) return error_no_memory(error);
    SheetClip *clip = make_clip(name, frames, count, frame_time);
    if (!clip) return error_no_memory(error);
    player->own.items[player->own.count++] = clip;
    return true;
}

// A time on the line between two frames belongs to the one that comes up next.
static inline uint32_t place_now(const SpritePlayer *player) {
    const Playhead *head = &player->head;
    const SheetClip *clip = player->clip;
    float time = head->time + (head->speed < 0 ? -CLIP_TIME_SLACK : CLIP_TIME_SLACK);
    time = playhead_fit(head, time, sheet_clip_duration(clip));
    uint32_t low = player->place, high = clip->count - 1;
    if (low > 0 && time < clip->ends[low - 1]) low = 0;
    if (time < clip->ends[low]) return low;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (time < clip->ends[middle]) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}

// True if that changed the look.
static bool choose_frame(SpritePlayer *player) {
    Look *look = &player->sprite->look;
    player->place = place_now(player);
    uint32_t frame = (uint32_t)player->clip->frames[player->place];
    if (frame == look_frame(look)) return false;
    look_set_frame(look, frame);
    return true;
}

static void show_now(Scene *scene, SpritePlayer *player) {
    if (choose_frame(player)) sprite_show(scene, player->sprite);
}

static void take_clip(SpritePlayer *player, const SheetClip *clip) {
    player->clip = clip;
    player->place = 0;
}

bool sprite_clips_play(Scene *scene, Sprite *sprite, const char *clip,
                       const DioClipOptions *options, DioError *error) {
    DioClipOptions checked;
    if (!play_options_read(options, &checked, error)) return false;
    const SheetClip *first = require_clip(sprite, clip, error);
    if (!first) return false;
    const SheetClip *next = checked.next ? require_clip(sprite, checked.next, error) : NULL;
    if (checked.next && !next) return false;
    SpritePlayer *player = require_player(scene, sprite);
    if (!player) return error_no_memory(error);
    if (!player->clip) player->rest_frame = look_frame(&sprite->look);
    take_clip(player, first);
    playhead_start(&player->head, &checked, sheet_clip_duration(first), next);
    show_now(scene, player);
    sprite_clips_wake(scene, sprite);
    return true;
}

static ClipSpan span_of(const SheetClip *clip) {
    return (ClipSpan){clip->name, sheet_clip_duration(clip)};
}

Playhead *sprite_clips_prepare(Scene *scene, Sprite *sprite, const char *name, ClipSpan *span,
                               DioError *error) {
    const SheetClip *clip = require_clip(sprite, name, error);
    if (!clip) return NULL;
    *span = span_of(clip);
    SpritePlayer *player = require_player(scene, sprite);
    if (!player) (void)error_no_memory(error);
    return player ? &player->head : NULL;
}

void sprite_clips_stop(Sprite *sprite) {
    SpritePlayer *player = sprite->player;
    if (!player || !player->clip) return;
    take_clip(player, NULL);
    playhead_stop(&player->head);
    look_set_frame(&sprite->look, player->rest_frame);
}

void sprite_clips_seek(Scene *scene, Sprite *sprite, float time) {
    playhead_seek(&sprite->player->head, time, sheet_clip_duration(sprite->player->clip));
    show_now(scene, sprite->player);
    sprite_clips_wake(scene, sprite);
}

void sprite_clips_rebind(Sprite *sprite, bool rests_here) {
    SpritePlayer *player = sprite->player;
    if (!player || !player->clip) return;
    if (rests_here || player->rest_frame >= look_frame_count(&sprite->look, sprite_sheet(sprite))) {
        player->rest_frame = look_frame(&sprite->look);
    }
    DioError gone;
    const SheetClip *clip = require_clip(sprite, player->clip->name, &gone);
    const SheetClip *next = player->head.next;
    if (!clip) {
        sprite_clips_stop(sprite);
        return;
    }
    take_clip(player, clip);
    if (next) player->head.next = require_clip(sprite, next->name, &gone);
    player->head.time = float_min(player->head.time, sheet_clip_duration(clip));
    choose_frame(player);
}

static void advance(Scene *scene, SpritePlayer *player, float seconds) {
    Playhead *head = &player->head;
    float before = head->time, duration = sheet_clip_duration(player->clip);
    float unbounded = playhead_advance(head, seconds, duration);
    if (head->is_watched && playhead_watch(head, before, unbounded, span_of(player->clip))) {
        take_clip(player, head->next);
        playhead_follow(head, unbounded, duration, span_of(player->clip));
    } else if (place_now(player) == player->place) {
        return; // as in most steps, without touching the sprite's memory
    }
    show_now(scene, player);
}

bool sprite_clips_step(Scene *scene, float seconds) {
    Sprites *sprites = scene->sprites;
    bool any_due = false;
    for (uint32_t i = sprites ? sprites->awake.count : 0; i-- > 0;) {
        SpritePlayer *player = sprites->awake.items[i];
        if (!player->clip || !playhead_is_moving(&player->head)) {
            put_to_sleep(sprites, player);
        } else if (!lifetime_is_held(scene, player->sprite->slot)) {
            advance(scene, player, seconds);
            any_due |= player->head.is_due;
        }
    }
    return any_due;
}
