#include "search/checkpoint.h"

#include <string.h>

#include "base/report.h"
#include "search/ship_search.h"

static const char SIGNATURE[] = "life-engine ship search\n";
static const uint64_t EMPTY_HASH = UINT64_C(0xCBF29CE484222325);
static const char *const SYMMETRIES[] = {"C1", "D2_+", "gutter", "glide"};

enum {
    VERSION = 1,
    SIGNATURE_BYTES = sizeof SIGNATURE - 1,
    TABLE_BYTES = NEIGHBOURHOODS / 8,
    PIECE_BYTES = 1 << 16
};

static uint64_t hash_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
    for (size_t index = 0; index < size; index++) {
        hash = (hash ^ bytes[index]) * UINT64_C(0x100000001B3);
    }
    return hash;
}

static void store_number(uint8_t *bytes, uint64_t number, size_t size) {
    for (size_t index = 0; index < size; index++) {
        bytes[index] = (uint8_t)(number >> 8 * index);
    }
}

void checkpoint_seal(uint8_t *bytes, size_t size) {
    size_t hashed = size - CHECKSUM_BYTES;
    store_number(bytes + hashed, hash_bytes(EMPTY_HASH, bytes, hashed), CHECKSUM_BYTES);
}

// ---- Writing ----

typedef struct {
    const life_sink *sink;
    bool has_failed;
    uint64_t hash;
    size_t size;
    uint8_t piece[PIECE_BYTES];
} writer;

static void flush(writer *out) {
    out->hash = hash_bytes(out->hash, out->piece, out->size);
    out->has_failed =
        out->has_failed || !out->sink->write(out->sink->context, (const char *)out->piece, out->size);
    out->size = 0;
}

static inline void put_number(writer *out, uint64_t number, size_t size) {
    if (out->size + size > PIECE_BYTES) {
        flush(out);
    }
    store_number(out->piece + out->size, number, size);
    out->size += size;
}

static void put_path(writer *out, const ship_row *path, int32_t length) {
    put_number(out, (uint64_t)length, 4);
    for (int32_t index = 0; index < length; index++) {
        put_number(out, path[index], 2);
    }
}

static void put_heading(writer *out, const life_ship_search *search) {
    const life_ship_request *request = &search->tables.request;
    const search_counts *counts = &search->counts;
    const int small[] = {VERSION, request->period, request->shift, request->width, (int)request->symmetry};
    const uint64_t large[] = {counts->nodes,          counts->limit,   counts->wanted_branches,
                              counts->earlier_ships,  counts->dropped, life_ships_progress(search).branches,
                              search->ship_ends.count};
    memcpy(out->piece, SIGNATURE, SIGNATURE_BYTES);
    out->size = SIGNATURE_BYTES;
    for (size_t index = 0; index < sizeof small / sizeof *small; index++) {
        put_number(out, (uint64_t)small[index], 4);
    }
    table_pack(&search->rule, out->piece + out->size);
    out->size += TABLE_BYTES;
    for (size_t index = 0; index < sizeof large / sizeof *large; index++) {
        put_number(out, large[index], 8);
    }
}

life_status life_ships_save(const life_ship_search *search, const life_sink *sink, life_report *report) {
    writer out = {sink, .hash = EMPTY_HASH};
    put_heading(&out, search);
    for (size_t index = 0; index < search->branches.count; index++) {
        branch *part = branch_at(search, index);
        if (branch_is_open(part)) {
            put_number(&out, (uint64_t)part->fixed, 4);
            put_path(&out, path_of(&search->order, part), part->length);
        }
    }
    for (size_t ship = 0; ship < search->ship_ends.count; ship++) {
        int32_t length = 0;
        const ship_row *path = ship_path(search, ship, &length);
        put_path(&out, path, length);
    }
    flush(&out);
    put_number(&out, out.hash, CHECKSUM_BYTES);
    flush(&out);
    return out.has_failed ? report_error(report, LIFE_WRITE_FAILED, 0, "the checkpoint could not be written")
                          : LIFE_OK;
}

// ---- Reading ----

typedef struct {
    const uint8_t *next;
    size_t left;
    bool is_damaged;
} reader;

static uint64_t take_number(reader *in, size_t size, uint64_t most) {
    uint64_t number = 0;
    in->is_damaged = in->is_damaged || in->left < size;
    for (size_t index = 0; !in->is_damaged && index < size; index++) {
        number |= (uint64_t)*in->next++ << 8 * index;
        in->left--;
    }
    in->is_damaged = in->is_damaged || number > most;
    return in->is_damaged ? 0 : number;
}

static int take_int(reader *in, uint64_t most) {
    return (int)take_number(in, 4, most < INT32_MAX ? most : INT32_MAX);
}

static void take_rows(reader *in, const life_ship_search *search, ship_row *path, int32_t length) {
    for (int32_t index = 0; index < length; index++) {
        path[index] = (ship_row)take_number(in, 2, (1u << search->tables.columns) - 1);
    }
}

static life_status refuse_damaged(life_report *report) {
    return report_error(report, LIFE_BAD_SEED, 0, "this checkpoint is damaged: name another file");
}

