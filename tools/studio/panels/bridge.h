// Dear ImGui, fed and drawn through the engine's public API. It works in the window's pixels.
#ifndef DIORAMA_STUDIO_PANELS_BRIDGE_H
#define DIORAMA_STUDIO_PANELS_BRIDGE_H

#include <diorama/diorama.h>

#include <imgui.h>

struct Bridge {
    DioApp *app;
    DioNode node;
    DioAsset font;
    float own_scale, scale;
    DioCursor cursor;
    ImVector<DioInputEvent> events; // waiting; a TEXT one has its one character in `character`
    ImVector<DioTriangleVertex> vertices;
    ImVector<DioTriangleBatch> batches;
    int32_t held_as[DIO_KEY_LAST + 1]; // for each key that is down, the one that ImGui was told of
};

bool bridge_create(Bridge &bridge, DioApp *app, float scale, DioError *error);
void bridge_release(Bridge &bridge);

void bridge_take_input(Bridge &bridge, const DioInputEvent &event);

// Two steps of the others.
void bridge_map_keys(ImGuiIO &io);
void bridge_feed_input(Bridge &bridge);

bool bridge_begin_frame(Bridge &bridge, float seconds, DioError *error);
bool bridge_end_frame(Bridge &bridge, DioError *error);

// For ImGui::Image.
ImTextureID texture_of(DioAsset image);

#endif
