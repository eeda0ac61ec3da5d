// The proof is an induction over periods. The pattern is watched for one period, and the zone is the track
// that holds whatever its bodies fail to explain. A body that never meets the zone is free; the rest of the
// pattern is the engine. The output is the free bodies that left the zone in the period before. If
//
//   1. after a period the engine is a shifted copy of the engine and the output together, and
//   2. no free body ever meets another, or anything that a later period sends out of the zone,
//
// then every period does as this one did.
#include "analysis/growth.h"

#include <string.h>

#include "analysis/fragments.h"
#include "analysis/naming.h"

enum { MAX_COPIES_CHECKED = 1 << 14 };

// A passenger is a body that came through the period whole, but may yet meet the zone.
typedef enum { ROLE_PASSENGER, ROLE_BROKEN, ROLE_FREE, ROLE_OUTPUT } role;

typedef struct {
    lab *work;
    points start;
    const body *bodies;
    size_t count;
    growth claim;
    list roles;  // of role, for each body
    list cells;
    list marks;  // of bool, for each of the cells
} trial;

static role role_of(const trial *proof, size_t index) { return ((const role *)proof->roles.items)[index]; }
static bool is_free(const trial *proof, size_t index) { return role_of(proof, index) >= ROLE_FREE; }

static bool *clear_marks(trial *proof, points cells) {
    bool *marks = lab_resize(proof->work, &proof->marks, cells.count);
    return marks != NULL ? memset(marks, 0, cells.count * sizeof(bool)) : NULL;
}

// The count of the cells, if it is not among them.
static size_t index_of(points cells, point cell) {
    size_t at = points_before(cells, cell);
    return at < cells.count && cells.items[at] == cell ? at : cells.count;
}

// Whether all of the body's cells are there.
static bool mark_body(const body *thing, int64_t generation, points cells, bool *marks) {
    point offset = 0;
    points own = body_cells(thing, generation, &offset);
    bool whole = true;
    for (size_t i = 0; i < own.count && whole; i++) {
        size_t at = index_of(cells, own.items[i] + offset);
        whole = at < cells.count;
        if (whole) {
            marks[at] = true;
        }
    }
    return whole;
}

static void watch_generation(trial *proof, points cells, int64_t generation) {
    bool *marks = clear_marks(proof, cells);
    role *roles = proof->roles.items;
    for (size_t i = 0; marks != NULL && i < proof->count; i++) {
        if (roles[i] != ROLE_BROKEN && !mark_body(&proof->bodies[i], generation, cells, marks)) {
            roles[i] = ROLE_BROKEN;
            track_add_track(&proof->claim.zone, &proof->bodies[i].path, 0);
            track_add_track(&proof->claim.zone, &proof->bodies[i].path, generation);
        }
    }
    for (size_t i = 0; marks != NULL && i < cells.count; i++) {
        if (!marks[i]) {
            track_add_cell(&proof->claim.zone, cells.items[i], generation);
        }
    }
}

// Finds the zone and the roles, and leaves the cells as they are after the period.
static void watch_period(trial *proof) {
    lab *work = proof->work;
    role *roles = lab_resize(work, &proof->roles, proof->count);
    for (size_t i = 0; i < proof->roles.count; i++) {
        roles[i] = ROLE_PASSENGER;
    }
    proof->claim.zone = track_empty(proof->claim.shift, proof->claim.period);
    watch_generation(proof, proof->start, 0);
    lab_load(work, work->dish, proof->start);
    for (int64_t generation = 1; generation <= proof->claim.period && lab_ok(work); generation++) {
        lab_advance(work, work->dish, 1);
        watch_generation(proof, lab_read(work, work->dish, &proof->cells), generation);
    }
    for (size_t i = 0; i < proof->roles.count; i++) {
        const track *path = &proof->bodies[i].path;
        if (roles[i] == ROLE_PASSENGER && !tracks_may_meet(path, &proof->claim.zone, 0)) {
            roles[i] =
                tracks_may_meet(path, &proof->claim.zone, -proof->claim.period) ? ROLE_OUTPUT : ROLE_FREE;
        }
    }
}

// The cells that are left without the free bodies. At generation 0 the output stays too.
static points engine_at(trial *proof, points cells, int64_t generation, list *engine) {
    bool *marks = clear_marks(proof, cells);
    for (size_t i = 0; marks != NULL && i < proof->count; i++) {
        if (role_of(proof, i) == ROLE_FREE || (role_of(proof, i) == ROLE_OUTPUT && generation > 0)) {
            mark_body(&proof->bodies[i], generation, cells, marks);
        }
    }
    for (size_t i = 0; marks != NULL && i < cells.count; i++) {
        if (!marks[i]) {
            lab_append(proof->work, engine, &cells.items[i]);
        }
    }
    return points_in(engine);
}

static bool engine_recurs(trial *proof) {
    list first = list_of(proof->work->allocator, sizeof(point));
    list second = list_of(proof->work->allocator, sizeof(point));
    points before = engine_at(proof, proof->start, 0, &first);
    points after = engine_at(proof, points_in(&proof->cells), proof->claim.period, &second);
    bool recurs = lab_ok(proof->work) && before.count > 0 && points_alike(before, after) &&
                  after.items[0] - before.items[0] == proof->claim.shift;
    list_free(&first);
    list_free(&second);
    return recurs;
}

