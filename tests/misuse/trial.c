#include "misuse/trial.h"

#include "core/text.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int messages; // warnings and errors since the call began
static char message[512];

static ssize_t hear(void *cookie, const char *text, size_t size) {
    (void)cookie;
    if (size < 11 || memcmp(text, "diorama: ", 9) != 0) return write(STDERR_FILENO, text, size);
    // The playground's emitters are small, and say so in whichever call takes a step.
    const char *crowded = "has reached its max_particles";
    bool is_note = text[9] == 'n';
    if (!is_note && !memmem(text, size, crowded, strlen(crowded))) {
        messages++;
        text_format(message, sizeof message, "%.*s", (int)size - 1, text);
    }
    return (ssize_t)size;
}

// A call without an app has no log callback, so this is the one place that hears them all.
void trial_listen_to_the_log(void) {
    stderr = fopencookie(NULL, "w", (cookie_io_functions_t){.write = hear});
    if (!stderr || setvbuf(stderr, NULL, _IONBF, 0) != 0) abort();
}

static bool is_excused(const Trial *trial) {
    for (const Excuse *excuse = trial->function->excuses; excuse->pattern; excuse++) {
        if (excuse->faults & trial->value.fault &&
            fnmatch(excuse->pattern, trial->spot.path, 0) == 0)
            return true;
    }
    return false;
}

static bool choose_value(Trial *trial) {
    const Place *place = &trial->progress->place;
    trial->has_spot =
        place->spot == VALID_CALL ||
        spot_find(&trial->function->parameters, trial->arguments, place->spot, &trial->spot);
    if (place->spot == VALID_CALL) return place->value == 0;
    BadValue values[MOST_BAD_VALUES];
    if (!trial->has_spot || place->value >= spot_bad_values(&trial->spot, trial->w, values))
        return false;
    trial->value = values[place->value];
    if (is_excused(trial)) trial->value.fault = FAULT_NONE;
    trial->is_skipped = trial->value.is_extra && !trial->thorough;
    return !trial->is_skipped;
}

void trial_spoil(Trial *trial, void *arguments) {
    const Function *function = trial->function;
    Progress *progress = trial->progress;
    trial->arguments = arguments;
    if (!choose_value(trial)) longjmp(trial->way_out, 1);
    text_format(progress->doing, sizeof progress->doing, "%s, form %d, %s = %s", function->name,
                progress->place.form, trial->spot.type ? trial->spot.path : "all",
                trial->spot.type ? trial->value.name : "valid");
    trial->error.code = DIO_OK;
    for (size_t i = 0; i < function->parameters.member_count; i++) {
        const Member *parameter = &function->parameters.members[i];
        trial->may_change |= parameter->type->may_change;
        if (parameter->type->kind != KIND_ERROR) continue;
        trial->has_error = true;
        *(DioError **)(trial->arguments + parameter->offset) =
            trial->is_without_error ? NULL : &trial->error;
    }
    if (trial->spot.type) {
        memcpy(trial->good_bytes, trial->spot.value, trial->spot.type->size);
        spot_spoil(&trial->spot, &trial->value);
    }
    trial->is_made = true;
    messages = 0;
}

bool trial_kept_first_argument(const Trial *trial) { return trial->progress->place.spot != 0; }

static bool is_blank(const CType *type, const char *value) {
    if (type->kind == KIND_TEXT) return !*(char *const *)value || !**(char *const *)value;
    if (type->kind == KIND_INT && *(const int32_t *)value == -1) return true;
    for (size_t i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        for (size_t k = 0; k < member->length; k++) {
            if (!is_blank(member->type, value + member->offset + k * member->type->size))
                return false;
        }
    }
    for (size_t i = 0; !type->members && i < type->size; i++) {
        if (value[i]) return false;
    }
    return true;
}

bool trial_is_blank(const Trial *trial, const void *result) {
    return is_blank(trial->function->result, result);
}

