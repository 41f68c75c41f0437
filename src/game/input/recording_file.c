// A recording's file. Its texts are percent-encoded, because a path need not be UTF-8 and JSON
// must.
#include "game/input/recording.h"

#include "core/bounded_file.h"
#include "core/error.h"
#include "core/json.h"
#include "game/input/event.h"

#include <math.h>
#include <stdlib.h>

#define FORMAT "diorama-input"
enum { VERSION = 1, LONGEST_PIECE = 96 };

static const char hex_digits[] = "0123456789ABCDEF";

typedef struct Writer {
    ARRAY(char) text;
    bool failed;
} Writer;

static void put(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
static void put(Writer *writer, const char *format, ...) {
    writer->failed = writer->failed || !ARRAY_RESERVE(writer->text, LONGEST_PIECE);
    if (writer->failed) return;
    va_list arguments;
    va_start(arguments, format);
    writer->text.count += (uint32_t)text_format_list(writer->text.items + writer->text.count,
                                                     LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static void put_text(Writer *writer, const char *before, const char *text) {
    if (!text) return;
    put(writer, "%s\"", before);
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        bool is_plain = *byte >= ' ' && *byte <= '~' && !strchr("%\"\\", *byte);
        put(writer, is_plain ? "%c" : "%%%02X", *byte);
    }
    put(writer, "\"");
}

// Nine digits bring any float back exactly, and "-0.0" keeps its sign where "-0" would not.
static void put_number(Writer *writer, const char *key, float number) {
    if (number != 0) put(writer, ", \"%s\": %.9g", key, number);
    if (number == 0 && signbit(number)) put(writer, ", \"%s\": -0.0", key);
}

static void put_event(Writer *writer, const DioInputEvent *event) {
    put(writer, "\"type\": \"%s\"%s", input_type_names[event->type],
        event->repeat ? ", \"repeat\": true" : "");
    put_number(writer, "key", (float)event->key);
    put_number(writer, "character", (float)event->character);
    put_number(writer, "button", (float)event->button);
    put_number(writer, "finger", (float)event->finger);
    put_number(writer, "player", (float)event->player);
    put_number(writer, "control", (float)event->control);
    put_number(writer, "width", (float)event->width);
    put_number(writer, "height", (float)event->height);
    put_number(writer, "pixel_ratio", event->pixel_ratio);
    put_number(writer, "x", event->x);
    put_number(writer, "y", event->y);
    put_number(writer, "dx", event->dx);
    put_number(writer, "dy", event->dy);
    put_number(writer, "value", event->value);
    put_text(writer, ", \"path\": ", event->path);
    put_text(writer, ", \"text\": ", event->text);
}

bool recording_write(const Recording *recording, const char *path, DioError *error) {
    if (recording->incomplete) {
        return error_set(error, DIO_ERROR_MEMORY, "%s: memory ran out during the recording", path);
    }
    Writer writer = {0};
    put(&writer, "{\n  \"format\": \"" FORMAT "\",\n  \"version\": %d,\n  \"entries\": [", VERSION);
    for (uint32_t i = 0; i < recording->entries.count; i++) {
        const Entry *entry = &recording->entries.items[i];
        put(&writer, "%s\n    {", i ? "," : "");
        if (entry->steps == 0) {
            put_event(&writer, &entry->event);
        } else {
            put(&writer, "\"steps\": %u, \"seconds\": %.9g", entry->steps, entry->seconds);
        }
        put(&writer, "}");
    }
    put(&writer, "\n  ],\n  \"clipboard\": [");
    for (uint32_t i = 0; i < recording->pastes.count; i++) {
        put_text(&writer, i ? ", " : "", recording->pastes.items[i]);
    }
    put(&writer, "]\n}\n");
    bool written = writer.failed
                       ? error_no_memory(error)
                       : file_write_atomic(path, writer.text.items, writer.text.count, error);
    free(writer.text.items);
    return written;
}

// -1 if it is not one.
static int hex_value(char digit) {
    const char *found = digit ? strchr(hex_digits, digit) : NULL;
    return found ? (int)(found - hex_digits) : -1;
}

static const char *read_text(Recording *recording, Json value) {
    if (!json_exists(value)) return NULL;
    JsonText encoded = json_as_text(value);
    char *text = arena_copy_text(&recording->texts, encoded.chars, encoded.length);
    recording->incomplete |= !text;
    if (!text) return NULL;
    char *out = text;
    for (const char *in = text; *in; in++) {
        if (*in == '%' && hex_value(in[1]) >= 0 && hex_value(in[2]) >= 0) {
            *out++ = (char)(hex_value(in[1]) * 16 + hex_value(in[2]));
            in += 2;
        } else {
            *out++ = *in;
        }
    }
    *out = '\0';
    return text;
}

static int32_t read_whole(Json object, const char *key) {
    return (int32_t)json_as_whole(json_member(object, key), INT32_MAX, 0);
}

static float read_number(Json object, const char *key) {
    return json_as_float(json_member(object, key), 0);
}

static DioInputEvent read_event(Recording *recording, Json object) {
    DioInputEvent event = {0};
    event.type = (DioInputType)json_as_choice(json_required(object, "type"), input_type_names,
                                              INPUT_TYPE_COUNT, 0);
    event.repeat = json_as_bool(json_member(object, "repeat"), false);
    event.key = (DioKey)read_whole(object, "key");
    event.character = read_whole(object, "character");
    event.button = (DioButton)read_whole(object, "button");
    event.finger = read_whole(object, "finger");
    event.player = read_whole(object, "player");
    event.control = (DioPadControl)read_whole(object, "control");
    event.width = read_whole(object, "width");
    event.height = read_whole(object, "height");
    event.pixel_ratio = read_number(object, "pixel_ratio");
    event.x = read_number(object, "x");
    event.y = read_number(object, "y");
    event.dx = read_number(object, "dx");
    event.dy = read_number(object, "dy");
    event.value = read_number(object, "value");
    event.path = read_text(recording, json_member(object, "path"));
    event.text = read_text(recording, json_member(object, "text"));
    DioError fault;
    if (!recording->incomplete && !event_check(&event, &fault)) {
        json_report_invalid(object, "%s", fault.message);
    }
    return event;
}

static Entry read_entry(Recording *recording, Json object) {
    Json steps = json_member(object, "steps");
    if (!json_exists(steps)) return (Entry){.event = read_event(recording, object)};
    Entry entry = {.steps = (uint32_t)json_as_whole(steps, UINT32_MAX, 0),
                   .seconds = json_as_float(json_required(object, "seconds"), 0)};
    if (entry.steps == 0 || entry.seconds < 0) {
        json_report_invalid(object, "steps must be at least 1, and seconds at least 0");
    }
    return entry;
}

static bool read_document(Recording *recording, JsonDocument *document, DioError *error) {
    Json root = json_root(document);
    if (!json_text_is(json_as_text(json_member(root, "format")), FORMAT)) {
        return error_set(error, DIO_ERROR_INVALID, "%s",
                         "this is not a recording of input; make one with dio_replay_record");
    }
    uint64_t version = json_as_whole(json_required(root, "version"), UINT32_MAX, VERSION);
    if (version != VERSION) {
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "the recording has version %u, and this Diorama reads version %d; use the "
                         "Diorama that made it, or record it again",
                         (unsigned)version, VERSION);
    }
    JSON_EACH_ITEM(item, json_required(root, "entries")) {
        Entry entry = read_entry(recording, item);
        if (document->failed) return false;
        recording->incomplete |= !ARRAY_PUSH(recording->entries, entry);
    }
    JSON_EACH_ITEM(item, json_member(root, "clipboard")) {
        const char *text = read_text(recording, item);
        recording->incomplete |= !ARRAY_PUSH(recording->pastes, text ? text : "");
    }
    return !document->failed && (!recording->incomplete || error_no_memory(error));
}

bool recording_read(Recording *recording, const char *path, DioError *error) {
    Arena file = {0};
    Bytes bytes;
    bool read = bounded_file_read(LARGEST_RECORDING, path, &file, &bytes, error);
    if (read) {
        JsonDocument document;
        read =
            json_parse(&document, bytes, "the recording is damaged, so record it again", error) &&
            read_document(recording, &document, error);
        json_release(&document);
        if (!read) error_prefix(error, path);
    }
    arena_release(&file);
    return read;
}
