// Compares a model's products with its source, but for what docs/formats.md lets cooking change:
// the order of vertices, triangles and materials, the names of siblings that share one, and the
// metal and gloss of what is unlit.
#ifndef DIORAMA_TESTS_ROUND_TRIPS_SAME_PREFAB_H
#define DIORAMA_TESTS_ROUND_TRIPS_SAME_PREFAB_H

#include "asset/prefab.h"

void assert_same_prefab(const Prefab *source, const Prefab *cooked);

#endif
