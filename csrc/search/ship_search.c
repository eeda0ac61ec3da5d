// Making a search, and what it holds. rounds.c advances it.
#include "search/ship_search.h"

#include <string.h>

#include "base/report.h"
#include "rules/rule.h"

static life_status check_rule(const life_rule *rule, const life_ship_request *request, life_report *report) {
    life_rule_info info = life_rule_describe(rule);
    life_status status = LIFE_OK;
    if (!info.is_table) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "a search needs two states and a range of 1, and %s is of the %s family",
                              info.text, info.family);
    } else if (info.has_b0) {
        status = report_error(report, LIFE_BAD_RULE, 0,
                              "a search for ships needs empty space to stay empty, and in %s it does not",
                              info.text);
    } else if (request->symmetry != LIFE_SHIP_ASYMMETRIC && !rule_has_symmetry(rule, ORIENTATION_NEGATES_X)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "in %s left and right differ, so a ship keeps no symmetry: use --symmetry C1",
                              info.text);
    }
    return status;
}

static life_status check_request(const life_ship_request *request, life_report *report) {
    life_status status = LIFE_OK;
    if (request->shift < 1 || request->shift > request->period) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "a ship moves at least one cell in a period, and at most one in a generation");
    } else if (request->width < 1 || (unsigned)request->symmetry > LIFE_SHIP_GLIDE) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0, "a search needs a width of 1 or more, and a symmetry");
    } else if (request->period > LIFE_SHIP_MAX_PERIOD) {
        status = report_error(report, LIFE_TOO_BIG, 0, "a search by width takes a period of at most %d",
                              LIFE_SHIP_MAX_PERIOD);
    } else if (columns_to_choose(request) > LIFE_SHIP_MAX_COLUMNS) {
        status =
            report_error(report, LIFE_TOO_BIG, 0, "the width is at most %d, or %d for D2_+ and %d for gutter",
                         LIFE_SHIP_MAX_COLUMNS, 2 * LIFE_SHIP_MAX_COLUMNS, 2 * LIFE_SHIP_MAX_COLUMNS + 1);
    } else if (request->symmetry == LIFE_SHIP_GUTTER && (request->width % 2 == 0 || request->width < 3)) {
        status = report_error(report, LIFE_BAD_ARGUMENT, 0,
                              "a gutter is the middle column, so it needs an odd width of 3 or more");
    } else if (request->symmetry == LIFE_SHIP_GLIDE &&
               (request->period % 2 != 0 || request->shift % 2 != 0)) {
        status =
            report_error(report, LIFE_BAD_ARGUMENT, 0,
                         "a glide is mirrored halfway, so it needs an even shift and period, as in 2c/4");
    }
    return status;
}

static bool set_up(life_ship_search *search, const life_rule *rule, const life_ship_request *request) {
    search->allocator = budget_allocator(&search->budget);
    search->rule = rule->definition.table;
    search->skips_mirror_images = !is_folded(request) && rule_has_symmetry(rule, ORIENTATION_NEGATES_X);
    row_order_init(&search->order, request);
    search->branches = list_of(&search->allocator, sizeof(branch));
    search->ship_rows = list_of(&search->allocator, sizeof(ship_row));
    search->ship_ends = list_of(&search->allocator, sizeof(size_t));
    search->fixed_states = (state_set){&search->order, &search->tables, &search->allocator, .slots = NULL};
    search->ship_states = search->fixed_states;
    return row_tables_init(&search->tables, &search->rule, request, &search->allocator) &&
           search_set_limit(search, 0);
}

life_status search_create(const life_rule *rule, const life_ship_request *request,
                          const life_options *options, life_ship_search **out, life_report *report) {
    life_status status = check_request(request, report);
    status = status == LIFE_OK ? check_rule(rule, request, report) : status;
    memory_budget budget = budget_of(options);
    life_allocator allocator = budget_allocator(&budget);
    life_ship_search *search = status == LIFE_OK ? memory_allocate(&allocator, 1, sizeof *search) : NULL;
    if (search != NULL) {
        int threads = options != NULL && options->threads > 0 ? options->threads : life_core_count();
        search->threads = threads < MOST_THREADS ? threads : MOST_THREADS;
        search->budget = budget;
        if (!set_up(search, rule, request)) {
            budget = search->budget;
            life_ships_free(search);
            search = NULL;
        }
    }
    *out = search;
    return status == LIFE_OK && search == NULL ? budget_explain(&budget, report) : status;
}

