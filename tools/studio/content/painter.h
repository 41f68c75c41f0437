// Draws portraits in another process. There a huge model's upload or a new shader holds up no
// frame, a scene's lights reach no other picture, and running out of memory loses nobody's edits.
#ifndef DIORAMA_STUDIO_CONTENT_PAINTER_H
#define DIORAMA_STUDIO_CONTENT_PAINTER_H

#include "portrait.h"

#include <sys/types.h>

typedef struct Painter {
    pid_t process; // 0 if there is none
    int socket;
    DioError error; // why there is none
} Painter;

typedef struct Painting {
    DioError error; // DIO_OK if there are pixels
    uint8_t pixels[PORTRAIT_BYTES];
} Painting;

// It forks, so call it before there is any thread or app.
void painter_start(Painter *painter, const DioLimits *limits);
void painter_stop(Painter *painter);

// Neither waits. Each request that is taken gets one painting, in order.
bool painter_ask(Painter *painter, const char *path);
bool painter_take(Painter *painter, Painting *painting);

#endif
