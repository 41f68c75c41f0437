// The node that shows an open effect, at the playhead's time.
#ifndef DIORAMA_STUDIO_EFFECTS_PLAYBACK_H
#define DIORAMA_STUDIO_EFFECTS_PLAYBACK_H

#include "tuning.h"

// Whether a game could play the effect as it is now.
bool playback_check(Document *document, DioError *error);

// After any change to the effect or its files. It sets or clears the document's fault.
void playback_refresh(Document *document);

// In each frame.
void playback_update(Document *document, float seconds);

// After the timeline.
void playback_follow_playhead(Document *document, bool has_moved);

// Frames where its particles go over the whole timeline.
void playback_frame(Document *document);

// Of the last picture.
Counts playback_counts(const Document *document);

// Takes the effect's own path off the start of a message.
void drop_own_path(const Document *document, DioError *error);

#endif
