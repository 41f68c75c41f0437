// Controls for any options struct, from its field table.
#ifndef DIORAMA_STUDIO_PANELS_FIELDS_H
#define DIORAMA_STUDIO_PANELS_FIELDS_H

#include "widgets.h"

struct FieldsView {
    Studio *studio;
    void *options;
    const void *defaults; // a struct of the same type: what differs stands out, and can be reset
    void *user;

    // Both may be null. The first is asked about the struct's own fields.
    bool (*shows)(const FieldsView &view, const DioField &field);
    // Stands in for the control of a single value, after its label; false leaves it to the usual.
    bool (*own_control)(const FieldsView &view, const char *path, const DioField &field,
                        void *value, bool &has_changed);
    // Without `defaults`, says which fields stand out. A reset of one is then left to the caller.
    bool (*is_set)(const FieldsView &view, const DioField &field) = nullptr;
    // Stands in for a field's help, where its own control has other units.
    const char *(*help)(const FieldsView &view, const DioField &field) = nullptr;
};

struct FieldChange {
    const DioField *field; // one of the struct's own, or null if nothing changed
    bool is_reset;
};

// Changes the struct in place, and keeps each value within its field's range.
FieldChange edit_fields(const FieldsView &view);

// One value's control, without a label. Its place is called "field: " and the path.
bool edit_value(Studio *studio, const char *path, const DioField &field, void *value);

#endif
