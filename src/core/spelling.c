#include "core/spelling.h"

#include "core/text.h"

#include <string.h>

enum { LONGEST = 48 }; // the rest of a name is not compared

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static bool same(char a, char b) { return text_lower(a) == text_lower(b); }

uint32_t spelling_distance(const char *a, const char *b) {
    uint32_t rows = (uint32_t)strnlen(a, LONGEST), columns = (uint32_t)strnlen(b, LONGEST);
    uint8_t cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (uint32_t i = 0; i <= rows; i++) {
        for (uint32_t j = 0; j <= columns; j++) {
            uint32_t best = i + j;
            if (i > 0 && j > 0) {
                best = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (same(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
                best = least(best, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void nearest_name_offer(NearestName *nearest, const char *name) {
    uint32_t distance = spelling_distance(nearest->wanted, name);
    if (nearest->name && distance >= nearest->distance) return;
    nearest->name = name;
    nearest->distance = distance;
}
