#include "sounds.h"

#include <stdio.h>

void play_sound(DioApp *app, const char *name, float pitch) {
    char path[64];
    snprintf(path, sizeof path, "sounds/%s.ogg", name);
    DioSoundOptions options = dio_sound_options();
    options.pitch = pitch;
    dio_sound_play(app, path, &options, NULL);
}

void play_music(DioApp *app, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "music/%s.ogg", name);
    DioMusicOptions options = dio_music_options();
    options.volume = 0.55f;
    options.fade = 0.5f;
    dio_music_play(app, path, &options, NULL);
}
