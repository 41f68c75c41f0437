// The engine's events, as ImGui's state.
#include "bridge.h"

#include <imgui_internal.h>

#include <cfloat>

void bridge_take_input(Bridge &bridge, const DioInputEvent &event) {
    DioInputEvent kept = event;
    kept.path = kept.text = nullptr;
    if (event.type != DIO_INPUT_TEXT) bridge.events.push_back(kept);
    for (const char *text = event.text; event.type == DIO_INPUT_TEXT && *text;) {
        unsigned character = 0;
        text += ImTextCharFromUtf8(&character, text, nullptr);
        kept.character = static_cast<int32_t>(character);
        bridge.events.push_back(kept);
    }
}

// Shortcuts go by the letter on a key, wherever the user's layout puts it.
static int32_t key_as_labelled(const DioInputEvent &event) {
    if (event.character >= 'a' && event.character <= 'z') return DIO_KEY_A + event.character - 'a';
    return event.character == '\r' ? DIO_KEY_ENTER : event.key;
}

// ImGui sees only states, so each of these is true if the frame can take more events after it.
static bool feed_key(Bridge &bridge, ImGuiIO &io, const DioInputEvent &event) {
    if (event.repeat) return true;
    bool is_down = event.type == DIO_INPUT_KEY_DOWN;
    int32_t &key = bridge.held_as[event.key];
    if (is_down) key = key_as_labelled(event);
    io.KeysDown[key] = is_down;
    io.KeyCtrl = io.KeysDown[DIO_KEY_LEFT_CONTROL] || io.KeysDown[DIO_KEY_RIGHT_CONTROL];
    io.KeyShift = io.KeysDown[DIO_KEY_LEFT_SHIFT] || io.KeysDown[DIO_KEY_RIGHT_SHIFT];
    io.KeyAlt = io.KeysDown[DIO_KEY_LEFT_ALT];
    // io.WantTextInput lags by two frames, in which a shortcut would be taken for typing.
    bool is_typing = ImGui::IsAnyItemActive() && ImGui::GetInputTextState(ImGui::GetActiveID());
    return is_typing && !io.KeyCtrl && event.character >= ' ' && event.character != 0x7F;
}

static bool feed(Bridge &bridge, ImGuiIO &io, const DioInputEvent &event) {
    switch (event.type) {
    case DIO_INPUT_KEY_DOWN:
    case DIO_INPUT_KEY_UP: return feed_key(bridge, io, event);
    case DIO_INPUT_TEXT: io.AddInputCharacter(static_cast<unsigned>(event.character)); return true;
    case DIO_INPUT_POINTER_MOVE: io.MousePos = ImVec2(event.x, event.y); return true;
    case DIO_INPUT_POINTER_DOWN:
    case DIO_INPUT_POINTER_UP: {
        int button = event.button == DIO_BUTTON_RIGHT    ? ImGuiMouseButton_Right
                     : event.button == DIO_BUTTON_MIDDLE ? ImGuiMouseButton_Middle
                                                         : event.button - 1;
        io.MousePos = ImVec2(event.x, event.y);
        io.MouseDown[button] = event.type == DIO_INPUT_POINTER_DOWN;
        return false;
    }
    case DIO_INPUT_WHEEL:
        io.MouseWheel += event.dy;
        io.MouseWheelH -= event.dx;
        return true;
    case DIO_INPUT_POINTER_LEAVE:
        if (!ImGui::IsAnyMouseDown()) io.MousePos = ImVec2(-FLT_MAX, -FLT_MAX);
        return true;
    case DIO_INPUT_BLUR: io.ClearInputKeys(); return true;
    default: return true;
    }
}

// A press or a release waits a frame after a move or some text, which ImGui must see first. So does
// a move after the wheel.
void bridge_feed_input(Bridge &bridge) {
    ImGuiIO &io = ImGui::GetIO();
    int taken = 0;
    for (bool has_moved = false, goes_on = true; goes_on && taken < bridge.events.Size; taken++) {
        const DioInputEvent &event = bridge.events[taken];
        bool is_button = event.type == DIO_INPUT_POINTER_DOWN || event.type == DIO_INPUT_POINTER_UP;
        bool is_command = event.type == DIO_INPUT_KEY_DOWN && event.character < ' ';
        if ((is_button && has_moved) || (is_command && !io.InputQueueCharacters.empty())) break;
        bool is_move = event.type == DIO_INPUT_POINTER_MOVE;
        if (is_move && io.MouseWheel != 0) break;
        has_moved = has_moved || is_move;
        goes_on = feed(bridge, io, event);
    }
    for (int i = taken; i < bridge.events.Size; i++) bridge.events[i - taken] = bridge.events[i];
    bridge.events.shrink(bridge.events.Size - taken);
}

void bridge_map_keys(ImGuiIO &io) {
    static const int keys[][2] = {
        {ImGuiKey_Tab, DIO_KEY_TAB},
        {ImGuiKey_LeftArrow, DIO_KEY_LEFT},
        {ImGuiKey_RightArrow, DIO_KEY_RIGHT},
        {ImGuiKey_UpArrow, DIO_KEY_UP},
        {ImGuiKey_DownArrow, DIO_KEY_DOWN},
        {ImGuiKey_PageUp, DIO_KEY_PAGE_UP},
        {ImGuiKey_PageDown, DIO_KEY_PAGE_DOWN},
        {ImGuiKey_Home, DIO_KEY_HOME},
        {ImGuiKey_End, DIO_KEY_END},
        {ImGuiKey_Insert, DIO_KEY_INSERT},
        {ImGuiKey_Delete, DIO_KEY_DELETE},
        {ImGuiKey_Backspace, DIO_KEY_BACKSPACE},
        {ImGuiKey_Space, DIO_KEY_SPACE},
        {ImGuiKey_Enter, DIO_KEY_ENTER},
        {ImGuiKey_Escape, DIO_KEY_ESCAPE},
        {ImGuiKey_A, DIO_KEY_A},
        {ImGuiKey_C, DIO_KEY_C},
        {ImGuiKey_V, DIO_KEY_V},
        {ImGuiKey_X, DIO_KEY_X},
        {ImGuiKey_Y, DIO_KEY_Y},
        {ImGuiKey_Z, DIO_KEY_Z},
    };
    for (const auto &key : keys) io.KeyMap[key[0]] = key[1];
}
