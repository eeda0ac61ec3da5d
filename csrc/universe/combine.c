// The four operations on universes that keep no tree. Two states that are laid out alike are combined by
// their engine, word by word. Any others go patch by patch.
#include <string.h>

#include "rules/marks.h"
#include "universe/state.h"
#include "universe/universe.h"

typedef struct {
    life_universe *result;
    life_universe *second;
    venn_regions kept;
} combination;

static life_status combine_patch(void *context, const patch *first) {
    const combination *job = context;
    uint64_t words[PATCH_SIDE] = {0};
    uint8_t states[PATCH_SIDE * PATCH_SIDE];
    size_t count = (size_t)(first->bits.width * first->bits.height);
    bool has_states = life_get_states(job->result) > LIFE_STATES;
    patch cells = {first->x,
                   first->y,
                   {first->bits.width, first->bits.height, 1, words},
                   has_states ? memset(states, 0, count) : NULL};
    universe_read(job->second, &cells);
    states_combine(job->kept, first->states, states, states, has_states ? count : 0);
    for (int64_t y = 0; !has_states && y < first->bits.height; y++) {
        words[y] = venn_word(job->kept, first->bits.words[y * first->bits.stride], words[y]);
    }
    return universe_write_unchecked(job->result, &cells, WRITE_REPLACE);
}

// Outside the first's patches, the result is all of the second or none of it.
static life_status combine_by_patches(life_universe *first, combination job, life_report *report) {
    life_status status =
        job.kept.second_only ? life_place(job.result, job.second, &(life_transform){0}, report) : LIFE_OK;
    return status == LIFE_OK
               ? universe_explain(job.result, universe_visit(first, &(patch_visitor){combine_patch, &job}),
                                  report)
               : status;
}

life_status universe_combine(life_universe *first, life_universe *second, venn_regions kept,
                             life_universe **out, life_report *report) {
    const engine_table *engine = first->engine;
    life_status status = LIFE_OK;
    if (universes_are_laid_out_alike(first, second)) {
        status = universe_copy_cells(first, out, report);
        status = status == LIFE_OK
                     ? universe_explain(*out, engine->combine((*out)->state, second->state, kept), report)
                     : status;
    } else {
        status = life_create_like(first, NULL, NULL, out, report);
        status =
            status == LIFE_OK ? combine_by_patches(first, (combination){*out, second, kept}, report) : status;
    }
    return universe_unless_failed(out, status);
}
