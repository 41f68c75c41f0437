// The public functions on saves.
#include "game/save/saves.h"

#include "game/save/writer.h"

#include <diorama/save.h>

#include <math.h>
#include <stdlib.h>

struct Saves {
    SaveWriter writer;
    SaveDocument stored; // as it was when the game first used saves
    DioError refusal;    // why nothing may be written, unless it is DIO_OK
};

static void log_news(DioApp *app) {
    SaveNews news;
    if (!save_writer_take_news(&app->saves->writer, &news)) return;
    const Log *log = &app->assets->log;
    if (news.warning.message[0]) log_write(log, DIO_LOG_WARNING, "%s", news.warning.message);
    if (news.failure.code != DIO_OK) {
        log_write(log, DIO_LOG_ERROR, "the game is not saved yet, and keeps trying: %s",
                  news.failure.message);
    }
    if (news.recovered) log_write(log, DIO_LOG_NOTE, "%s", "saving works again");
}

void saves_step(DioApp *app) {
    if (!app->saves) return;
    save_writer_end_step(&app->saves->writer);
    log_news(app);
}

static void free_saves(Saves *saves) {
    save_writer_release(&saves->writer);
    save_document_release(&saves->stored);
    free(saves);
}

void saves_destroy(DioApp *app) {
    if (!app->saves) return;
    DioError failure;
    bool written = save_writer_flush(&app->saves->writer, &failure);
    log_news(app);
    if (!written) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "the latest changes to the save are lost: %s",
                  failure.message);
    }
    free_saves(app->saves);
    app->saves = NULL;
}

static bool open_saves(DioApp *app, SaveWarning *warning, DioError *error) {
    if (app->saves) return true;
    Saves *saves = calloc(1, sizeof *saves);
    if (!saves) return error_no_memory(error);
    save_writer_init(&saves->writer);
    if (!save_disk_open(&saves->writer.disk, &app->options, &saves->stored, warning,
                        &saves->refusal) &&
        saves->refusal.code == DIO_ERROR_MEMORY) {
        free_saves(saves);
        return error_no_memory(error);
    }
    app->saves = saves;
    return true;
}

static bool check_not_refused(const Saves *saves, DioError *error) {
    if (saves->refusal.code != DIO_OK) *error = saves->refusal;
    return saves->refusal.code == DIO_OK;
}

// A public function, and the key that it was given.
typedef struct Call {
    const char *function, *key;
} Call;

static bool check_call(const DioApp *app, Call call, DioError *error) {
    return app_require(app, call.function, error) &&
           (call.key || error_set(error, DIO_ERROR_ARGUMENT, "%s: the key is NULL", call.function));
}

static bool check_value(Call call, SaveValue value, DioError *error) {
    if (value.type == SAVE_NUMBER && !isfinite(value.number)) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: \"%s\" cannot be %g; JSON holds only "
                         "finite numbers",
                         call.function, call.key, value.number);
    }
    if (value.type != SAVE_STRING) return true;
    if (!value.string) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: the string for \"%s\" is NULL",
                         call.function, call.key);
    }
    const char *bad = save_find_bad_utf8(value.string);
    return !bad || error_set(error, DIO_ERROR_ARGUMENT,
                             "%s: the string for \"%s\" is not UTF-8, at byte %td", call.function,
                             call.key, bad - value.string);
}

static void list_keys(const DioApp *app, SaveType type, bool of_any_type, char *list,
                      size_t capacity) {
    list[0] = '\0';
    for (uint32_t i = 0; app->saves && i < app->saves->writer.keys.all.count; i++) {
        const SaveKey *key = app->saves->writer.keys.all.items[i];
        if (of_any_type || key->current.value.type == type)
            text_list_append(list, capacity, key->name);
    }
    if (!list[0]) text_format(list, capacity, "%s", "none");
}

static SaveKey *require_key(const DioApp *app, Call call, SaveType type, DioError *error) {
    if (!check_call(app, call, error)) return NULL;
    SaveKey *key = app->saves ? save_keys_find(&app->saves->writer.keys, call.key) : NULL;
    if (key && key->current.value.type == type) return key;
    char list[640];
    list_keys(app, type, !key, list, sizeof list);
    if (key) {
        error_format(error, DIO_ERROR_ARGUMENT,
                     "%s: \"%s\" is registered as %s; keys that hold %s: %s", call.function,
                     call.key, save_type_name(key->current.value.type), save_type_name(type), list);
    } else {
        error_format(error, DIO_ERROR_NOT_FOUND,
                     "%s: \"%s\" is not registered; registered keys: %s", call.function, call.key,
                     list);
    }
    return NULL;
}

static bool add_key(Saves *saves, const char *name, SaveValue initial, SaveWarning *warning,
                    DioError *error) {
    const char *spelling = save_document_find(&saves->stored, name);
    Arena arena = {0};
    SaveValue stored;
    SaveReading reading =
        spelling ? save_value_read(spelling, initial.type, &arena, &stored) : SAVE_OTHER_TYPE;
    SaveKey *key =
        reading == SAVE_NO_MEMORY
            ? NULL
            : save_writer_add(&saves->writer, name, reading == SAVE_READ ? stored : initial);
    arena_release(&arena);
    if (!key) return error_no_memory(error);
    key->is_default = reading != SAVE_READ;
    if (spelling && key->is_default) {
        text_format(
            warning->message, sizeof warning->message,
            "%s: \"%s\" is not %s, so its default is used, and setting it will replace what "
            "is stored: %s",
            saves->writer.disk.save, name, save_type_name(initial.type), spelling);
    }
    return true;
}

