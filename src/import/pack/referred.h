// Following the references of what has been loaded.
#ifndef DIORAMA_IMPORT_PACK_REFERRED_H
#define DIORAMA_IMPORT_PACK_REFERRED_H

#include "asset/prefab.h"
#include "import/pack/parcel.h"

// Wants the levels that a model's triggers lead to.
bool referred_by_triggers(Parcel *parcel, const Prefab *prefab);

#endif
