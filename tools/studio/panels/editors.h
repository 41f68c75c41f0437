// The panels of each kind of document.
#ifndef DIORAMA_STUDIO_PANELS_EDITORS_H
#define DIORAMA_STUDIO_PANELS_EDITORS_H

#include "widgets.h"

// Any function may be null. None may open or close a document.
struct Editor {
    const DocumentKind *kind;
    void (*toolbar)(Document *document);   // a row above the view
    void (*timeline)(Document *document);  // a row below it
    void (*outline)(Document *document);   // above the inspector
    void (*inspector)(Document *document); // on the right
    void (*edit_menu)(Document *document); // more items

    // Draws over the view, which is ImGui's last item: so it may be hovered, or take a drop. True
    // if it has a use for the left button now, which then does not turn the camera.
    bool (*over_view)(Document *document);

    // For the F key. Without it, the whole document is framed.
    void (*frame)(Document *document);

    // Without it, the timeline always has its row.
    bool (*has_timeline)(const Document *document);
};

const Editor &editor_for(const Document *document);

#endif
