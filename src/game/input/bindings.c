#include "game/input/bindings.h"

#include "core/error.h"
#include "core/spelling.h"

#include <stdlib.h>
#include <string.h>

enum { ITEM_SIZE = BINDING_STICK * CONTROL_NAME_SIZE, MOST_SUGGESTIONS = 4 };

// A short name for an axis or a stick.
typedef struct Group {
    const char *name; // after "Pad " and any number, if it is on a pad
    Binding binding;
} Group;

#define PAD(control) (FIRST_PAD + DIO_PAD_##control - 1)
#define HALF(index) (FIRST_PAD + PAD_BUTTONS + (index))
static const Group groups[] = {
    {"WASD", {BINDING_STICK, {DIO_KEY_A, DIO_KEY_D, DIO_KEY_S, DIO_KEY_W}}},
    {"Arrows", {BINDING_STICK, {DIO_KEY_LEFT, DIO_KEY_RIGHT, DIO_KEY_DOWN, DIO_KEY_UP}}},
    {"Arrows", {BINDING_STICK, {PAD(LEFT), PAD(RIGHT), PAD(DOWN), PAD(UP)}}},
    {"Left Stick", {BINDING_STICK, {HALF(0), HALF(1), HALF(2), HALF(3)}}},
    {"Left Stick X", {BINDING_AXIS, {HALF(0), HALF(1)}}},
    {"Left Stick Y", {BINDING_AXIS, {HALF(2), HALF(3)}}},
    {"Right Stick", {BINDING_STICK, {HALF(4), HALF(5), HALF(6), HALF(7)}}},
    {"Right Stick X", {BINDING_AXIS, {HALF(4), HALF(5)}}},
    {"Right Stick Y", {BINDING_AXIS, {HALF(6), HALF(7)}}},
};

// Every name has a number: the controls, and then the groups for each player.
enum { NAME_COUNT = CONTROL_COUNT + COUNT_OF(groups) * (DIO_MAX_PLAYERS + 1) };

static Binding named(uint32_t number, char name[CONTROL_NAME_SIZE]) {
    if (number < CONTROL_COUNT) {
        control_name((Control)number, name);
        return (Binding){BINDING_BUTTON, {(Control)number}};
    }
    const Group *group = &groups[(number - CONTROL_COUNT) % COUNT_OF(groups)];
    int32_t player = (int32_t)((number - CONTROL_COUNT) / COUNT_OF(groups));
    Binding binding = group->binding;
    for (uint32_t i = 0; i < binding.count; i++) {
        binding.controls[i] = control_for_player(binding.controls[i], player);
    }
    if (binding.controls[0] < FIRST_PAD) {
        text_format(name, CONTROL_NAME_SIZE, "%s", player == ANY_PLAYER ? group->name : "");
    } else if (player == ANY_PLAYER) {
        text_format(name, CONTROL_NAME_SIZE, "Pad %s", group->name);
    } else {
        text_format(name, CONTROL_NAME_SIZE, "Pad %d %s", player, group->name);
    }
    return binding;
}

// Names match ignoring case, spaces and underscores. One that is cut short here matches none.
static void squeeze(const char *text, size_t length, char out[CONTROL_NAME_SIZE]) {
    size_t count = 0;
    for (size_t i = 0; i < length && count + 1 < CONTROL_NAME_SIZE; i++) {
        if (!strchr(" _\t\r\n", text[i])) out[count++] = text_lower(text[i]);
    }
    out[count] = '\0';
}

// A name that holds the word, as "Left Shift" holds "shift", is as likely as one typing mistake.
static void suggest(const char *wanted, char *list, size_t capacity) {
    size_t fewest = SIZE_MAX, count = 0;
    for (uint32_t number = 0; number < NAME_COUNT; number++) {
        char name[CONTROL_NAME_SIZE], squeezed[CONTROL_NAME_SIZE];
        named(number, name);
        squeeze(name, strlen(name), squeezed);
        bool holds_it = strlen(wanted) > 2 && strstr(squeezed, wanted);
        size_t edits = holds_it ? 1 : spelling_distance(wanted, squeezed);
        if (!name[0] || edits > fewest) continue;
        if (edits < fewest) {
            fewest = edits;
            count = 0;
            list[0] = '\0';
        }
        if (count++ < MOST_SUGGESTIONS) text_list_append(list, capacity, name);
    }
}

