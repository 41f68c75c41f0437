// Saves: named values that last from one run of the game to the next.
//
// Register each key with its default, then get and set it like a variable. A set reaches the disk
// by itself, in the background, and what is set in one step gets there together or not at all. A
// write that fails is logged and tried again. Keys and strings are UTF-8.
#ifndef DIORAMA_SAVE_H
#define DIORAMA_SAVE_H

#include <diorama/base.h>

// A stored value wins over `initial`. Registering a key again with the same type changes nothing.
//
// The first call reads the file. If that is unreadable or from a newer Diorama, it is left alone:
// registering and setting then fail with the reason, but still work in memory, so the game can run.
DIO_API bool dio_save_register_int(DioApp *app, const char *key, int64_t initial, DioError *error);
DIO_API bool dio_save_register_number(DioApp *app, const char *key, double initial,
                                      DioError *error);
DIO_API bool dio_save_register_bool(DioApp *app, const char *key, bool initial, DioError *error);
DIO_API bool dio_save_register_string(DioApp *app, const char *key, const char *initial,
                                      DioError *error);

// 0, false or "" if the key is not registered with that type. A string is owned by the app, and is
// valid until its key is next set.
DIO_API int64_t dio_save_get_int(const DioApp *app, const char *key, DioError *error);
DIO_API double dio_save_get_number(const DioApp *app, const char *key, DioError *error);
DIO_API bool dio_save_get_bool(const DioApp *app, const char *key, DioError *error);
DIO_API const char *dio_save_get_string(const DioApp *app, const char *key, DioError *error);

// None waits for the disk. A number must be finite, and a string is copied.
DIO_API bool dio_save_set_int(DioApp *app, const char *key, int64_t value, DioError *error);
DIO_API bool dio_save_set_number(DioApp *app, const char *key, double value, DioError *error);
DIO_API bool dio_save_set_bool(DioApp *app, const char *key, bool value, DioError *error);
DIO_API bool dio_save_set_string(DioApp *app, const char *key, const char *value, DioError *error);

// Waits until everything set so far is on the disk, or says why it is not. dio_app_destroy does
// this too, so it is needed only to tell the player that the game is saved, or before calling exit.
DIO_API bool dio_save_flush(DioApp *app, DioError *error);

#endif
