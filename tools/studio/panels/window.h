// All the panels, as C sees them.
#ifndef DIORAMA_STUDIO_PANELS_WINDOW_H
#define DIORAMA_STUDIO_PANELS_WINDOW_H

#include <diorama/input.h>

typedef struct Panels Panels;
typedef struct Studio Studio;

// NULL on failure.
DIO_LINKAGE Panels *panels_create(Studio *studio, float scale, DioError *error);
DIO_LINKAGE void panels_destroy(Panels *panels);

DIO_LINKAGE void panels_take_input(Panels *panels, const DioInputEvent *event);
DIO_LINKAGE void panels_run_frame(Panels *panels, float seconds);

#endif
