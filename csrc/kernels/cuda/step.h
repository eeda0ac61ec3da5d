// The kernel that steps. Memory is too slow to be crossed in every generation, so a warp is a pipeline, with
// a stage for each of up to 16 generations. It reads one row, which lets the first stage work out the row
// above that, which lets the second work out the row above that one, and so on:
//
//     read        row 20
//     stage 0     has the sums of rows 18 and 19, and gives row 19 one generation on
//     stage 1     has those of 17 and 18, and gives row 18 two generations on
//     written     row 18
//
// Each stage is the loop of game_of_life.c, and lives in registers. Nothing is shared between warps, and the
// only work done twice is the halo, and a row for each stage above and below the band.
#ifndef CSRC_KERNELS_CUDA_STEP_H_
#define CSRC_KERNELS_CUDA_STEP_H_

#include "kernels/chance.h"
#include "kernels/cuda/lanes.h"
#include "kernels/decay.h"

// A row of a strip.
typedef struct {
    vec digits[MOST_LAYERS];
} states;

typedef struct {
    row_sum above;
    row_sum row;
    states cells;  // of `row`
    vec population;
    vec births;
} stage;

typedef struct {
    const warp_task *task;
    lane_places lanes;
    vec terms[LIFE_CUDA_TERMS];
} stepper;

INLINE layered_vec layers_of(states *cells) {
    layered_vec layered = {cells->digits, sizeof(vec), FIXED.layers};
    return layered;
}

// ---- The rule ----

INLINE void spread_terms(stepper *self) {
    const life_cuda_circuit *rule = &FIXED.circuit;
    UNROLLED
    for (int term = 0; term < LIFE_CUDA_TERMS; term++) {
        lane_numbers masks;
        for (int n = 0; n < VEC_LANES; n++) {
            bool is_own = rule->gates == LIFE_CUDA_OWN_COUNTS;
            uint32_t terms = is_own ? self->task->job.terms[self->lanes.field[n]] : (uint32_t)rule->terms;
            masks[n] = mask_if(terms >> term & 1);
        }
        self->terms[term] = load(masks);
    }
}

// A decision diagram, as in rules/circuit.h. Once it is unrolled, each decision is one instruction.
INLINE vec decide(const life_cuda_circuit *rule, row_sum above, row_sum row, row_sum below) {
    const vec places[] = {above.west, above.cell, above.east, row.west,  row.cell,
                          row.east,   below.west, below.cell, below.east};
    vec slots[LIFE_CUDA_MOST_DECISIONS + 2];
    slots[0] = broadcast(0);
    slots[1] = broadcast(UINT64_MAX);
    UNROLLED
    for (int n = 0; n < rule->size; n++) {
        life_cuda_decision next = rule->decisions[n];
        slots[next.gives] = choose(places[next.place], slots[next.if_alive], slots[next.if_dead]);
    }
    return slots[rule->answer];
}

INLINE vec next_lives(const stepper *self, row_sum above, row_sum row, row_sum below) {
    const life_cuda_circuit *rule = &FIXED.circuit;
    return rule->gates == LIFE_CUDA_DIAGRAM
               ? decide(rule, above, row, below)
               : next_row(rule->gates == LIFE_CUDA_LIFE ? NULL : self->terms, above, row, below);
}

// The cells of a row that chance hits. The draws are for 64 cells, of which a lane has half.
INLINE vec hits_in_row(const stepper *self, draw_purpose purpose, int depth, int y) {
    const life_cuda_job *job = &self->task->job;
    int height = (int)job->height;
    lane_numbers halves;
    for (int n = 0; n < VEC_LANES; n++) {
        uint64_t key =
            key_of_draws(job->seed, (uint64_t)self->lanes.field[n], job->generation + depth, purpose);
        uint64_t word =
            word_of_cell(job->width, self->lanes.word[n] * WORD_CELLS, (y % height + height) % height);
        int shift = (int)(self->lanes.word[n] % 2) * WORD_CELLS;
        uint64_t undecided = (uint64_t)self->lanes.on_grid[n] << shift;
        uint64_t hits = 0;
        draw_hits(purpose == DRAWS_TO_UPDATE ? job->synchrony : job->noise, &key, &word, &undecided, &hits,
                  1);
        halves[n] = (uint32_t)(hits >> shift);
    }
    return load(halves);
}

