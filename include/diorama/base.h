// What every area shares: the version, errors, notes and the log.
#ifndef DIORAMA_BASE_H
#define DIORAMA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define DIO_LINKAGE extern "C"
#else
#define DIO_LINKAGE extern
#endif

#if defined(__GNUC__)
#define DIO_API DIO_LINKAGE __attribute__((visibility("default")))
#else
#define DIO_API DIO_LINKAGE
#endif

// A window or an offscreen picture, with its nodes and assets. See app.h.
typedef struct DioApp DioApp;

// The library's version, such as "0.1.0".
DIO_API const char *dio_version(void);

typedef enum DioErrorCode {
    DIO_OK = 0,
    DIO_ERROR_ARGUMENT = 1,    // a null, stale or out-of-range argument or option
    DIO_ERROR_NOT_FOUND = 2,   // no such file, clip, scene or option
    DIO_ERROR_IO = 3,          // the system could not read or write a file
    DIO_ERROR_INVALID = 4,     // the file breaks its format's rules
    DIO_ERROR_UNSUPPORTED = 5, // a format, version or extension that Diorama does not read
    DIO_ERROR_LIMIT = 6,       // larger than the engine or the driver allows
    DIO_ERROR_MEMORY = 7,      // an allocation failed
    DIO_ERROR_PLATFORM = 8,    // no display, no OpenGL, or the driver refused
} DioErrorCode;

// Filled by a call that fails, and left alone by one that succeeds. Pass NULL to have the message
// logged instead.
typedef struct DioError {
    DioErrorCode code;
    char message[1020]; // the file, the place in it, the cause and the way out
} DioError;

// Something that was dropped, approximated or repaired. Its code is one of those in
// docs/notes.md.
typedef struct DioNote {
    const char *code; // stable, such as "image-missing"
    const char *message;
} DioNote;

typedef enum DioLogLevel {
    DIO_LOG_NOTE = 0,
    DIO_LOG_WARNING = 1,
    DIO_LOG_ERROR = 2,
} DioLogLevel;

// The message is valid during the call.
typedef void (*DioLogCallback)(DioLogLevel level, const char *message, void *user);

#endif