static bool try_register(DioApp *app, Call call, SaveValue initial, SaveWarning warnings[2],
                         DioError *error) {
    if (!check_call(app, call, error)) return false;
    if (!call.key[0] || save_find_bad_utf8(call.key)) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: the key is %s", call.function,
                         call.key[0] ? "not UTF-8" : "empty");
    }
    if (!check_value(call, initial, error) || !open_saves(app, &warnings[0], error)) return false;
    bool registered = save_keys_find(&app->saves->writer.keys, call.key)
                          ? require_key(app, call, initial.type, error) != NULL
                          : add_key(app->saves, call.key, initial, &warnings[1], error);
    return registered && check_not_refused(app->saves, error);
}

// Warnings wait until the work is done, since a log callback may use saves or destroy the app.
static bool register_key(DioApp *app, Call call, SaveValue initial, DioError *error) {
    DioError failure;
    if (!app_require(app, call.function, &failure)) return app_report(app, &failure, error);
    SaveWarning warnings[2] = {{""}, {""}};
    bool done = try_register(app, call, initial, warnings, &failure);
    app_hold(app);
    for (size_t i = 0; i < COUNT_OF(warnings); i++) {
        const char *message = warnings[i].message;
        if (message[0]) log_write(&app->assets->log, DIO_LOG_WARNING, "%s", message);
    }
    if (!done) app_report(app, &failure, error);
    app_let_go(app);
    return done;
}

static SaveValue get(const DioApp *app, Call call, SaveValue fallback, DioError *error) {
    DioError failure;
    const SaveKey *key = require_key(app, call, fallback.type, &failure);
    if (key) return key->current.value;
    app_report(app, &failure, error);
    return fallback;
}

static bool try_set(DioApp *app, Call call, SaveValue value, DioError *error) {
    SaveKey *key = require_key(app, call, value.type, error);
    if (!key || !check_value(call, value, error)) return false;
    // Choosing the default is stored too, so that a later build's default does not undo the choice.
    if (!key->is_default && save_values_equal(key->current.value, value)) return true;
    Saves *saves = app->saves;
    if (saves->refusal.code == DIO_OK) {
        if (!save_writer_set(&saves->writer, key, value, app->loop.stepping, error)) return false;
    } else {
        if (!save_slot_reserve(&key->current, value)) return error_no_memory(error);
        save_slot_put(&key->current, value);
    }
    key->is_default = false;
    return check_not_refused(saves, error);
}

static bool set(DioApp *app, Call call, SaveValue value, DioError *error) {
    DioError failure;
    return try_set(app, call, value, &failure) || app_report(app, &failure, error);
}

bool dio_save_flush(DioApp *app, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    if (!app->saves) return true;
    bool written =
        check_not_refused(app->saves, &failure) && save_writer_flush(&app->saves->writer, &failure);
    app_hold(app);
    log_news(app);
    if (!written) app_report(app, &failure, error);
    app_let_go(app);
    return written;
}

bool dio_save_register_int(DioApp *app, const char *key, int64_t initial, DioError *error) {
    SaveValue value = {SAVE_INTEGER, .integer = initial};
    return register_key(app, (Call){__func__, key}, value, error);
}

bool dio_save_register_number(DioApp *app, const char *key, double initial, DioError *error) {
    SaveValue value = {SAVE_NUMBER, .number = initial};
    return register_key(app, (Call){__func__, key}, value, error);
}

bool dio_save_register_bool(DioApp *app, const char *key, bool initial, DioError *error) {
    SaveValue value = {SAVE_BOOLEAN, .boolean = initial};
    return register_key(app, (Call){__func__, key}, value, error);
}

bool dio_save_register_string(DioApp *app, const char *key, const char *initial, DioError *error) {
    SaveValue value = {SAVE_STRING, .string = initial};
    return register_key(app, (Call){__func__, key}, value, error);
}

int64_t dio_save_get_int(const DioApp *app, const char *key, DioError *error) {
    return get(app, (Call){__func__, key}, (SaveValue){SAVE_INTEGER, .integer = 0}, error).integer;
}

double dio_save_get_number(const DioApp *app, const char *key, DioError *error) {
    return get(app, (Call){__func__, key}, (SaveValue){SAVE_NUMBER, .number = 0}, error).number;
}

bool dio_save_get_bool(const DioApp *app, const char *key, DioError *error) {
    return get(app, (Call){__func__, key}, (SaveValue){SAVE_BOOLEAN, .boolean = false}, error)
        .boolean;
}

const char *dio_save_get_string(const DioApp *app, const char *key, DioError *error) {
    return get(app, (Call){__func__, key}, (SaveValue){SAVE_STRING, .string = ""}, error).string;
}

bool dio_save_set_int(DioApp *app, const char *key, int64_t value, DioError *error) {
    return set(app, (Call){__func__, key}, (SaveValue){SAVE_INTEGER, .integer = value}, error);
}

bool dio_save_set_number(DioApp *app, const char *key, double value, DioError *error) {
    return set(app, (Call){__func__, key}, (SaveValue){SAVE_NUMBER, .number = value}, error);
}

bool dio_save_set_bool(DioApp *app, const char *key, bool value, DioError *error) {
    return set(app, (Call){__func__, key}, (SaveValue){SAVE_BOOLEAN, .boolean = value}, error);
}

bool dio_save_set_string(DioApp *app, const char *key, const char *value, DioError *error) {
    return set(app, (Call){__func__, key}, (SaveValue){SAVE_STRING, .string = value}, error);
}
