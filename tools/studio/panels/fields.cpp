#include "fields.h"

#include "keys.h"

#include <algorithm>
#include <cctype>
#include <cfloat>
#include <cstdio>
#include <cstring>

namespace {

struct Name {
    char chars[128];
};

// "shadow_ground_y" as "Shadow ground y".
Name readable(const char *name) {
    Name label;
    snprintf(label.chars, sizeof label.chars, "%s", name);
    std::replace(label.chars, label.chars + strlen(label.chars), '_', ' ');
    label.chars[0] = static_cast<char>(toupper(static_cast<unsigned char>(label.chars[0])));
    return label;
}

float within(const DioField &field, float number) {
    if (std::isnan(number)) number = 0;
    return std::clamp(number, static_cast<float>(field.min), static_cast<float>(field.max));
}

// A drag goes at a pace that suits the number's size, since ranges are often vast.
bool drag_numbers(const DioField &field, float *numbers, int count) {
    float largest = 0;
    for (int i = 0; i < count; i++)
        largest = fmaxf(largest, std::isfinite(numbers[i]) ? fabsf(numbers[i]) : 0);
    float pace =
        fminf(fmaxf(largest, 0.5f), static_cast<float>(field.max - field.min)) / points(100);
    if (!ImGui::DragScalarN("##value", ImGuiDataType_Float, numbers, count, pace, nullptr, nullptr,
                            "%.5g"))
        return false;
    for (int i = 0; i < count; i++) numbers[i] = within(field, numbers[i]);
    return true;
}

bool edit_numbers(const DioField &field, float *numbers, int count) {
    if (!field.optional) return drag_numbers(field, numbers, count);
    bool is_set = !std::isnan(numbers[0]), has_changed = ImGui::Checkbox("##set", &is_set);
    if (has_changed) std::fill_n(numbers, count, is_set ? within(field, 0) : NAN);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1);
    if (!is_set) ImGui::TextDisabled("unset");
    return (is_set && drag_numbers(field, numbers, count)) || has_changed;
}

// The end that the user moves pushes the other.
bool edit_range(const DioField &field, DioRange &range) {
    float ends[2] = {range.min, range.max};
    if (!drag_numbers(field, ends, 2)) return false;
    range = ends[0] != range.min ? DioRange{ends[0], fmaxf(ends[0], ends[1])}
                                 : DioRange{fminf(ends[0], ends[1]), ends[1]};
    return true;
}

bool edit_whole(const DioField &field, int32_t &number) {
    float pace = fmaxf(fabsf(static_cast<float>(number)), 10) / points(100);
    if (!ImGui::DragInt("##value", &number, pace)) return false;
    number = static_cast<int32_t>(std::clamp(static_cast<double>(number), field.min, field.max));
    return true;
}

bool edit_choice(const DioField &field, int32_t &choice) {
    if (!ImGui::BeginCombo("##value", readable(field.choices[choice]).chars,
                           ImGuiComboFlags_HeightLarge))
        return false;
    int32_t before = choice;
    for (int32_t i = 0; field.choices[i]; i++) {
        if (ImGui::Selectable(readable(field.choices[i]).chars, i == before)) choice = i;
        place("choice: %s", field.choices[i]);
    }
    ImGui::EndCombo();
    return choice != before;
}

bool edit_text(Studio *studio, const char *&text) {
    char typed[4096];
    snprintf(typed, sizeof typed, "%s", text ? text : "");
    if (!text_box("##value", typed, sizeof typed)) return false;
    text = studio_keep_text(studio, typed);
    return true;
}

bool edit_any(const FieldsView &view, const char *label, const char *path, const DioField &field,
              char *value, bool differs, bool &wants_reset);

bool edit_members(const FieldsView &view, const char *path, const DioField &group, char *value) {
    bool has_changed = false, unused = false;
    for (int32_t i = 0; i < group.member_count; i++) {
        const DioField &member = group.members[i];
        Name inner;
        snprintf(inner.chars, sizeof inner.chars, "%.80s.%.40s", path, member.name);
        has_changed |= edit_any(view, readable(member.name).chars, inner.chars, member,
                                value + member.offset, false, unused);
    }
    return has_changed;
}

// Gives whether the item changed, and may ask for its removal.
bool edit_item(const FieldsView &view, const char *path, const DioField &item, char *value,
               int32_t index, bool &is_doomed) {
    Name inner, label;
    snprintf(inner.chars, sizeof inner.chars, "%.100s[%d]", path, index);
    snprintf(label.chars, sizeof label.chars, "%d", index + 1);
    ImGui::PushID(index);
    bool unused = false;
    bool has_changed = item.type == DIO_FIELD_GROUP
                           ? edit_members(view, inner.chars, item, value)
                           : edit_any(view, label.chars, inner.chars, item, value, false, unused);
    is_doomed = ImGui::SmallButton("Remove");
    place("remove: %s", inner.chars);
    ImGui::Separator();
    ImGui::PopID();
    return has_changed;
}

