// Preloaded into a program, this ends it once its first frame is drawn and shown, or as many as
// FRAMES_VARIABLE says.
#include "stop.h"

#include <SDL.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__attribute__((visibility("default"))) void SDL_GL_SwapWindow(SDL_Window *window) {
    void (*swap)(SDL_Window *), (*finish)(void);
    void *found[] = {dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"), SDL_GL_GetProcAddress("glFinish")};
    if (!found[0] || !found[1]) _exit(1);
    memcpy((void *)&swap, (const void *)&found[0], sizeof swap);
    memcpy((void *)&finish, (const void *)&found[1], sizeof finish);
    swap(window);
    finish();
    static long shown;
    const char *wanted = getenv(FRAMES_VARIABLE);
    if (!wanted || ++shown >= strtol(wanted, NULL, 10)) _exit(EXIT_AT_FIRST_FRAME);
}