static bool look_up(const char *text, size_t length, Binding *binding, DioError *error) {
    char wanted[CONTROL_NAME_SIZE], name[CONTROL_NAME_SIZE], squeezed[CONTROL_NAME_SIZE];
    squeeze(text, length, wanted);
    if (!wanted[0]) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "a name is missing beside a comma or a slash; those two keys are called "
                         "Comma and Slash");
    }
    for (uint32_t number = 0; number < NAME_COUNT; number++) {
        *binding = named(number, name);
        squeeze(name, strlen(name), squeezed);
        if (strcmp(squeezed, wanted) == 0) return true;
    }
    char nearest[2 * ITEM_SIZE] = "";
    suggest(wanted, nearest, sizeof nearest);
    size_t spaces = strspn(text, " ");
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "there is no control called \"%.*s\"; the nearest names are: %s",
                     (int)(length - spaces < ITEM_SIZE ? length - spaces : ITEM_SIZE),
                     text + spaces, nearest);
}

// Moves `*text` to the comma or the end that follows the item.
static bool parse_item(const char **text, Binding *item, DioError *error) {
    const char *start = *text + strspn(*text, " ");
    uint32_t count = 0;
    for (;; (*text)++) {
        size_t length = strcspn(*text, ",/");
        Binding part;
        if (!look_up(*text, length, &part, error)) return false;
        for (uint32_t i = 0; i < part.count; i++, count++) {
            if (count < BINDING_STICK) item->controls[count] = part.controls[i];
        }
        *text += length;
        if (**text != '/') break;
    }
    item->count = count;
    return count == BINDING_BUTTON || count == BINDING_AXIS || count == BINDING_STICK ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "\"%.*s\" has %u directions; an axis has 2 (negative/positive), and a stick "
                     "has 4 (left/right/down/up)",
                     (int)(*text - start), start, count);
}

static void spell(const Binding *item, char spelling[ITEM_SIZE]) {
    for (uint32_t number = CONTROL_COUNT; number < NAME_COUNT && item->count > 1; number++) {
        Binding group = named(number, spelling);
        if (memcmp(&group, item, sizeof group) == 0) return;
    }
    size_t length = 0;
    for (uint32_t i = 0; i < item->count; i++) {
        char name[CONTROL_NAME_SIZE];
        control_name(item->controls[i], name);
        length += text_format(spelling + length, ITEM_SIZE - length, "%s%s", i ? "/" : "", name);
    }
}

static const char *kind_name(uint32_t count) {
    return count == BINDING_BUTTON ? "a button" : count == BINDING_AXIS ? "an axis" : "a stick";
}

static bool add_item(Bindings *bindings, const Binding *item, DioError *error) {
    char spelling[ITEM_SIZE];
    spell(item, spelling);
    uint32_t kind = bindings->list.count ? bindings->list.items[0].count : item->count;
    if (item->count != kind) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "\"%s\" is %s, and the list began with %s; use an action for each kind",
                         spelling, kind_name(item->count), kind_name(kind));
    }
    size_t room = strlen(spelling) + sizeof ", ";
    if (!ARRAY_RESERVE(bindings->text, room) || !ARRAY_PUSH(bindings->list, *item)) {
        return error_no_memory(error);
    }
    bindings->text.count +=
        (uint32_t)text_format(bindings->text.items + bindings->text.count, room, "%s%s",
                              bindings->text.count ? ", " : "", spelling);
    return true;
}

bool bindings_parse(Bindings *bindings, const char *text, DioError *error) {
    if (text[strspn(text, " ")] == '\0') return true;
    for (;; text++) {
        Binding item = {0};
        if (!parse_item(&text, &item, error) || !add_item(bindings, &item, error)) return false;
        if (*text == '\0') return true;
    }
}

void bindings_release(Bindings *bindings) {
    free(bindings->list.items);
    free(bindings->text.items);
}
