// An app's statistics, and their panel.
#ifndef DIORAMA_GAME_STATS_H
#define DIORAMA_GAME_STATS_H

#include "render/renderer.h"

// Over the picture that has just been drawn, if the panel is shown.
bool stats_draw_panel(DioApp *app, const PictureRequest *request, DioError *error);

void stats_end_frame(DioApp *app);
void stats_release(DioApp *app);

#endif
