// Clusters that do not recur alone must belong to sources. Where a source ends is not known, so it is taken
// to be one such cluster, with all that lies within some reach of it. The reach grows until the proof holds.
//
// That takes many trials, which is too slow for a large machine with a long period. There one run of the
// whole pattern shows which of its objects belong to the source.
#include "analysis/growth.h"

#include <string.h>

enum { FIRST_REACH = 4 };

typedef enum { CLUSTER_FREE, CLUSTER_CHOSEN, CLUSTER_IN_SOURCE } cluster_use;

typedef struct {
    analysis_context *context;
    points cells;
    const growth_request *request;
    growth_proof *proof;
    ash_separator ash;
    list uses;    // of uint8_t: the cluster_use of each cluster, at the index of its root
    list chosen;  // of point
} growth_search;

void growth_free(growth_proof *proof) {
    for (size_t i = 0; i < proof->sources.count; i++) {
        source_free(growth_source_at(proof, i));
    }
    list_free(&proof->sources);
    list_free(&proof->bystanders);
}

static uint8_t *use_of(const growth_search *search, size_t cell) {
    return (uint8_t *)search->uses.items + union_find_root(search->ash.parents.items, (uint32_t)cell);
}

// ---- Choosing the cells of a source ----

// Chooses the free clusters within reach of a cell, and says whether there were any.
static bool choose_around(growth_search *search, point centre, int64_t reach) {
    points cells = search->cells;
    size_t first = points_before(cells, centre - point_at(reach, reach));
    size_t end = points_before(cells, centre + point_at(reach + 1, reach));
    bool has_chosen = false;
    for (size_t i = first; i < end; i++) {
        if (points_are_within(cells.items[i], centre, reach) && *use_of(search, i) == CLUSTER_FREE) {
            *use_of(search, i) = CLUSTER_CHOSEN;
            has_chosen = true;
        }
    }
    context_spend(search->context, (end - first) / 16);
    return has_chosen;
}

// Does so for each unresolved cell that is chosen. To save time it skips those that are close to the last
// one.
static bool choose_around_unresolved(growth_search *search, int64_t reach) {
    points unresolved = points_in(&search->ash.unresolved);
    bool has_chosen = false;
    for (size_t i = 0; i < unresolved.count && context_ok(search->context);) {
        point centre = unresolved.items[i++];
        bool is_chosen = *use_of(search, points_before(search->cells, centre)) == CLUSTER_CHOSEN;
        has_chosen |= is_chosen && choose_around(search, centre, reach);
        while (is_chosen && i < unresolved.count &&
               points_are_within(unresolved.items[i], centre, reach / 4)) {
            i++;
        }
    }
    return has_chosen;
}

// Lists the cells that are chosen, and the objects that are not. Says whether any cell is still free.
static bool list_choice(growth_search *search) {
    bool has_free = false;
    search->chosen.count = search->proof->bystanders.count = 0;
    for (size_t i = 0; i < search->cells.count; i++) {
        has_free = has_free || *use_of(search, i) == CLUSTER_FREE;
        if (*use_of(search, i) == CLUSTER_CHOSEN) {
            context_append(search->context, &search->chosen, &search->cells.items[i]);
        }
    }
    for (size_t i = 0; i < search->ash.objects.count; i++) {
        if (*use_of(search, ash_object(&search->ash, i)->root) == CLUSTER_FREE) {
            context_append(search->context, &search->proof->bystanders, ash_object(&search->ash, i));
        }
    }
    return has_free && context_ok(search->context);
}

static bool widen_choice(growth_search *search, int64_t reach) {
    for (bool again = true; again;) {
        again = choose_around_unresolved(search, reach);
    }
    return list_choice(search);
}

static void choose_everything(growth_search *search) {
    memset(search->uses.items, CLUSTER_CHOSEN, search->uses.count);
}

// Frees each object that has no shifted copy among the later cells. What it has itself become by then is no
// copy for another, which may free more.
static void free_the_unmatched(growth_search *search, points later, point shift, int64_t period) {
    list flags = list_of(search->context->allocator, sizeof(bool));
    bool *is_taken = context_zeros(search->context, &flags, later.count);
    for (bool again = true; again && context_ok(search->context);) {
        again = false;
        for (size_t i = 0; i < search->ash.objects.count; i++) {
            const placed_object *object = ash_object(&search->ash, i);
            placed_object copy = placed_at(object->kind, object->anchor + shift, 0);
            if (*use_of(search, object->root) == CLUSTER_CHOSEN &&
                (!placed_flag_cells(&copy, 0, later, NULL) || is_taken[points_before(later, copy.anchor)])) {
                *use_of(search, object->root) = CLUSTER_FREE;
                placed_flag_cells(object, period, later, is_taken);
                again = true;
            }
        }
        context_spend(search->context, 8 * later.count);
    }
    list_free(&flags);
}

// ---- The proof ----

// Keeps the chosen cells if they are a source that touches no free object, and no earlier source.
static bool keep_if_source(growth_search *search, source_limits limits) {
    growth_proof *proof = search->proof;
    growth_source source;
    bool is_source = source_prove(search->context, points_in(&search->chosen), limits, &source);
    bool is_sound = is_source && !source_may_touch(search->context, &source, &proof->bystanders);
    for (size_t i = 0; i < proof->sources.count && is_sound; i++) {
        is_sound = !sources_may_touch(&source, growth_source_at(proof, i));
    }
    proof->is_obstructed |= is_source && !is_sound;
    growth_source *kept = is_sound ? context_extend(search->context, &proof->sources, 1) : NULL;
    if (kept != NULL) {
        *kept = source;
    } else {
        source_free(&source);
    }
    return kept != NULL;
}

