#include "misuse/spoil.h"

#include "core/magnitude.h"
#include "core/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static bool is_options(const CType *type) {
    return type && type->member_count > 0 && type->members[0].type->kind == KIND_HEADER;
}

static const DioField *field_at(const DioField *fields, int32_t count, size_t offset) {
    for (int32_t i = 0; i < count; i++) {
        const DioField *field = &fields[i];
        if (offset < field->offset || offset >= field->offset + field->size) continue;
        const DioField *part =
            field_at(field->members, field->member_count, offset - field->offset);
        return part ? part : field;
    }
    return NULL;
}

typedef struct Search {
    int left;
    Spot *spot;
    const char *options; // that it is inside
} Search;

static void prefix_path(Spot *spot, const char *name) {
    char rest[sizeof spot->path];
    memcpy(rest, spot->path, sizeof rest);
    text_format(spot->path, sizeof spot->path, "%s%s%s", name, rest[0] ? "." : "", rest);
}

static bool is_empty_list(const CType *type, const char *value) {
    return strcmp(type->members[0].name, "count") == 0 && *(const int32_t *)value == 0;
}

static bool search_in(Search *search, const CType *type, char *value);

static bool search_members(Search *search, const CType *type, char *value) {
    const char *outer = search->options;
    if (is_options(type)) search->options = value;
    for (size_t i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        if (member->length > 1 && is_empty_list(type, value)) break;
        if (!search_in(search, member->type, value + member->offset)) continue;
        if (!search->spot->owner) {
            search->spot->owner = value;
            search->spot->owner_type = type;
        }
        prefix_path(search->spot, member->name);
        return true;
    }
    search->options = outer;
    return false;
}

static bool search_in(Search *search, const CType *type, char *value) {
    if (type->kind == KIND_STRUCT) return search_members(search, type, value);
    if (type->kind == KIND_INERT) return false;
    const char *options = search->options;
    if (search->left-- == 0) {
        *search->spot = (Spot){.type = type, .value = value, .is_in_options = options != NULL};
        if (options) {
            search->spot->field =
                field_at(dio_options_field(options, 0), dio_options_field_count(options),
                         (size_t)(value - options));
        }
        return true;
    }
    char *target = type->target ? *(char **)value : NULL;
    if (!target) return false;
    // All that is read of options to be filled is their header.
    if (type->kind == KIND_OUTPUT)
        return is_options(type->target) && search_in(search, type->target->members[0].type, target);
    search->options = NULL;
    bool found = search_in(search, type->target, target);
    search->options = options;
    return found;
}

bool spot_find(const CType *parameters, void *arguments, int index, Spot *spot) {
    return search_members(&(Search){index, spot, NULL}, parameters, arguments);
}

typedef struct List {
    const Spot *spot;
    BadValue *values;
    int count;
} List;

static BadValue *add(List *list, const char *name, Fault fault, const void *bytes) {
    if (list->count == MOST_BAD_VALUES) abort();
    BadValue *value = &list->values[list->count++];
    *value = (BadValue){.fault = fault};
    text_format(value->name, sizeof value->name, "%s", name);
    memcpy(value->bytes, bytes, list->spot->type->size);
    return value;
}

static BadValue *add_real(List *list, const char *name, Fault fault, double number) {
    const DioField *field = list->spot->field;
    if (field && field->max > field->min) {
        bool is_allowed =
            isnan(number) ? field->optional : number >= field->min && number <= field->max;
        fault = is_allowed ? FAULT_NONE : fault ? fault : FAULT_RANGE;
    }
    float single = (float)number;
    return add(list, name, fault, list->spot->type->kind == KIND_FLOAT ? (void *)&single : &number);
}

static void add_reals(List *list) {
    add_real(list, "NaN", FAULT_NAN, NAN);
    add_real(list, "infinity", FAULT_INFINITE, INFINITY);
    add_real(list, "-infinity", FAULT_INFINITE, -INFINITY);
    add_real(list, "FLT_MAX", FAULT_NONE, FLT_MAX);
    add_real(list, "-FLT_MAX", FAULT_NONE, -FLT_MAX)->is_extra = true;
    // What passes a guard can do more harm than what does not.
    const DioField *field = list->spot->field;
    bool has_range = field && field->max > field->min;
    add_real(list, "its most", FAULT_NONE, has_range ? field->max : LARGEST_MAGNITUDE)->is_extra =
        true;
    add_real(list, "its least", FAULT_NONE, has_range ? field->min : -LARGEST_MAGNITUDE)->is_extra =
        true;
    add_real(list, "0", FAULT_NONE, 0)->is_extra = true;
    add_real(list, "1e-40", FAULT_NONE, 1e-40)->is_extra = true;
    for (int i = 0; i < list->count; i++) {
        if (list->values[i].is_extra) list->values[i].fault = FAULT_NONE;
    }
}

static BadValue *add_whole(List *list, Fault fault, int32_t number) {
    const DioField *field = list->spot->field;
    if (field && field->type == DIO_FIELD_INT)
        fault = number >= field->min && number <= field->max ? FAULT_NONE : FAULT_RANGE;
    char name[16];
    text_format(name, sizeof name, "%d", number);
    return add(list, name, fault, &number);
}

