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

// studio_quit, once the input that came before has had its effect.
DIO_LINKAGE void panels_ask_to_quit(Panels *panels);

DIO_LINKAGE void panels_run_frame(Panels *panels, float seconds);

#endif