// Widens the choice until it is a source.
static bool find_source(growth_search *search) {
    size_t tried = 0;
    bool is_found = false;
    bool can_widen = true;
    for (int64_t reach = FIRST_REACH; reach <= search->request->max_reach && can_widen && !is_found;
         reach += reach / 2) {
        can_widen = widen_choice(search, reach);
        is_found = search->chosen.count > tried && keep_if_source(search, search->request->each);
        tried = search->chosen.count;
    }
    for (size_t i = 0; i < search->cells.count; i++) {
        *use_of(search, i) = *use_of(search, i) == CLUSTER_FREE ? CLUSTER_FREE : CLUSTER_IN_SOURCE;
    }
    return is_found;
}

static bool find_sources_by_reach(growth_search *search) {
    points unresolved = points_in(&search->ash.unresolved);
    bool is_sound = true;
    for (size_t i = 0; i < unresolved.count && is_sound; i++) {
        uint8_t *use = use_of(search, points_before(search->cells, unresolved.items[i]));
        *use = *use == CLUSTER_FREE ? CLUSTER_CHOSEN : *use;
        bool is_ready = search->request->choice == CHOOSE_EACH_CLUSTER || i + 1 == unresolved.count;
        is_sound = *use == CLUSTER_IN_SOURCE || !is_ready || find_source(search);
    }
    return is_sound;
}

// Tries each shift with which the later cells hold all the unresolved ones.
static bool match_source(growth_search *search, points later, int64_t period) {
    points unresolved = points_in(&search->ash.unresolved);
    source_limits limits = search->request->each;
    limits.max_period = period;
    bool is_found = false;
    for (size_t i = 0; i < later.count && !is_found && context_ok(search->context); i++) {
        point shift = later.items[i] - unresolved.items[0];
        if (points_are_within(shift, 0, period) && holds_copy(later, unresolved, shift)) {
            choose_everything(search);
            free_the_unmatched(search, later, shift, period);
            list_choice(search);
            is_found = keep_if_source(search, limits);
        }
    }
    return is_found;
}

static bool find_source_that_recurs(growth_search *search) {
    analysis_context *context = search->context;
    const source_limits *limits = &search->request->each;
    list later = list_of(context->allocator, sizeof(point));
    life_universe *runner = context_universe(context);
    context_load(context, runner, search->cells);
    int64_t reached = 0;
    bool is_found = false;
    for (int64_t period = context->background_period;
         period <= min_i64(limits->multiple, limits->max_period) && !is_found && context_ok(context);
         period += context->background_period) {
        if (limits->multiple % period == 0) {
            context_run(context, runner, period - reached);
            reached = period;
            is_found = match_source(search, context_read(context, runner, &later), period);
        }
    }
    life_free(runner);
    list_free(&later);
    return is_found;
}

static bool find_sources(growth_search *search) {
    source_choice choice = search->request->choice;
    bool is_found = context_zeros(search->context, &search->uses, search->cells.count) != NULL;
    if (is_found && choice == CHOOSE_EVERYTHING) {
        choose_everything(search);
        list_choice(search);
        is_found = keep_if_source(search, search->request->each);
    } else if (is_found && choice == CHOOSE_WHAT_RECURS) {
        is_found = search->ash.unresolved.count > 0 && find_source_that_recurs(search);
    } else if (is_found) {
        is_found = find_sources_by_reach(search);
    }
    return is_found;
}

// Objects with the same velocity cannot touch, or the separator would have joined them.
static bool spaceships_are_clear(analysis_context *context, const list *bystanders) {
    const placed_object *objects = bystanders->items;
    bool is_clear = true;
    for (size_t i = 0; i < bystanders->count && is_clear && context_ok(context); i++) {
        size_t others = objects[i].kind->shift != 0 ? bystanders->count : 0;
        for (size_t j = 0; j < others && is_clear; j++) {
            is_clear = j == i || !placed_may_touch(&objects[i], &objects[j], 0);
        }
        context_spend(context, others);
    }
    return is_clear;
}

bool growth_separate(analysis_context *context, points cells, const growth_request *request,
                     growth_proof *out) {
    *out = (growth_proof){list_of(context->allocator, sizeof(growth_source)),
                          list_of(context->allocator, sizeof(placed_object)), false};
    growth_search search = {
        .context = context,
        .cells = cells,
        .request = request,
        .proof = out,
        .ash = ash_of(context),
        .uses = list_of(context->allocator, sizeof(uint8_t)),
        .chosen = list_of(context->allocator, sizeof(point)),
    };
    bool is_sound = ash_separate(&search.ash, cells, ASH_PARTIAL, SHORT_OUTPUT_PERIOD) &&
                    find_sources(&search) && spaceships_are_clear(context, &out->bystanders);
    ash_free(&search.ash);
    list_free(&search.uses);
    list_free(&search.chosen);
    return is_sound && context_ok(context);
}

bool growth_prove(analysis_context *context, points cells, const growth_request *request, growth_proof *out) {
    bool is_sound = growth_separate(context, cells, request, out);
    bool grows = false;
    for (size_t i = 0; i < out->sources.count; i++) {
        grows = grows || source_grows(growth_source_at(out, i));
    }
    return is_sound && grows;
}
