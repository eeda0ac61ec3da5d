// Steps a tile and its halo under a Generations rule, or on triangles. Its bytes are first cut into the
// layers of decay.h, each of them a block. The cells in state 1 then take the two-state rule's own loop.
#ifndef CSRC_KERNELS_STEP_DECAY_H_
#define CSRC_KERNELS_STEP_DECAY_H_

#include "kernels/decay.h"
#include "kernels/step_block.h"
#include "kernels/step_triangles.h"

enum { LAYER_WORDS = DECAY_BUFFER_SIDE * DECAY_BUFFER_SIDE / 64 };

typedef struct {
    _Alignas(64) uint64_t digits[MOST_LAYERS][LAYER_WORDS];
    uint64_t on_grid[LAYER_WORDS];
    // The block of cells in state 1 is in the middle, with room to drift into, and for what stepping it reads
    // beyond it.
    uint64_t live[3 * LAYER_WORDS];
    uint64_t next[LAYER_WORDS];   // on triangles, where the block does not drift
    uint64_t downs[LAYER_WORDS];  // the triangles of a column that point down
    int layers;
    int64_t columns;
    int64_t lines;
} layered_cells;

// Between a chunk of bytes, and the word at `at` of each layer.
INLINE void cut_chunk(layered_cells *cells, const uint8_t *chunk, int64_t at) {
    for (int layer = 0; layer < cells->layers; layer++) {
        uint8_t digits[BYTE_CHUNK];
#pragma GCC unroll 8
        for (size_t x = 0; x < BYTE_CHUNK; x += sizeof(vec)) {
            store(digits + x, load(chunk + x) & EACH_BYTE << layer);
        }
        cells->digits[layer][at] = pack_word(digits);
    }
}

INLINE void join_chunk(const layered_cells *cells, uint8_t *chunk, int64_t at) {
    uint8_t states[BYTE_CHUNK];
    unpack_word(cells->digits[cells->layers - 1][at], states);
    for (int layer = cells->layers - 2; layer >= 0; layer--) {
        uint8_t digits[BYTE_CHUNK];
        unpack_word(cells->digits[layer][at], digits);
#pragma GCC unroll 8
        for (size_t x = 0; x < BYTE_CHUNK; x += sizeof(vec)) {
            store(states + x, load(states + x) << 1 | load(digits + x));
        }
    }
    memcpy(chunk, states, BYTE_CHUNK);
}

// Goes through the rows in order, which in a block is lane after lane.
INLINE void exchange_with_layers(layered_cells *cells, byte_map buffer, rectangle on_grid, bool is_cutting) {
    for (int64_t column = 0; column < cells->columns; column++) {
        int64_t left = column * BYTE_CHUNK;
        uint64_t inside =
            low_bits(max_i64(on_grid.right - left, 0)) & ~low_bits(max_i64(on_grid.left - left, 0));
        for (int64_t y = 0, lane = 0; lane < LINE_WORDS; lane++) {
            for (int64_t line = 0; line < cells->lines; line++, y++) {
                int64_t at = (column * cells->lines + line) * LINE_WORDS + lane;
                uint8_t *chunk = buffer.cells + y * buffer.stride + left;
                is_cutting ? cut_chunk(cells, chunk, at) : join_chunk(cells, chunk, at);
                cells->on_grid[at] = y >= on_grid.top && y < on_grid.bottom ? inside : 0;
            }
        }
    }
}

INLINE layered_vec vec_at(layered_cells *cells, int64_t at) {
    layered_vec some = {cells->digits[0] + at, sizeof cells->digits[0], cells->layers};
    return some;
}

// The cells within a halo of this depth, and which of those are not in state 0.
typedef struct {
    _Alignas(64) uint64_t own[LAYER_WORDS];
    uint64_t occupied[LAYER_WORDS];
} layered_tally;