bool edit_items(const FieldsView &view, const char *path, const DioField &list, char *value) {
    int32_t &count = *reinterpret_cast<int32_t *>(value);
    const DioField &item = *list.members;
    bool has_changed = false;
    for (int32_t i = 0; i < count; i++) {
        char *start = value + item.offset + static_cast<size_t>(i) * item.size;
        bool is_doomed = false;
        has_changed |= edit_item(view, path, item, start, i, is_doomed);
        if (!is_doomed) continue;
        memmove(start, start + item.size, static_cast<size_t>(--count - i) * item.size);
        return true;
    }
    return has_changed;
}

bool edit_any(const FieldsView &view, const char *label, const char *path, const DioField &field,
              char *value, bool differs, bool &wants_reset) {
    bool has_changed = false;
    ImGui::PushID(path);
    row_label(label, view.help ? view.help(view, field) : field.help, differs, &wants_reset);
    if (field.type == DIO_FIELD_LIST) {
        int32_t count = *reinterpret_cast<int32_t *>(value);
        ImGui::BeginDisabled(count >= field.max);
        if (ImGui::Button("Add")) {
            char text[16];
            snprintf(text, sizeof text, "%d", count + 1);
            has_changed = dio_options_set(view.options, path, text, nullptr);
        }
        ImGui::EndDisabled();
        place("add: %s", path);
    } else if (field.type == DIO_FIELD_GROUP) {
        ImGui::Dummy(ImVec2(1, 1));
    } else if (!view.own_control || !view.own_control(view, path, field, value, has_changed)) {
        has_changed = edit_value(view.studio, path, field, value);
    }
    ImGui::Indent();
    if (field.type == DIO_FIELD_LIST) has_changed |= edit_items(view, path, field, value);
    if (field.type == DIO_FIELD_GROUP) has_changed |= edit_members(view, path, field, value);
    ImGui::Unindent();
    ImGui::PopID();
    return has_changed;
}

bool is_default(const FieldsView &view, const char *path, const DioField &field) {
    char own[1024], usual[1024];
    DioError too_long;
    for (int32_t i = 0; field.type == DIO_FIELD_GROUP && i < field.member_count; i++) {
        snprintf(own, sizeof own, "%s.%s", path, field.members[i].name);
        if (!is_default(view, own, field.members[i])) return false;
    }
    return dio_options_get(view.options, path, own, sizeof own, &too_long) &&
           dio_options_get(view.defaults, path, usual, sizeof usual, &too_long) &&
           strcmp(own, usual) == 0;
}

} // namespace

bool edit_value(Studio *studio, const char *path, const DioField &field, void *value) {
    bool has_changed = false;
    switch (field.type) {
    case DIO_FIELD_BOOL:
        has_changed = ImGui::Checkbox("##value", static_cast<bool *>(value));
        break;
    case DIO_FIELD_INT: has_changed = edit_whole(field, *static_cast<int32_t *>(value)); break;
    case DIO_FIELD_FLOAT: has_changed = edit_numbers(field, static_cast<float *>(value), 1); break;
    case DIO_FIELD_VEC3: has_changed = edit_numbers(field, static_cast<float *>(value), 3); break;
    case DIO_FIELD_RANGE: has_changed = edit_range(field, *static_cast<DioRange *>(value)); break;
    case DIO_FIELD_ENUM: has_changed = edit_choice(field, *static_cast<int32_t *>(value)); break;
    case DIO_FIELD_STRING:
        has_changed = edit_text(studio, *static_cast<const char **>(value));
        break;
    case DIO_FIELD_COLOR: has_changed = edit_color(*static_cast<DioColor *>(value)); break;
    case DIO_FIELD_CURVE: has_changed = edit_curve(field, *static_cast<DioCurve *>(value)); break;
    case DIO_FIELD_GRADIENT: has_changed = edit_gradient(*static_cast<DioGradient *>(value)); break;
    case DIO_FIELD_MASK:
        has_changed = ImGui::InputScalar("##value", ImGuiDataType_U32, value, nullptr, nullptr,
                                         "%08X", ImGuiInputTextFlags_CharsHexadecimal);
        break;
    default: ImGui::NewLine();
    }
    place("field: %s", path);
    return has_changed;
}

FieldChange edit_fields(const FieldsView &view) {
    FieldChange change = {};
    for (int32_t i = 0; const DioField *field = dio_options_field(view.options, i); i++) {
        if (view.shows && !view.shows(view, *field)) continue;
        char *value = static_cast<char *>(view.options) + field->offset;
        bool differs = view.defaults ? !is_default(view, field->name, *field)
                                     : view.is_set && view.is_set(view, *field);
        bool wants_reset = false;
        if (edit_any(view, readable(field->name).chars, field->name, *field, value, differs,
                     wants_reset)) {
            change = {field, false};
        }
        if (!wants_reset) continue;
        if (view.defaults)
            memcpy(value, static_cast<const char *>(view.defaults) + field->offset, field->size);
        change = {field, true};
    }
    return change;
}