// Reads up to the version, and leaves out the checksum.
static life_status check_file(reader *in, life_report *report) {
    if (in->left < SIGNATURE_BYTES + CHECKSUM_BYTES || memcmp(in->next, SIGNATURE, SIGNATURE_BYTES) != 0) {
        return report_error(report, LIFE_BAD_SEED, 0,
                            "this is not the checkpoint of a search for ships: name another file");
    }
    size_t hashed = in->left - CHECKSUM_BYTES;
    reader end = {in->next + hashed, CHECKSUM_BYTES, false};
    bool is_whole = take_number(&end, CHECKSUM_BYTES, UINT64_MAX) == hash_bytes(EMPTY_HASH, in->next, hashed);
    *in = (reader){in->next + SIGNATURE_BYTES, hashed - SIGNATURE_BYTES, false};
    life_status status = is_whole ? LIFE_OK : refuse_damaged(report);
    if (take_int(in, INT32_MAX) > VERSION) {
        status = report_error(
            report, LIFE_BAD_SEED, 0,
            "this checkpoint is from a later release: upgrade life-engine, or name another file");
    }
    return status;
}

static life_status check_same_search(reader *in, const life_ship_search *search, life_report *report) {
    const life_ship_request *ours = &search->tables.request;
    int period = take_int(in, LIFE_SHIP_MAX_PERIOD);
    int shift = take_int(in, LIFE_SHIP_MAX_PERIOD);
    int width = take_int(in, INT32_MAX);
    int symmetry = take_int(in, LIFE_SHIP_GLIDE);
    uint8_t packed[TABLE_BYTES];
    for (int index = 0; index < TABLE_BYTES; index++) {
        packed[index] = (uint8_t)take_number(in, 1, UINT8_MAX);
    }
    rule_table rule = table_unpacked(packed);
    bool is_same = period == ours->period && shift == ours->shift && width == ours->width &&
                   symmetry == (int)ours->symmetry && memcmp(&rule, &search->rule, sizeof rule) == 0;
    life_status status = in->is_damaged ? refuse_damaged(report) : LIFE_OK;
    if (status == LIFE_OK && !is_same) {
        char text[LIFE_TABLE_TEXT_SIZE];
        life_spell_table(rule.next, text);
        status = report_error(
            report, LIFE_BAD_SEED, 0,
            "this checkpoint is for %.0dc/%d with --width %d --symmetry %s --rule %s: use those, or "
            "name another file",
            shift == 1 ? 0 : shift, period, width, SYMMETRIES[symmetry], text);
    }
    return status;
}

// These two give false without memory.
static bool take_branch(reader *in, life_ship_search *search) {
    branch *part = search_add_branch(search);
    if (part != NULL) {
        part->fixed = take_int(in, search->counts.limit);
        part->length = take_int(in, search->counts.limit);
        take_rows(in, search, path_of(&search->order, part), part->length);
        in->is_damaged = in->is_damaged || !branch_is_open(part);
    }
    return part != NULL;
}

static bool take_ship(reader *in, life_ship_search *search) {
    int length = take_int(in, in->left / 2);
    ship_row *path = search_add_ship(search, length);
    if (path != NULL) {
        take_rows(in, search, path, length);
    }
    return path != NULL;
}

static life_status take_paths(reader *in, life_ship_search *search, life_report *report) {
    search_counts *counts = &search->counts;
    counts->nodes = take_number(in, 8, UINT64_MAX);
    bool has_memory = search_set_limit(search, take_number(in, 8, INT32_MAX));
    counts->wanted_branches = take_number(in, 8, UINT64_MAX);
    counts->earlier_ships = take_number(in, 8, UINT64_MAX);
    counts->dropped = take_number(in, 8, UINT64_MAX);
    uint64_t branches = take_number(in, 8, UINT64_MAX);
    uint64_t ships = take_number(in, 8, UINT64_MAX);
    for (uint64_t index = 0; has_memory && !in->is_damaged && index < branches; index++) {
        has_memory = take_branch(in, search);
    }
    for (uint64_t index = 0; has_memory && !in->is_damaged && index < ships; index++) {
        has_memory = take_ship(in, search);
    }
    bool is_whole = !in->is_damaged && in->left == 0 && counts->earlier_ships <= ships;
    return !has_memory ? budget_explain(&search->budget, report)
           : is_whole  ? LIFE_OK
                       : refuse_damaged(report);
}

life_status life_ships_resume(const life_rule *rule, const life_ship_request *request, const char *bytes,
                              size_t size, const life_options *options, life_ship_search **out,
                              life_report *report) {
    reader in = {(const uint8_t *)bytes, size, false};
    life_status status = search_create(rule, request, options, out, report);
    status = status == LIFE_OK ? check_file(&in, report) : status;
    status = status == LIFE_OK ? check_same_search(&in, *out, report) : status;
    status = status == LIFE_OK ? take_paths(&in, *out, report) : status;
    if (status != LIFE_OK) {
        life_ships_free(*out);
        *out = NULL;
    }
    return status;
}
