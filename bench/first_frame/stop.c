// Preloaded into a program, this ends it once its first frame is drawn and shown.
#include "stop.h"

#include <SDL.h>
#include <dlfcn.h>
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
    _exit(EXIT_AT_FIRST_FRAME);
}
