#include "import/project/names.h"

#include "core/path_parts.h"
#include "core/utf8.h"
#include "import/key_table.h"
#include "import/project/kinds.h"

#include <locale.h>
#include <wctype.h>

// With a number and an ending, a name stays within the 255 bytes that disks allow.
enum { LONGEST_STEM = 200, LONGEST_START = 228, NAME_CAPACITY = 256 };

typedef struct Naming {
    const char *source;
    NameCheck is_free;
    void *context;
    Arena *arena;
    KeyTable taken;   // by the name in lower case
    KeyTable numbers; // the last that was tried for each wanted name
    locale_t unicode; // NULL if the system has none
    bool out_of_memory;
} Naming;

static void append_safely(char *name, size_t most, const char *text, const char *end) {
    size_t length = strlen(name);
    while (text < end) {
        size_t size = utf8_length(text);
        bool is_safe = size > 1 || (size == 1 && *text >= ' ' && !strchr("<>:\"/\\|?*\x7F", *text));
        if (!is_safe) size = 1;
        if (length + size > most) break;
        memcpy(name + length, is_safe && (length > 0 || *text != '.') ? text : "_", size);
        length += size;
        text += size;
    }
    name[length] = '\0';
}

const char *product_stem(const char *source, Arena *arena) {
    char stem[NAME_CAPACITY] = "";
    append_safely(stem, LONGEST_STEM, path_last_name(source), path_ending(source));
    return *stem ? arena_copy_text(arena, stem, strlen(stem)) : "_";
}

// Where the name's value is kept in a table that ignores letter case.
static uint32_t *slot_of(Naming *naming, KeyTable *table, const char *name) {
    uint32_t key[NAME_CAPACITY];
    size_t length = 0;
    while (*name && length < NAME_CAPACITY) {
        size_t size = utf8_length(name) ? utf8_length(name) : 1;
        uint32_t code = size == 1 ? (uint8_t)text_lower(*name) : (uint8_t)*name & 0x7Fu >> size;
        for (size_t i = 1; i < size; i++) code = code << 6 | ((uint8_t)name[i] & 0x3F);
        if (size > 1 && !naming->unicode)
            naming->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
        key[length++] = size > 1 && naming->unicode ? towlower_l(code, naming->unicode) : code;
        name += size;
    }
    uint32_t *slot = key_table_value(table, key, length * sizeof *key);
    naming->out_of_memory |= !slot;
    return slot;
}

static bool is_on_offer(const Naming *naming, const char *file) {
    return !naming->is_free || naming->is_free(file, naming->context);
}

// Without memory it succeeds, so that every search ends.
static bool take(Naming *naming, const char *file, CookThing *product) {
    uint32_t *slot = slot_of(naming, &naming->taken, file);
    if (slot && (*slot != NO_INDEX || !is_on_offer(naming, file))) return false;
    if (slot) *slot = 0;
    product->file = arena_copy_text(naming->arena, file, strlen(file));
    naming->out_of_memory |= !product->file;
    return true;
}

// Whether `file` is "<start><ending>" or "<start>_<number><ending>".
static bool is_form_of(const char *file, const char *start, const char *ending) {
    if (!file || strncmp(file, start, strlen(start)) != 0) return false;
    file += strlen(start);
    size_t digits = *file == '_' ? strspn(file + 1, "0123456789") : 0;
    return digits < 10 && strcmp(file + (digits ? digits + 1 : 0), ending) == 0;
}

// The output folder may be empty, so the claims of robot.obj are looked for in its .meta.
static bool is_a_siblings(Naming *naming, const char *file) {
    const char *source = naming->source, *ending = path_ending(source);
    bool is_claimed = false;
    for (size_t i = 0; i < COUNT_OF(source_endings) && !is_claimed; i++) {
        if (strcmp(ending, source_endings[i]) == 0) continue;
        Arena scratch = {0};
        DioError error = {0};
        Meta meta;
        const char *sibling =
            arena_format(&scratch, "%.*s%s", (int)(ending - source), source, source_endings[i]);
        if (sibling && file_stamp(sibling).kind == FILE_REGULAR &&
            meta_read(sibling, &scratch, &meta, NULL, &error) && meta_prefab_file(&meta)) {
            is_claimed = strcmp(meta_prefab_file(&meta), file) == 0;
        }
        naming->out_of_memory |= !sibling || error.code == DIO_ERROR_MEMORY;
        arena_release(&scratch);
    }
    return is_claimed;
}

