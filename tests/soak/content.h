// A small game's files, in numbered versions. Each version differs from all others, and its sizes
// and counts repeat every CONTENT_PERIOD.
#ifndef DIORAMA_TESTS_SOAK_CONTENT_H
#define DIORAMA_TESTS_SOAK_CONTENT_H

#include <diorama/diorama.h>

enum { CONTENT_PERIOD = 4 };

typedef enum Content {
    CONTENT_TILES,
    CONTENT_HERO, // a skinned model, with the clip Swing
    CONTENT_FONT,
    CONTENT_SOUND,
    CONTENT_SHADER, // with the texture `detail`
    CONTENT_EFFECT, // particles, trails and two swarms of the hero
    CONTENT_MAP,    // its trigger, at (108, 32), fades to the garden
    CONTENT_GARDEN, // a glTF level; its trigger, at (20, 0, 0), leads to the map
    CONTENT_SCENE,
    CONTENT_COUNT,
} Content;

extern const char *const content_names[CONTENT_COUNT];

// These keep no memory, and may be called from any thread.
void content_save(const char *folder, Content content, int version);
void content_save_all(const char *folder, int version);
void content_save_broken(const char *folder, Content content, int version);

// A map under this name, which must be one folder down.
void content_save_cellar(const char *folder, const char *name, int version);

#endif
