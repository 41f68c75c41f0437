#include "sounds.h"

void play_sound(DioApp *app, const char *name, float pitch) {
    (void)app;
    (void)name;
    (void)pitch;
}
