// The public API as data, which scripts/misuse_calls.py writes from the headers and calls.txt.
#ifndef DIORAMA_TESTS_MISUSE_API_H
#define DIORAMA_TESTS_MISUSE_API_H

#include <diorama/diorama.h>

typedef struct Playground Playground;
typedef struct Trial Trial;

enum { ROOM = 64 }; // items in each output

typedef enum Kind {
    KIND_INERT, // it has no bad value
    KIND_FLOAT,
    KIND_DOUBLE,
    KIND_INT,
    KIND_BITS, // any other whole number
    KIND_SIZE,
    KIND_ENUM,
    KIND_HANDLE,
    KIND_ID,
    KIND_HEADER,
    KIND_STRUCT,
    // The rest are pointers.
    KIND_TEXT,
    KIND_CALLBACK,
    KIND_OBJECT,
    KIND_INPUT,
    KIND_OUTPUT,
    KIND_ERROR,
} Kind;

typedef enum HandleKind {
    NODE_HANDLE,
    ASSET_HANDLE,
    MATERIAL_HANDLE,
    VOICE_HANDLE,
    TIMER_HANDLE,
    TWEEN_HANDLE,
    SUBSCRIPTION_HANDLE,
    REGION_HANDLE,
    HANDLE_KINDS,
} HandleKind;

typedef struct CType CType;

typedef struct Member {
    const char *name;
    size_t offset, length;
    const CType *type;
} Member;

// A C type.
struct CType {
    size_t size;
    Kind kind;
    HandleKind handle;
    int32_t last;        // of an enum's values
    bool may_change;     // an object that is not const
    const CType *target; // of an input or an output, unless that is void
    const Member *members;
    size_t member_count;
};

// What is wrong with a value. One that has no fault may be taken or refused.
typedef enum Fault {
    FAULT_NONE = 0,
    FAULT_NULL = 1,
    FAULT_GONE = 2, // a handle that is stale, made up, of another type or from another app
    FAULT_KIND = 4, // a node, an asset or options of another kind
    FAULT_NAN = 8,
    FAULT_INFINITE = 16,
    FAULT_RANGE = 32,
} Fault;

// Faults that are none for the arguments that match a pattern.
typedef struct Excuse {
    const char *pattern;
    unsigned faults;
} Excuse;

typedef struct Function {
    const char *name;
    void (*call)(Trial *trial, Playground *w, int form);
    int forms; // of valid call
    CType parameters;
    const CType *result; // NULL for void
    const Excuse *excuses;
} Function;

typedef struct Probe {
    const char *name;
    bool (*is_finite)(const DioApp *app, DioNode node);
} Probe;

// These, and a function's excuses, end with an item of zeros.
extern const Function api_functions[];
extern const Probe api_probes[];

// Each generated call runs these before and after its function.
void trial_spoil(Trial *trial, void *arguments);
void trial_judge(Trial *trial, const void *result, bool is_success);

bool trial_kept_first_argument(const Trial *trial);

// False, 0, -1, null, "" or all zeros.
bool trial_is_blank(const Trial *trial, const void *result);

bool type_is_finite(const CType *type, const void *value);

#endif