// "robot", or else "robot_obj", "robot_obj_2" and so on.
static void name_prefab(Naming *naming, const char *stem, const char *before, CookThing *prefab,
                        Notes *notes) {
    char plain[NAME_CAPACITY], start[NAME_CAPACITY], file[NAME_CAPACITY];
    const char *ending = path_ending(naming->source);
    text_format(plain, sizeof plain, "%s%s", stem, prefab->ending);
    text_format(start, sizeof start, "%s_", stem);
    append_safely(start, LONGEST_STEM + 8, ending + (*ending == '.'), ending + strlen(ending));
    bool had_plain = before && strcmp(before, plain) == 0;
    if (is_form_of(before, start, prefab->ending) && take(naming, before, prefab)) return;
    if ((had_plain || !is_a_siblings(naming, plain)) && take(naming, plain, prefab)) return;
    text_format(file, sizeof file, "%s%s", start, prefab->ending);
    for (unsigned number = 2; !take(naming, file, prefab); number++)
        text_format(file, sizeof file, "%s_%u%s", start, number, prefab->ending);
    notes_add(notes, "name-taken", "\"%s\" belongs to something else, so the prefab is \"%s\"",
              plain, file);
}

static void wanted_start(const char *prefab, const CookThing *product, char start[NAME_CAPACITY]) {
    text_format(start, NAME_CAPACITY, "%.*s", (int)(path_ending(prefab) - prefab), prefab);
    append_safely(start, LONGEST_START, product->suffix, product->suffix + strlen(product->suffix));
}

static void name_product(Naming *naming, const char *start, CookThing *product, Notes *notes) {
    char wanted[NAME_CAPACITY], file[NAME_CAPACITY];
    text_format(wanted, sizeof wanted, "%s%s", start, product->ending);
    if (take(naming, wanted, product)) return;
    uint32_t *number = slot_of(naming, &naming->numbers, wanted);
    if (!number) return;
    if (*number == NO_INDEX) *number = 1;
    do {
        text_format(file, sizeof file, "%s_%u%s", start, ++*number, product->ending);
    } while (!take(naming, file, product));
    if (is_on_offer(naming, wanted)) return;
    notes_add(notes, "name-taken", "\"%s\" belongs to something else, so the %s is \"%s\"", wanted,
              thing_kind_names[product->kind], file);
}

bool products_give_names(const char *source, Meta *meta, CookPlan *plan, NameCheck is_free,
                         void *context, Arena *arena, Notes *notes) {
    Naming naming = {
        source, is_free, context, arena, .taken = {.arena = arena}, .numbers = {.arena = arena}};
    uint32_t last = plan->product_count - 1;
    const char *stem = product_stem(source, arena);
    if (!stem) return false;
    for (uint32_t i = 0; i <= last; i++) plan->things[i].file = NULL;
    name_prefab(&naming, stem, meta->things[last].file, &plan->things[last], notes);
    // Of those that want one name, each first gets the form that it had.
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < last && !naming.out_of_memory; i++) {
            CookThing *product = &plan->things[i];
            char start[NAME_CAPACITY];
            wanted_start(plan->things[last].file, product, start);
            if (round == 0 && is_form_of(meta->things[i].file, start, product->ending))
                take(&naming, meta->things[i].file, product);
            if (round == 1 && !product->file) name_product(&naming, start, product, notes);
        }
    }
    for (uint32_t i = 0; i <= last; i++) meta->things[i].file = plan->things[i].file;
    if (naming.unicode) freelocale(naming.unicode);
    return !naming.out_of_memory;
}
