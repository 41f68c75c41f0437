#include "playhead.h"

#include "../vectors.h"

Playhead playhead_make(float duration) {
    return (Playhead){.duration = duration, .speed = 1, .is_playing = true, .loops = true};
}

bool playhead_advance(Playhead *playhead, float seconds) {
    if (!playhead->is_playing || playhead->is_held || !(playhead->duration > 0)) return false;
    float before = playhead->time, time = before + seconds * playhead->speed;
    if (time >= playhead->duration && !playhead->loops) playhead->is_playing = false;
    playhead_seek(playhead, playhead->loops ? fmodf(time, playhead->duration) : time);
    return playhead->time != before;
}

void playhead_seek(Playhead *playhead, float time) {
    playhead->time = clamped(time, 0, playhead->duration);
}

void playhead_toggle(Playhead *playhead) {
    playhead->is_playing = !playhead->is_playing;
    if (playhead->is_playing && playhead->time >= playhead->duration) playhead->time = 0;
}

float ruler_step(float least) {
    float power = powf(10, floorf(log10f(least)));
    return power * (least <= power       ? 1.0f
                    : least <= 2 * power ? 2.0f
                    : least <= 5 * power ? 5.0f
                                         : 10.0f);
}