// Whether a body may meet any of the copies of `model` that the later periods make.
static bool may_meet_stream(const trial *proof, const body *thing, const body *model) {
    // To a body that keeps pace with the engine, every period looks the same.
    int64_t copies = tracks_keep_pace(&thing->path, &proof->claim.zone) ? 1 : MAX_COPIES_CHECKED;
    bool may_meet = false;
    bool escaped = false;
    for (int64_t n = 1; n <= copies && !may_meet && !escaped; n++) {
        body copy = body_of(model->kind, model->anchor + n * proof->claim.shift, n * proof->claim.period);
        escaped = track_escapes_stream(&thing->path, &copy.path, &proof->claim.zone, copy.start);
        may_meet = !escaped && (n == MAX_COPIES_CHECKED || bodies_may_meet(thing, &copy, copy.start));
    }
    return may_meet;
}

static bool threatens_a_free_body(const trial *proof, size_t index) {
    const body *threat = &proof->bodies[index];
    bool sticks_out = !track_holds(&proof->claim.zone, &threat->path, 0) ||
                      !track_holds(&proof->claim.zone, &threat->path, proof->claim.period);
    bool repeats =
        role_of(proof, index) == ROLE_OUTPUT || (role_of(proof, index) == ROLE_PASSENGER && sticks_out);
    bool flies = is_free(proof, index) && !track_is_still(&threat->path);
    bool threatens = false;
    for (size_t i = 0; (repeats || flies) && i < proof->count && !threatens; i++) {
        const body *thing = &proof->bodies[i];
        threatens = is_free(proof, i) && ((repeats && may_meet_stream(proof, thing, threat)) ||
                                          (flies && i != index && bodies_may_meet(thing, threat, 0)));
    }
    lab_spend(proof->work, repeats || flies ? proof->count : 0);
    return threatens;
}

static bool output_is_safe(const trial *proof) {
    bool safe = true;
    bool has_output = false;
    for (size_t i = 0; safe && i < proof->count; i++) {
        has_output = has_output || role_of(proof, i) == ROLE_OUTPUT;
        safe = !threatens_a_free_body(proof, i) && lab_ok(proof->work);
    }
    return safe && has_output;
}

// Whether some cells are in no body.
static bool find_engine(ash *heap, points cells) {
    bool separated = ash_separate(heap, cells, ASH_PARTIAL, GROWTH_PATIENCE);
    fragments_join(heap, GROWTH_PATIENCE);
    return separated && lab_ok(heap->work) && heap->restless.count > 0;
}

// Whether some move, no faster than light, puts all of `part` among the cells.
static bool may_have_come_back(points part, points cells, int64_t period) {
    bool found = false;
    size_t end = points_before(cells, part.items[0] + point_at(period + 1, period));
    for (size_t i = points_before(cells, part.items[0] - point_at(period, period)); i < end && !found; i++) {
        point shift = cells.items[i] - part.items[0];
        found = true;
        for (size_t j = part.count - 1; j > 0 && found; j--) {
            found = index_of(cells, part.items[j] + shift) < cells.count;
        }
    }
    return found;
}

// Finds the least period after which the engine recurs. Its restless cells must come back with it, which
// rules out most periods cheaply and gives the shift.
static bool find_period(trial *proof, points restless, int64_t multiple) {
    lab *work = proof->work;
    life_universe *runner = lab_universe(work);
    ash later = ash_of(work);
    lab_load(work, runner, proof->start);
    int64_t reached = 0;
    bool found = false;
    for (int64_t period = work->beat; period <= multiple && !found && lab_ok(work); period += work->beat) {
        if (multiple % period == 0) {
            lab_advance(work, runner, period - reached);
            reached = period;
            points cells = lab_read(work, runner, &proof->cells);
            if (may_have_come_back(restless, cells, period) && find_engine(&later, cells) &&
                points_alike(restless, points_in(&later.restless))) {
                proof->claim.period = period;
                proof->claim.shift = points_in(&later.restless).items[0] - restless.items[0];
                watch_period(proof);
                found = engine_recurs(proof);
            }
        }
    }
    ash_free(&later);
    life_free(runner);
    return found;
}

growth growth_prove(lab *work, points cells, int64_t multiple, list *tally) {
    ash now = ash_of(work);
    bool has_engine = find_engine(&now, cells);
    trial proof = {
        .work = work,
        .start = cells,
        .bodies = now.bodies.items,
        .count = now.bodies.count,
        .roles = list_of(work->allocator, sizeof(role)),
        .cells = list_of(work->allocator, sizeof(point)),
        .marks = list_of(work->allocator, sizeof(bool)),
    };
    bool proved =
        has_engine && find_period(&proof, points_in(&now.restless), multiple) && output_is_safe(&proof);
    for (size_t i = 0; proved && i < proof.count; i++) {
        if (role_of(&proof, i) == ROLE_OUTPUT) {
            tally_add(work, tally, proof.bodies[i].kind, 0);
        }
    }
    list_free(&proof.roles);
    list_free(&proof.cells);
    list_free(&proof.marks);
    ash_free(&now);
    proof.claim.period = proved ? proof.claim.period : 0;
    return proof.claim;
}
