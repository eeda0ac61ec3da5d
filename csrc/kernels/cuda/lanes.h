// Which word of which field each lane of a stepping warp has, and how it reaches the words beside it.
//
// Narrow fields share a warp, and each one's lanes form a ring. A wide field takes many warps. Their strips
// overlap by a halo, whose cells go wrong from the outside in, one in each generation:
//
//     three words a row     lane   0  1  2 | 3  4  5 | ... | 27 28 29 | 30 31
//                           word   0  1  2 | 0  1  2 |     |  0  1  2 | idle
//
//     fifty words a row     lane   0 | 1  2 ... 30 | 31        0 | 1  ... 20 | 21 ...
//                           word  49 | 0  1 ... 29 | 30       29 | 30 ... 49 |  0 ...
#ifndef CSRC_KERNELS_CUDA_LANES_H_
#define CSRC_KERNELS_CUDA_LANES_H_

#include "game_of_life.c"
#include "kernels/cuda/warp.h"

// A number for each lane. A mask has all its bits set or none.
typedef uint32_t lane_numbers[VEC_LANES];

typedef struct {
    int64_t field[VEC_LANES];
    int64_t column[VEC_LANES];  // of the batch
    lane_numbers word;          // of the field
    lane_numbers in_group;      // its place there
    lane_numbers west;          // lanes
    lane_numbers east;
    lane_numbers has_west;  // masks: it is not at that edge of the field
    lane_numbers has_east;
    lane_numbers on_grid;  // the bits that are cells, which in a row's last word may be fewer than 32
    lane_numbers owned;    // the same bits, or none if the lane is idle or in a halo
    // Shifts by these would compete with the gates. Multiplying takes another of the GPU's units.
    lane_numbers to_top;    // moves the last cell to bit 31
    lane_numbers past_end;  // moves bit 0 to just after the last cell
} lane_places;

INLINE uint32_t mask_if(bool holds) { return holds ? UINT32_MAX : 0; }

INLINE void place_lane(const warp_task *task, lane_places *lanes, int n) {
    const life_cuda_job *job = &task->job;
    int size = (int)job->group_lanes;
    int halo = (int)job->halo_lanes;
    int group = (first_lane() + n) / size;
    int place = (first_lane() + n) % size;
    uint32_t field_strips = (uint32_t)job->field_strips;
    int64_t field = (int64_t)((uint32_t)task->strip / field_strips) * (WARP_LANES / size) + group;
    int x = (int)((uint32_t)task->strip % field_strips) * (size - 2 * halo) + place - halo;
    int word = (x + task->words) % task->words;
    int spare_bits = word + 1 == task->words ? task->words * WORD_CELLS - (int)job->width : 0;
    bool is_idle = group == WARP_LANES / size || field >= job->fields || x >= task->words;
    lanes->field[n] = min_i64(field, job->fields - 1);
    lanes->column[n] = lanes->field[n] * task->words + word;
    lanes->word[n] = (uint32_t)word;
    lanes->in_group[n] = (uint32_t)place;
    lanes->west[n] = (uint32_t)(group * size + (place + size - 1) % size);
    lanes->east[n] = (uint32_t)(group * size + (place + 1) % size);
    lanes->has_west[n] = mask_if(word > 0);
    lanes->has_east[n] = mask_if(word + 1 < task->words);
    lanes->on_grid[n] = UINT32_MAX >> spare_bits;
    lanes->to_top[n] = 1u << spare_bits;
    lanes->past_end[n] = lanes->on_grid[n] + 1;
    lanes->owned[n] = lanes->on_grid[n] & mask_if(!is_idle && place >= halo && place < size - halo);
}

INLINE lane_places places_of(const warp_task *task) {
    lane_places lanes;
    for (int n = 0; n < VEC_LANES; n++) {
        place_lane(task, &lanes, n);
    }
    return lanes;
}

// ---- Memory ----

INLINE vec read_words(const warp_task *task, const lane_places *lanes, int layer, int y) {
    const uint32_t *row = task->job.before + start_of_row(task, layer, y);
    lane_numbers words;
    for (int n = 0; n < VEC_LANES; n++) {
        words[n] = row[lanes->column[n]];
    }
    return load(words);
}

INLINE void write_words(const warp_task *task, const lane_places *lanes, int layer, int y, vec cells) {
    uint32_t *row = task->job.after + start_of_row(task, layer, y);
    lane_numbers words;
    store(words, cells);
    for (int n = 0; n < VEC_LANES; n++) {
        if (lanes->owned[n] != 0) {
            row[lanes->column[n]] = words[n];
        }
    }
}

// Adds each lane's count to its field's total. A group sums its own first, since atomic additions are slow.
INLINE void add_to_fields(const warp_task *task, const lane_places *lanes, int64_t *totals, vec counts) {
    for (uint32_t reach = 1; reach < task->job.group_lanes; reach *= 2) {
        lane_numbers other;
        lane_numbers is_in_group;
        for (int n = 0; n < VEC_LANES; n++) {
            other[n] = (uint32_t)(first_lane() + n) + reach;
            is_in_group[n] =
                mask_if(lanes->in_group[n] + reach < task->job.group_lanes && other[n] < WARP_LANES);
        }
        counts += shuffle(counts, load(other)) & load(is_in_group);
    }
    lane_numbers sums;
    store(sums, counts);
    for (int n = 0; n < VEC_LANES; n++) {
        if (lanes->in_group[n] == 0 && sums[n] != 0) {
            add_at_once(totals + lanes->field[n], sums[n]);
        }
    }
}

// ---- Neighbours ----

// The spare bits of a ragged word hold anything, so they are masked out or replaced.
INLINE row_sum sum_with_dead_edges(const lane_places *lanes, vec cells, bool is_on_field) {
    vec live = is_on_field ? cells & load(lanes->on_grid) : broadcast(0);
    vec west = shuffle(live, load(lanes->west)) & load(lanes->has_west);
    vec east = shuffle(live, load(lanes->east)) & load(lanes->has_east);
    return sum_row(from_west(live, west), live, from_east(live, east));
}

INLINE row_sum sum_on_torus(const lane_places *lanes, vec cells, bool is_ragged) {
    vec on_grid = load(lanes->on_grid);
    vec west = shuffle(is_ragged ? multiply(cells, load(lanes->to_top)) : cells, load(lanes->west));
    vec east = shuffle(cells, load(lanes->east));
    vec filled = is_ragged ? choose(on_grid, cells, multiply(east, load(lanes->past_end))) : cells;
    return sum_row(from_west(cells, west), cells, from_east(filled, east));
}

#endif  // CSRC_KERNELS_CUDA_LANES_H_