life_status life_ships_create(const life_rule *rule, const life_ship_request *request,
                              const life_options *options, life_ship_search **out, life_report *report) {
    life_status status = search_create(rule, request, options, out, report);
    if (status == LIFE_OK && search_add_branch(*out) == NULL) {
        status = budget_explain(&(*out)->budget, report);
        life_ships_free(*out);
        *out = NULL;
    }
    return status;
}

void life_ships_free(life_ship_search *search) {
    if (search != NULL) {
        for (int index = 0; index < search->walker_count; index++) {
            walker_free(search->walkers[index], &search->allocator);
        }
        state_set_free(&search->ship_states);
        state_set_free(&search->fixed_states);
        list_free(&search->ship_ends);
        list_free(&search->ship_rows);
        list_free(&search->branches);
        row_tables_free(&search->tables, &search->allocator);
        life_allocator source = search->budget.source;
        memory_release(&source, search, 1, sizeof *search);
    }
}

// ---- Branches ----

static size_t branch_bytes(const life_ship_search *search, uint64_t length) {
    return round_up_size(sizeof(branch) + ((size_t)search->order.reach + (size_t)length) * sizeof(ship_row),
                         8);
}

bool search_set_limit(life_ship_search *search, uint64_t limit) {
    const list *old = &search->branches;
    bool has_room = limit <= INT32_MAX / 4;
    if (has_room && branch_bytes(search, limit) > old->item_size) {
        list wider = list_of(&search->allocator, branch_bytes(search, limit + limit / 4 + 32));
        char *items = list_extend(&wider, old->count);
        has_room = items != NULL;
        for (size_t index = 0; has_room && index < old->count; index++) {
            memcpy(items + index * wider.item_size, branch_at(search, index), old->item_size);
        }
        if (has_room) {
            list_free(&search->branches);
            search->branches = wider;
        }
    }
    search->counts.limit = has_room ? limit : search->counts.limit;
    return has_room;
}

branch *search_add_branch(life_ship_search *search) {
    branch *added = list_extend(&search->branches, 1);
    return added != NULL ? memset(added, 0, branch_bytes(search, 0)) : NULL;
}

life_ship_progress life_ships_progress(const life_ship_search *search) {
    life_ship_progress progress = {search->is_exhausted, search->ship_ends.count,
                                   .nodes = search->counts.nodes};
    int rows_per_y = search->order.period / search->order.ties * search->order.level_size;
    for (size_t index = 0; index < search->branches.count; index++) {
        const branch *part = branch_at(search, index);
        if (branch_is_open(part)) {
            int64_t length = part->length / rows_per_y;
            progress.longest = length > progress.longest ? length : progress.longest;
            progress.branches++;
        }
    }
    return progress;
}

// ---- Ships ----

ship_row *search_add_ship(life_ship_search *search, int32_t length) {
    size_t reach = (size_t)search->order.reach;
    size_t before = search->ship_rows.count;
    ship_row *rows = list_extend(&search->ship_rows, reach + (size_t)length);
    bool is_added = rows != NULL && list_append(&search->ship_ends, &search->ship_rows.count, 1);
    search->ship_rows.count = is_added ? search->ship_rows.count : before;
    return is_added ? rows + reach : NULL;
}

const ship_row *ship_path(const life_ship_search *search, size_t ship, int32_t *length) {
    const size_t *ends = search->ship_ends.items;
    size_t start = (ship > 0 ? ends[ship - 1] : 0) + (size_t)search->order.reach;
    *length = (int32_t)(ends[ship] - start);
    return (const ship_row *)search->ship_rows.items + start;
}

size_t life_ships_rows(const life_ship_search *search, size_t ship, uint64_t *rows, size_t room) {
    int32_t length = 0;
    const ship_row *path = ship < search->ship_ends.count ? ship_path(search, ship, &length) : NULL;
    size_t height = 0;
    row_link link = {0};
    for (size_t y = 0; link.offset < length; y++) {
        uint64_t row = row_unfolded(&search->tables, linked_row(&search->tables, path, link));
        height = row != 0 ? y + 1 : height;
        if (y < room) {
            rows[y] = row;
        }
        link = row_order_link(&search->order, 0, (int)y + 1, 0);
    }
    return height;
}
