#include "gpu/strict.h"

#include <epoxy/gl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool gpu_strict_is_on(void) {
    const char *choice = getenv("DIORAMA_GL_ERRORS");
    return choice && strcmp(choice, "abort") == 0;
}

void gpu_strict_abort(const char *message) {
    (void)fprintf(stderr, "diorama: GL error: %s\n", message);
    abort();
}

// A shader that does not compile is reported here too, but from another source.
static void GLAPIENTRY hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                            const GLchar *message, const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    if (source == GL_DEBUG_SOURCE_API && type == GL_DEBUG_TYPE_ERROR) gpu_strict_abort(message);
}

void gpu_strict_listen(void) {
    if (!epoxy_has_gl_extension("GL_KHR_debug")) return;
    glDebugMessageCallback(hear, NULL);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}
