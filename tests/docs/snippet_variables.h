// What the manual's C snippets take for granted, so that scripts/check_docs.py can compile them.
#include <diorama/diorama.h>

#include <stdio.h>
#include <string.h>

extern DioApp *app;
extern DioAssets *assets;
extern DioError error;
extern DioAsset asset, castle, flag, pine;
extern DioNode camera, coin, forest, hat, hero, level, node, score;
extern DioVec2 point, stick, uvs[4];
extern DioVec3 corners[4], where;
extern uint32_t indices[6];
extern const DioProperties *properties;
extern float health, seconds, speed;
extern int32_t left_foot, material_index;
extern void *argument, *game;

void jump(void);
void show_error(const char *message);
void enter_play(DioApp *, void *, void *);
void update_play(DioApp *, float, void *);
void deal_damage(DioApp *, DioNode, void *);
void footstep(DioApp *, DioNode, void *);
void on_reload(DioApp *, const DioEvent *, void *);
void spawn_enemy(DioApp *, DioTimer, void *);
