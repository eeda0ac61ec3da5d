#include "rules/circuit.h"

#include <string.h>

#include "game_of_life.c"

// ---- A decision diagram ----
//
// A diagram is built by folding the table in half nine times. Folding along a place pairs each entry where
// that cell is dead with the one where it is alive, and puts a decision in place of the pair. The order of
// the places can halve the size. Taking the best fold each time comes within a few decisions of the best
// order.

enum { FIRST_DECISION = SLOT_OF_ALIVE + 1 };

// Until slots are shared out, an answer's number is FIRST_DECISION more than its decision's.
typedef struct {
    diagram made;
    int decisions;
    int places_left;
    uint8_t places[PLACES];  // for each bit of an entry's number, from the lowest
    uint8_t entries[NEIGHBOURHOODS];
} folding;

// The answer for a pair. `made_for` has the level's decisions so far, by a hash of their pairs.
static uint8_t decide_between(folding *work, uint8_t made_for[UINT8_MAX + 1], uint8_t dead, uint8_t alive) {
    if (dead == alive) {
        return dead;
    }
    decision *decisions = work->made.decisions;
    uint8_t at = (uint8_t)(dead * 37 + alive);
    while (made_for[at] != 0 && (decisions[made_for[at] - FIRST_DECISION].if_dead != dead ||
                                 decisions[made_for[at] - FIRST_DECISION].if_alive != alive)) {
        at++;
    }
    if (made_for[at] == 0) {
        made_for[at] = (uint8_t)(work->decisions + FIRST_DECISION);
        decisions[work->decisions++] = (decision){dead, alive, made_for[at]};
    }
    return made_for[at];
}

static folding folded(const folding *before, int bit) {
    folding after = *before;
    uint8_t made_for[UINT8_MAX + 1] = {0};
    after.places_left--;
    for (int n = 0; n < 1 << after.places_left; n++) {
        int dead = n + (n >> bit << bit);  // n, with a 0 put in at the bit
        after.entries[n] =
            decide_between(&after, made_for, before->entries[dead], before->entries[dead | 1 << bit]);
    }
    memmove(after.places + bit, after.places + bit + 1, (size_t)(after.places_left - bit));
    diagram_level level = {before->places[bit], (uint8_t)after.decisions};
    after.made.levels[PLACES - before->places_left] = level;
    return after;
}

// The decisions so far, and the different answers that later ones have to choose among.
static int cost_of(const folding *work) {
    bool is_used[MOST_SLOTS] = {0};
    int cost = work->decisions;
    for (int n = 0; n < 1 << work->places_left; n++) {
        cost += !is_used[work->entries[n]];
        is_used[work->entries[n]] = true;
    }
    return cost;
}

static folding best_fold(const folding *before) {
    folding best = folded(before, 0);
    int least = cost_of(&best);
    for (int bit = 1; bit < before->places_left; bit++) {
        folding other = folded(before, bit);
        int cost = cost_of(&other);
        if (cost < least) {
            best = other;
            least = cost;
        }
    }
    return best;
}

// Register allocation: with fewer slots, they all stay in the processor's fastest cache.
static void share_slots(diagram *rule) {
    int last_use[MOST_SLOTS] = {0};
    int busy_until[MOST_SLOTS] = {0};
    uint8_t slot_of[MOST_SLOTS] = {SLOT_OF_DEAD, SLOT_OF_ALIVE};
    for (int n = 0; n < diagram_size(rule); n++) {
        last_use[rule->decisions[n].if_dead] = last_use[rule->decisions[n].if_alive] = n;
    }
    for (int n = 0; n < diagram_size(rule); n++) {
        decision old = rule->decisions[n];
        uint8_t slot = FIRST_DECISION;
        while (busy_until[slot] > n) {
            slot++;
        }
        busy_until[slot] = last_use[old.gives];
        slot_of[old.gives] = slot;
        rule->decisions[n] = (decision){slot_of[old.if_dead], slot_of[old.if_alive], slot};
    }
    rule->answer = slot_of[rule->answer];
}

static diagram diagram_of(const rule_table *table) {
    folding work = {.places_left = PLACES, .places = {8, 7, 6, 5, 4, 3, 2, 1, 0}};
    for (int n = 0; n < NEIGHBOURHOODS; n++) {
        work.entries[n] = table->next[n] ? SLOT_OF_ALIVE : SLOT_OF_DEAD;
    }
    while (work.places_left > 0) {
        work = best_fold(&work);
    }
    work.made.answer = work.entries[0];
    share_slots(&work.made);
    return work.made;
}

// ---- The general gates ----

enum { PRODUCTS = 16 };

// A live cell is part of its own total, which is therefore never 0.
static uint64_t outcome(life_counts counts, int cell, int total) {
    int neighbours = total - cell;
    return neighbours >= 0 && next_state(counts, cell, neighbours) ? UINT64_MAX : 0;
}