INLINE void find_own_cells(const layered_cells *cells, byte_map buffer, int64_t halo, layered_tally *tally) {
    for (int64_t column = 0; column < cells->columns; column++) {
        int64_t left = column * BYTE_CHUNK;
        uint64_t inside =
            low_bits(max_i64(buffer.width - halo - left, 0)) & ~low_bits(max_i64(halo - left, 0));
        for (int64_t n = 0; n < cells->lines * LINE_WORDS; n++) {
            int64_t y = n % LINE_WORDS * cells->lines + n / LINE_WORDS;
            tally->own[column * cells->lines * LINE_WORDS + n] =
                y >= halo && y < buffer.height - halo ? inside : 0;
        }
    }
    memset(tally->occupied, 0, sizeof tally->occupied);
}

// Adds what has changed since it was last called.
INLINE void tally_changes(layered_cells *cells, layered_tally *tally, step_count *changes) {
    _Alignas(64) uint64_t now[LAYER_WORDS];
    const int64_t words = cells->columns * cells->lines * LINE_WORDS;
    for (int64_t at = 0; at < words; at += VEC_WORDS) {
        store(now + at,
              (load(cells->digits[0] + at) | dying_cells(vec_at(cells, at))) & load(tally->own + at));
    }
    int64_t born = 0;
    int64_t died = 0;
    for (int64_t at = 0; at < words; at++) {
        born += __builtin_popcountll(now[at] & ~tally->occupied[at]);
        died += __builtin_popcountll(tally->occupied[at] & ~now[at]);
        tally->occupied[at] = now[at];
    }
    *changes = (step_count){changes->alive + born - died, changes->born + born};
}

INLINE void prepare_triangles(layered_cells *cells, const block *live, bool starts_odd) {
    const int64_t words = cells->lines * LINE_WORDS;
    for (int64_t n = 0; n < words; n++) {
        int64_t y = n % LINE_WORDS * cells->lines + n / LINE_WORDS;
        cells->downs[n] = UINT64_MAX / 3 << (y + starts_odd) % 2;
    }
    memset(live->words - words - 1, 0, (size_t)(words + 1) * sizeof *live->words);
    memset(live->words + cells->columns * words, 0, (size_t)(words + 1) * sizeof *live->words);
}

// Gives the words of the next generation.
INLINE const uint64_t *step_live(const decay_rule *rule, layered_cells *cells, const block *live, int turn) {
    const uint64_t *next = cells->next;
    if (rule->triangles[turn] != NULL) {
        step_triangles(rule->triangles[turn], live, cells->downs, cells->next);
    } else {
        step_block(rule->turns.of[turn], live, -1);
        next = live->words - cells->lines * LINE_WORDS;
    }
    return next;
}

static KERNEL_TARGET void step_decay(const decay_rule *rule, const byte_map *buffer, rectangle on_grid,
                                     int generations, step_count *changes) {
    layered_cells cells;
    layered_tally tally;
    const int states = rule->states;
    const bool has_triangles = rule->triangles[0] != NULL;
    cells.layers = used_width((uint64_t)states - 1);
    cells.columns = divide_up(buffer->width, BYTE_CHUNK);
    cells.lines = divide_up(buffer->height, LINE_WORDS);
    const block live = {cells.live + LAYER_WORDS, cells.columns, cells.lines};
    const int64_t words = cells.columns * cells.lines * LINE_WORDS;
    live.words[-1] = live.words[words] = 0;
    if (has_triangles) {
        prepare_triangles(&cells, &live, rule->starts_odd);
    }
    exchange_with_layers(&cells, *buffer, on_grid, true);
    if (changes != NULL) {
        find_own_cells(&cells, *buffer, generations << has_triangles, &tally);
        tally_changes(&cells, &tally, &(step_count){0});
    }
    for (int generation = 0; generation < generations; generation++) {
        for (int64_t at = 0; at < words; at += VEC_WORDS) {
            store(live.words + at, live_cells(vec_at(&cells, at)) & load(cells.on_grid + at));
        }
        const uint64_t *next = step_live(rule, &cells, &live, generation % 2);
        for (int64_t at = 0; at < words; at += VEC_WORDS) {
            count_up(vec_at(&cells, at), load(next + at), states - 1);
        }
        if (changes != NULL) {
            tally_changes(&cells, &tally, &changes[generation]);
        }
    }
    exchange_with_layers(&cells, *buffer, on_grid, false);
}

#endif  // CSRC_KERNELS_STEP_DECAY_H_
