#include "core/error.h"

#include "core/printable.h"

#include <stdio.h>

void error_format(DioError *error, DioErrorCode code, const char *format, ...) {
    // Built aside, so that the old message can be one of the arguments.
    DioError built = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(built.message, sizeof built.message, format, arguments);
    va_end(arguments);
    text_make_printable(built.message);
    *error = built;
}

void error_prefix(DioError *error, const char *prefix) {
    error_format(error, error->code, "%s: %s", prefix, error->message);
}

void log_write(const Log *log, DioLogLevel level, const char *format, ...) {
    static const char *const level_names[] = {"note", "warning", "error"};
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    text_make_printable(message);
    if (log && log->callback) {
        log->callback(level, message, log->user);
    } else {
        fprintf(stderr, "diorama: %s: %s\n", level_names[level], message);
    }
}

void error_report(const Log *log, const DioError *error, DioError *callers_error) {
    if (callers_error) {
        *callers_error = *error;
    } else {
        log_write(log, DIO_LOG_ERROR, "%s", error->message);
    }
}