void circuit_terms(life_counts counts, uint64_t terms[CIRCUIT_TERMS]) {
    for (int n = 0; n < PRODUCTS; n++) {
        terms[n] = outcome(counts, n & 1, n >> 1);
    }
    uint64_t at_eight = outcome(counts, 0, 0) ^ outcome(counts, 0, 8);
    uint64_t at_nine = outcome(counts, 1, 1) ^ outcome(counts, 1, 9);
    // The case of a live cell with a total of 0 is free, so it is set to make one correction suit both states
    // at 8.
    terms[1] = outcome(counts, 1, 8) ^ at_eight;
    terms[PRODUCTS] = at_eight;
    terms[PRODUCTS + 1] = at_eight ^ at_nine;
    // So far terms[n] is the outcome when just the bits of n are set. Every product of some of those bits
    // adds to that outcome, so their share is taken out again, one bit at a time.
    for (int bit = 1; bit < PRODUCTS; bit *= 2) {
        for (int n = 0; n < PRODUCTS; n++) {
            terms[n] ^= (n & bit) != 0 ? terms[n ^ bit] : 0;
        }
    }
}

// ---- A hashed table ----

// Codes for fewer parts are sought by backtracking, for so few tries that compiling a rule stays quick.
enum { MOST_TRIES = 2000 };

// The emptier rows come first, since rules tell them apart the most.
static const uint8_t ROW_ORDER[ROW_KINDS] = {0, 1, 2, 4, 3, 5, 6, 7};
// No two pairs of these have the same place in three parts.
static const uint8_t CODES_FOR_ANY[ROW_KINDS] = {0, 1, 4, 6, 29, 37, 44, 63};

// Gives the nth row a code, and stores its pairs with the rows so far. `taken` has a bit for each place that
// holds a byte. Returns the same for afterwards, or 0 if two different bytes want one place.
static uint64_t add_code(hashed_table *table, const uint8_t *packed, int n, uint8_t code, uint64_t taken) {
    int row = ROW_ORDER[n];
    bool fits = true;
    table->codes[row] = code;
    for (int earlier = 0; fits && earlier <= n; earlier++) {
        int other = ROW_ORDER[earlier];
        int sum = code + table->codes[other];
        int part = sum / SUMS_PER_PART < table->parts ? sum / SUMS_PER_PART : table->parts - 1;
        int place = part * PART_BYTES + sum % PART_BYTES;
        uint8_t byte = packed[row * ROW_KINDS + other];
        fits = byte == packed[other * ROW_KINDS + row] &&
               ((taken >> place & 1) == 0 || table->bytes[place] == byte);
        table->bytes[place] = fits ? byte : table->bytes[place];
        taken |= UINT64_C(1) << place;
    }
    return fits ? taken : 0;
}

static bool find_codes(hashed_table *table, const uint8_t *packed, int n, uint64_t taken, int *tries) {
    bool found = n == ROW_KINDS;
    for (uint8_t code = 0; !found && code < SUMS_PER_PART && ++*tries < MOST_TRIES; code++) {
        uint64_t with_code = add_code(table, packed, n, code, taken);
        found = with_code != 0 && find_codes(table, packed, n + 1, with_code, tries);
    }
    return found;
}

static hashed_table hashed_table_of(const uint8_t *packed) {
    hashed_table any = {.parts = MOST_PARTS};
    uint64_t taken = 0;
    for (int n = 0; any.parts > 0 && n < ROW_KINDS; n++) {
        taken = add_code(&any, packed, n, CODES_FOR_ANY[n], taken);
        any.parts = taken != 0 ? MOST_PARTS : 0;
    }
    hashed_table best = any;
    for (int parts = MOST_PARTS - 1; parts > 0 && best.parts == parts + 1; parts--) {
        // One part is sought as two, of which the second is full of zeros already.
        hashed_table smaller = {.parts = 2};
        uint64_t zeros = parts == 1 ? UINT64_MAX << PART_BYTES : 0;
        int tries = 0;
        if (find_codes(&smaller, packed, 0, zeros, &tries)) {
            best = smaller;
            best.parts = parts;
        }
    }
    return best;
}

// ---- Any table ----

circuit circuit_of_diagram(const rule_table *table) {
    circuit gates = {.kind = GATES_OF_DIAGRAM, .decisions = diagram_of(table)};
    for (unsigned n = 0; n < NEIGHBOURHOODS; n++) {
        bool next = table->next[orient_neighbourhood(n, ORIENTATION_NEGATES_X)];
        gates.packed[(n >> 6) * 8 + n % 8] |= (uint8_t)(next << (n >> 3) % 8);
    }
    gates.hashed = hashed_table_of(gates.packed);
    return gates;
}

static circuit circuit_of_counts(life_counts counts) {
    circuit gates = {.kind = is_conways(counts) ? GATES_OF_LIFE : GATES_OF_COUNTS};
    circuit_terms(counts, gates.terms);
    return gates;
}

circuit circuit_of(const rule_table *table) {
    life_counts counts = {0};
    return table_as_counts(table, &counts) ? circuit_of_counts(counts) : circuit_of_diagram(table);
}

int circuit_cost(const circuit *gates) {
    enum { COST_OF_COUNTS = 2, DECISIONS_PER_COST = 3 };
    return gates->kind == GATES_OF_LIFE
               ? 1
               : COST_OF_COUNTS + diagram_size(&gates->decisions) / DECISIONS_PER_COST;
}
