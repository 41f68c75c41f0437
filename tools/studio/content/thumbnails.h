// The thumbnails of what is in view. Those that were seen longest ago make way for new ones.
#ifndef DIORAMA_STUDIO_CONTENT_THUMBNAILS_H
#define DIORAMA_STUDIO_CONTENT_THUMBNAILS_H

#include "../studio.h"
#include "painter.h"

enum { MOST_THUMBNAILS = 256, MOST_ASKED = 3 };

typedef struct Thumbnail {
    char *path;
    DioAsset image;   // null until it is drawn; an outdated one stays until the next is
    char *problem;    // why it has none, or NULL
    uint64_t version; // of the asset, when it was last asked for
    uint64_t last_seen;
    bool is_asked;
} Thumbnail;

// Start it zeroed but for the first two.
typedef struct Thumbnails {
    Studio *studio;
    Painter *painter;
    Thumbnail slots[MOST_THUMBNAILS];
    Thumbnail *asked[MOST_ASKED]; // the oldest first
    int asked_count;
    uint64_t frame;
} Thumbnails;

void thumbnails_release(Thumbnails *thumbnails);

// Once in each frame, to take what has been drawn.
void thumbnails_update(Thumbnails *thumbnails);

// Call it in each frame for each entry in view. NULL if it has none, and none is on the way.
const Thumbnail *thumbnails_get(Thumbnails *thumbnails, const DioProjectEntry *entry);

#endif
