#include "bridge.h"

#include "theme.h"

#include <imgui_freetype.h>

#include <algorithm>

extern "C" const unsigned char studio_font[];
extern "C" const size_t studio_font_size;

static_assert(sizeof(ImTextureID) >= sizeof(DioAsset), "an image's handle must fit a texture's id");

ImTextureID texture_of(DioAsset image) {
    ImTextureID texture = nullptr;
    memcpy(&texture, &image, sizeof image);
    return texture;
}

bool bridge_create(Bridge &bridge, DioApp *app, float scale, DioError *error) {
    bridge.app = app;
    bridge.own_scale = scale;
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_HasMouseCursors | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.ClipboardUserData = app;
    io.GetClipboardTextFn = [](void *own) {
        return dio_clipboard_text(static_cast<DioApp *>(own));
    };
    io.SetClipboardTextFn = [](void *own, const char *text) {
        dio_clipboard_set_text(static_cast<DioApp *>(own), text, nullptr);
    };
    bridge_map_keys(io);
    dio_input_set_typing(app, true); // from the start, or fast typing would outrun a field's focus
    bridge.node = dio_triangles_create(app, nullptr, 0, error);
    dio_node_set_floating(app, bridge.node, DIO_ANCHOR_TOP_LEFT);
    return bridge.node.id != 0 && dio_node_set_filter(app, bridge.node, DIO_FILTER_LINEAR, error);
}

void bridge_release(Bridge &bridge) {
    dio_node_destroy(bridge.app, bridge.node);
    dio_asset_release(dio_app_assets(bridge.app), bridge.font);
    ImGui::DestroyContext();
}

static bool make_font(Bridge &bridge, DioError *error) {
    // Latin, Greek and Cyrillic; punctuation; arrows, shapes and other signs.
    static const ImWchar ranges[] = {0x20,   0x24F,  0x370,  0x4FF,  0x2010, 0x2027,
                                     0x2190, 0x21BB, 0x25A0, 0x25FF, 0x2600, 0x2606,
                                     0x26A0, 0x26A1, 0x2713, 0x2717, 0};
    ImFontAtlas &atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.PixelSnapH = true;
    config.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.Clear();
    atlas.AddFontFromMemoryTTF(const_cast<unsigned char *>(studio_font),
                               static_cast<int>(studio_font_size), theme_font_size * bridge.scale,
                               &config, ranges);
    unsigned char *pixels = nullptr;
    int width = 0, height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    DioAssets *assets = dio_app_assets(bridge.app);
    dio_asset_release(assets, bridge.font);
    bridge.font = dio_image_create(assets, width, height, pixels, error);
    atlas.SetTexID(texture_of(bridge.font));
    atlas.ClearTexData();
    return bridge.font.id != 0;
}

bool bridge_begin_frame(Bridge &bridge, float seconds, DioError *error) {
    DioRect area = dio_screen_area(bridge.app);
    float ratio = area.width / std::max(dio_screen_size(bridge.app).x, 1.0f);
    dio_node_set_scale_2d(bridge.app, bridge.node, {1 / ratio, 1 / ratio});
    bool has_font = true;
    if (bridge.scale != ratio * bridge.own_scale) {
        bridge.scale = ratio * bridge.own_scale;
        theme_apply(bridge.scale);
        has_font = make_font(bridge, error);
    }
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(area.width, area.height);
    io.DeltaTime = std::max(seconds, 1e-4f);
    bridge_feed_input(bridge);
    ImGui::NewFrame();
    return has_font;
}

static DioCursor wanted_cursor() {
    switch (ImGui::GetMouseCursor()) {
    case ImGuiMouseCursor_TextInput: return DIO_CURSOR_TEXT;
    case ImGuiMouseCursor_ResizeAll: return DIO_CURSOR_MOVE;
    case ImGuiMouseCursor_ResizeEW: return DIO_CURSOR_RESIZE_X;
    case ImGuiMouseCursor_ResizeNS: return DIO_CURSOR_RESIZE_Y;
    case ImGuiMouseCursor_Hand: return DIO_CURSOR_HAND;
    default: return DIO_CURSOR_ARROW;
    }
}

static void add_list(Bridge &bridge, const ImDrawList &list) {
    const DioTriangleVertex *first = bridge.vertices.end();
    for (const ImDrawVert &vertex : list.VtxBuffer) {
        ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
        bridge.vertices.push_back({{vertex.pos.x, vertex.pos.y},
                                   {vertex.uv.x, vertex.uv.y},
                                   {color.x, color.y, color.z, color.w}});
    }
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const ImVec4 &clip = command.ClipRect;
        if (command.ElemCount == 0 || clip.z <= clip.x || clip.w <= clip.y) continue;
        DioTriangleBatch batch = {};
        batch.vertices = first + command.VtxOffset;
        batch.vertex_count = list.VtxBuffer.Size - static_cast<int32_t>(command.VtxOffset);
        batch.indices_16 = list.IdxBuffer.Data + command.IdxOffset;
        batch.index_count = static_cast<int32_t>(command.ElemCount);
        memcpy(&batch.image, &command.TextureId, sizeof batch.image);
        batch.is_clipped = true;
        batch.clip = {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y};
        // A panel may have let go of an image since it drew it.
        if (dio_asset_is_valid(dio_app_assets(bridge.app), batch.image))
            bridge.batches.push_back(batch);
    }
}

bool bridge_end_frame(Bridge &bridge, DioError *error) {
    if (bridge.cursor != wanted_cursor()) {
        bridge.cursor = wanted_cursor();
        dio_cursor_set(bridge.app, bridge.cursor, nullptr);
    }
    ImGui::Render();
    const ImDrawData &data = *ImGui::GetDrawData();
    bridge.batches.shrink(0);
    bridge.vertices.shrink(0);
    bridge.vertices.reserve(data.TotalVtxCount); // so that the batches can point into them
    for (int i = 0; i < data.CmdListsCount; i++) add_list(bridge, *data.CmdLists[i]);
    return dio_triangles_set_batches(bridge.app, bridge.node, bridge.batches.Data,
                                     bridge.batches.Size, error);
}