// ---- The pipeline ----

INLINE vec occupied_cells(states cells) { return cells.digits[0] | dying_cells(layers_of(&cells)); }

INLINE void count_row(const stepper *self, stage *own, states next, int y) {
    vec counted = y >= self->task->top && y < self->task->bottom ? load(self->lanes.owned) : broadcast(0);
    vec before = occupied_cells(own->cells);
    own->population += count_cells(before & counted);
    own->births += count_cells(occupied_cells(next) & ~before & counted);
}

// Takes row y, and gives row y - 1 a generation later. On a torus, y may be past an edge.
INLINE states feed_stage(const stepper *self, stage *own, int depth, states cells, int y) {
    vec live = live_cells(layers_of(&cells));
    row_sum below = FIXED.wraps
                        ? sum_on_torus(&self->lanes, live, FIXED.is_ragged)
                        : sum_with_dead_edges(&self->lanes, live, y >= 0 && y < (int)self->task->job.height);
    vec lives = next_lives(self, own->above, own->row, below);
    if (FIXED.has_chance) {
        lives = choose(hits_in_row(self, DRAWS_TO_UPDATE, depth, y - 1), lives, own->row.cell) ^
                hits_in_row(self, DRAWS_TO_FLIP, depth, y - 1);
    }
    states next = own->cells;
    if (FIXED.states > 2) {
        count_up(layers_of(&next), lives, FIXED.states - 1);
    } else {
        next.digits[0] = lives;
    }
    if (FIXED.counts) {
        count_row(self, own, next, y - 1);
    }
    own->above = own->row;
    own->row = below;
    own->cells = cells;
    return next;
}

INLINE states read_row(const stepper *self, int y) {
    states cells = {0};
    UNROLLED
    for (int layer = 0; layer < FIXED.layers; layer++) {
        cells.digits[layer] = read_words(self->task, &self->lanes, layer, y);
    }
    return cells;
}

INLINE void write_row(const stepper *self, int y, states cells) {
    UNROLLED
    for (int layer = 0; layer < FIXED.layers; layer++) {
        write_words(self->task, &self->lanes, layer, y, cells.digits[layer]);
    }
}

INLINE void walk_band(const stepper *self, stage *stages) {
    const warp_task *task = self->task;
    int generations = FIXED.generations;
    int height = (int)task->job.height;
    int wrapped = ((task->top - generations) % height + height) % height;
    states ahead = read_row(self, wrapped);  // is on its way while the row before it is worked on
    SOME_ROWS_AT_ONCE
    for (int y = task->top - generations; y < task->bottom + generations; y++) {
        states cells = ahead;
        wrapped = wrapped + 1 < height ? wrapped + 1 : 0;
        ahead = read_row(self, wrapped);
        UNROLLED
        for (int depth = 0; depth < generations; depth++) {
            cells = feed_stage(self, &stages[depth], depth, cells, y - depth);
        }
        if (y - generations >= task->top) {
            write_row(self, y - generations, cells);
        }
    }
}

INLINE void step_strip(const warp_task *task) {
    stepper self = {.task = task, .lanes = places_of(task)};
    stage stages[LIFE_CUDA_MOST_GENERATIONS] = {0};
    spread_terms(&self);
    walk_band(&self, stages);
    UNROLLED
    for (int depth = 0; depth < (FIXED.counts ? FIXED.generations : 0); depth++) {
        int64_t row = depth * task->job.fields;
        add_to_fields(task, &self.lanes, task->job.population + row, stages[depth].population);
        add_to_fields(task, &self.lanes, task->job.births + row, stages[depth].births);
    }
}

#endif  // CSRC_KERNELS_CUDA_STEP_H_
