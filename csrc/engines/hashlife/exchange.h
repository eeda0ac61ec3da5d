// Whole trees entering and leaving HashLife, moved by any distance and never expanded into cells.
#ifndef CSRC_ENGINES_HASHLIFE_EXCHANGE_H_
#define CSRC_ENGINES_HASHLIFE_EXCHANGE_H_

#include "engines/hashlife/hashlife.h"

life_status hashlife_import(void *state, const quadtree *source, life_int dx, life_int dy);
life_status hashlife_export(void *state, life_int dx, life_int dy, quadtree *target);

#endif  // CSRC_ENGINES_HASHLIFE_EXCHANGE_H_
