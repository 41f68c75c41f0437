// Recording input and playing it back, for tests and bug reports.
//
// A game that starts from the same state, and reads input in its steps and callbacks, does the same
// again, with or without a window. Starting either forgets what is being held down.
#ifndef DIORAMA_REPLAY_H
#define DIORAMA_REPLAY_H

#include <diorama/base.h>

// Records from the next step on. The file is made now, to be sure that it can be, and is replaced
// by the whole recording at dio_replay_stop or dio_app_destroy.
DIO_API bool dio_replay_record(DioApp *app, const char *path, DioError *error);

// From the next step on, the events, the picture's size and each step's length come from the file.
// Devices and dio_input_send are ignored until it ends.
DIO_API bool dio_replay_play(DioApp *app, const char *path, DioError *error);

// Whether there are steps left to replay; so it is already false during the last one.
DIO_API bool dio_replay_is_playing(const DioApp *app);

// Ends a replay, or ends a recording and writes it. If that fails, the recording goes on.
DIO_API bool dio_replay_stop(DioApp *app, DioError *error);

#endif