static void add_ints(List *list) {
    const char *path = list->spot->path;
    size_t length = strlen(path);
    add_whole(list, FAULT_RANGE, INT32_MIN);
    add_whole(list, FAULT_RANGE, -2);
    add_whole(list, FAULT_NONE, -1);
    add_whole(list, FAULT_NONE, 0)->is_extra = true;
    bool is_capacity = strcmp(path, "capacity") == 0;
    add_whole(list, is_capacity ? FAULT_NONE : FAULT_RANGE, INT32_MAX)->is_vast =
        !list->spot->field && length >= 5 && strcmp(path + length - 5, "count") == 0;
}

static void add_others(List *list, const char *what, const void *handles, int count) {
    for (int i = 0; i < count; i++) {
        char name[32];
        text_format(name, sizeof name, "the playground's %s %d", what, i);
        add(list, name, i == 0 ? FAULT_KIND : FAULT_NONE, (const uint64_t *)handles + i);
    }
}

static void add_handles(List *list, const Playground *w) {
    HandleKind kind = list->spot->type->handle;
    add(list, "null", FAULT_NULL, &(uint64_t){0});
    add(list, "stale", FAULT_GONE, &w->stale[kind]);
    add(list, "from another app", FAULT_GONE, &w->foreign[kind]);
    add(list, "all ones", FAULT_GONE, &(uint64_t){UINT64_MAX});
    add(list, "a generation on", FAULT_GONE, &(uint64_t){w->live[kind] + ((uint64_t)1 << 32)});
    add(list, "past the slots", FAULT_GONE, &(uint64_t){w->live[kind] + INT32_MAX});
    for (HandleKind other = 0; other < HANDLE_KINDS; other++) {
        if (other != kind) add(list, "of another type", FAULT_GONE, &w->live[other]);
    }
    if (kind == NODE_HANDLE) add_others(list, "node", w->nodes, NODE_KINDS);
    if (kind == ASSET_HANDLE) add_others(list, "asset", w->all_assets, ASSET_KINDS);
}

static void add_headers(List *list) {
    DioOptionsHeader fog = dio_fog_options().header, sky = dio_sky_options().header;
    bool is_fog = ((const DioOptionsHeader *)list->spot->value)->table == fog.table;
    add(list, "zeroed", FAULT_KIND, &(DioOptionsHeader){0});
    add(list, "another struct's", FAULT_KIND, is_fog ? &sky : &fog);
}

int spot_bad_values(const Spot *spot, const Playground *w, BadValue values[MOST_BAD_VALUES]) {
    static const uint64_t zeros[2], ones[2] = {UINT64_MAX, UINT64_MAX};
    List list = {spot, values, 0};
    const CType *type = spot->type;
    switch (type->kind) {
    case KIND_FLOAT:
    case KIND_DOUBLE: add_reals(&list); break;
    case KIND_INT: add_ints(&list); break;
    case KIND_HANDLE: add_handles(&list, w); break;
    case KIND_HEADER: add_headers(&list); break;
    case KIND_BITS: add(&list, "all ones", FAULT_NONE, ones); break;
    case KIND_SIZE:
        add(&list, "0", FAULT_NONE, zeros);
        add(&list, "1", FAULT_NONE, &(size_t){1});
        break;
    case KIND_ENUM:
        add_whole(&list, FAULT_RANGE, -1);
        add_whole(&list, FAULT_RANGE, type->last + 1);
        add_whole(&list, FAULT_RANGE, INT32_MAX);
        break;
    case KIND_ID:
        add(&list, "null", FAULT_NONE, zeros);
        add(&list, "made up", FAULT_GONE, ones);
        break;
    default: {
        bool is_optional = type->kind == KIND_ERROR || spot->is_in_options ||
                           (type->kind == KIND_INPUT && is_options(type->target));
        BadValue *null = add(&list, "NULL", is_optional ? FAULT_NONE : FAULT_NULL, zeros);
        null->is_extra = !*(void **)spot->value; // as it is in the valid call
    }
    }
    if (type->kind == KIND_HANDLE && spot->is_in_options) values[0].fault = FAULT_NONE;
    return list.count;
}

// Room for INT32_MAX items of any array, which takes no memory.
static void *vast_zeros(void) {
    static void *zeros;
    if (!zeros) {
        zeros = mmap(NULL, (size_t)INT32_MAX * 128, PROT_READ,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    }
    if (zeros == MAP_FAILED) abort();
    return zeros;
}

void spot_spoil(const Spot *spot, const BadValue *value) {
    memcpy(spot->value, value->bytes, spot->type->size);
    for (size_t i = 0; value->is_vast && i < spot->owner_type->member_count; i++) {
        const Member *member = &spot->owner_type->members[i];
        void **array = (void **)(spot->owner + member->offset);
        if (member->type->kind == KIND_INPUT && !is_options(member->type->target) && *array)
            *array = vast_zeros();
    }
}
