#include "asset/extras.h"

#include <string.h>

const char *extras_json(const Extras *extras) { return extras ? extras->json : ""; }

const Property *extras_find(const Extras *extras, const char *key) {
    if (!extras) return NULL;
    // Of several with one key the last counts, as in all JSON.
    for (uint32_t i = extras->property_count; i-- > 0;) {
        if (strcmp(extras->properties[i].key, key) == 0) return &extras->properties[i];
    }
    return NULL;
}