static bool has_object(const Function *function) {
    for (size_t i = 0; i < function->parameters.member_count; i++) {
        if (function->parameters.members[i].type->kind == KIND_OBJECT) return true;
    }
    return false;
}

static bool answers_are_finite(const Trial *trial, const void *result) {
    const Function *function = trial->function;
    for (size_t i = 0; i < function->parameters.member_count; i++) {
        const Member *parameter = &function->parameters.members[i];
        if (parameter->type->kind != KIND_OUTPUT) continue;
        const void *output = *(void **)(trial->arguments + parameter->offset);
        if (output && !type_is_finite(parameter->type->target, output)) return false;
    }
    return !result || type_is_finite(function->result, result);
}

static const char *with_detail(const char *complaint, const Trial *trial) {
    static char text[1400];
    text_format(text, sizeof text, "%s: %s", complaint,
                trial->error.code ? trial->error.message
                : messages        ? message
                                  : "no message");
    return text;
}

// For a function that has no DioError.
static const char *judge_quiet_fault(const Trial *trial, const void *result) {
    Fault fault = trial->value.fault;
    Kind kind = trial->spot.type->kind;
    bool is_number = fault == FAULT_NAN || fault == FAULT_INFINITE;
    if (messages > 0 || !has_object(trial->function)) return NULL;
    if (result) {
        Kind answer = trial->function->result->kind;
        bool must_be_blank = is_number || (answer != KIND_STRUCT && answer != KIND_ENUM);
        return must_be_blank && !trial_is_blank(trial, result) ? "it gives an answer" : NULL;
    }
    // Without an app there is no log; and any handle may have ended since the game last used it.
    bool may_be_silent =
        !trial->may_change || kind == KIND_OBJECT || (kind == KIND_HANDLE && fault != FAULT_KIND);
    return may_be_silent ? NULL : "it is ignored in silence";
}

static const char *judge(const Trial *trial, const void *result, bool is_success) {
    const Spot *spot = &trial->spot;
    if (!spot->type || spot->type->kind == KIND_ERROR) {
        if (!is_success || trial->error.code || messages > 0) return with_detail("it fails", trial);
    }
    if (trial->error.code == DIO_ERROR_MEMORY) return with_detail("it asks for the memory", trial);
    if (trial->error.code && result && !trial_is_blank(trial, result))
        return with_detail("it gives both an answer and an error", trial);
    if (has_object(trial->function) && !answers_are_finite(trial, result))
        return "its answer is not finite";
    if (trial->is_without_error) return messages > 0 ? NULL : "without a DioError it logs nothing";
    if (!spot->type || !trial->value.fault) return NULL;
    if (!trial->has_error) return judge_quiet_fault(trial, result);
    return trial->error.code && trial->error.message[0] ? NULL : "it reports no error";
}

void trial_judge(Trial *trial, const void *result, bool is_success) {
    trial->complaint = judge(trial, result, is_success);
    const CType *type = trial->spot.type;
    if (type) memcpy(trial->spot.value, trial->good_bytes, type->size);
    trial->is_refused = trial->error.code || (messages > 0 && (!result || !is_success));
    bool has_acted = !trial->is_refused && (trial->has_error || !result);
    bool is_number = type && type->kind <= KIND_ENUM;
    trial->has_changed = has_acted && trial->may_change && (is_number || !trial->value.fault);
    trial->is_one_of_many = type && type->kind == KIND_HANDLE;
}

static void call(Trial *trial) {
    if (setjmp(trial->way_out) == 0)
        trial->function->call(trial, trial->w, trial->progress->place.form);
}

void trial_run(Trial *trial, Playground *w) {
    trial->function = &api_functions[trial->progress->place.function];
    trial->w = w;
    call(trial);
    // One value is enough for each spot.
    if (!trial->error.code || trial->complaint || trial->progress->place.value > 0) return;
    trial->is_without_error = true;
    call(trial);
    trial->is_refused = true;
    trial->has_changed = false;
}
