#include "terminal.h"

#include "utf8.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 64 };

static const char ellipsis[] = "...";

// Unicode's controls, its separators of lines and paragraphs, and its Bidi_Control property.
static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

static void append(Line *line, const char *bytes, size_t size, int width) {
    memcpy(line->text + line->size, bytes, size);
    line->size += size;
    line->text[line->size] = '\0';
    line->width += width;
}

static void add_characters(Line *line, const char *text, int most) {
    for (int added = 0; *text && !line->is_full; added++) {
        Character character = utf8_next(&text);
        if (is_control(character.code)) character = (Character){'?', "?", 1};
        line->is_full = line->size + character.size + 2 * sizeof ellipsis > sizeof line->text;
        if (line->is_full || added == most) {
            append(line, ellipsis, sizeof ellipsis - 1, sizeof ellipsis - 1);
            return;
        }
        append(line, character.bytes, character.size, 1);
    }
}

PRINTF_LIKE(2, 0) static void add_formatted(Line *line, const char *format, va_list arguments) {
    char text[sizeof line->text];
    if (vsnprintf(text, sizeof text, format, arguments) > 0) add_characters(line, text, INT_MAX);
}

void line_add(Line *line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_formatted(line, format, arguments);
    va_end(arguments);
}

void line_add_item(Line *line, const char *format, ...) {
    if (line->size > 0) line_add(line, ", ");
    va_list arguments;
    va_start(arguments, format);
    add_formatted(line, format, arguments);
    va_end(arguments);
}

void line_add_name(Line *line, const char *name) {
    add_characters(line, *name ? name : "(unnamed)", LONGEST_NAME);
}

void line_pad(Line *line, int width) {
    if (width > line->width) line_add(line, "%*s", width - line->width, "");
}

PRINTF_LIKE(3, 0)
static void write_line(FILE *stream, const char *prefix, const char *format, va_list arguments) {
    Line line = {0};
    add_formatted(&line, format, arguments);
    fprintf(stream, "%s%s\n", prefix, line.text);
}

void print_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, "", format, arguments);
    va_end(arguments);
}

void say_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "diorama: note: ", format, arguments);
    va_end(arguments);
}

void say_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "diorama: error: ", format, arguments);
    va_end(arguments);
}

bool say_if_failed(bool succeeded, const DioError *error) {
    if (!succeeded) say_error("%s", error->message);
    return succeeded;
}

void say_log(DioLogLevel level, const char *message, void *user) {
    (void)user;
    const char *kind = level == DIO_LOG_NOTE      ? "note"
                       : level == DIO_LOG_WARNING ? "warning"
                                                  : "error";
    Line line = {0};
    line_add(&line, "%s", message);
    fprintf(stderr, "diorama: %s: %s\n", kind, line.text);
}

void say_progress(const char *unit, int32_t done, int32_t total) {
    if (!isatty(STDERR_FILENO)) return;
    // The cursor is left at the start, where an error would overwrite the count.
    if (done < total) {
        fprintf(stderr, "%s %d of %d\r", unit, done + 1, total);
    } else {
        fputs("\033[K", stderr);
    }
}
