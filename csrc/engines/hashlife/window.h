// Reading and writing the part of HashLife's tree that lies under a window.
#ifndef CSRC_ENGINES_HASHLIFE_WINDOW_H_
#define CSRC_ENGINES_HASHLIFE_WINDOW_H_

#include "engines/hashlife/hashlife.h"

life_status hashlife_write(void *state, const patch *cells, write_mode mode);
life_status hashlife_erase(void *state, const life_box *box);
void hashlife_read(void *state, const patch *cells);
void hashlife_count_densities(void *state, density_map *map);
life_status hashlife_visit(void *state, const patch_visitor *visitor);

#endif  // CSRC_ENGINES_HASHLIFE_WINDOW_H_
