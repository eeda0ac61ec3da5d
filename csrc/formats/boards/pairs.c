// Boards that list their live cells as pairs of numbers, perhaps after a count and up to a closing `-1 -1`.
#include <inttypes.h>
#include <stdio.h>

#include "base/integer.h"
#include "base/report.h"
#include "formats/boards/lines.h"
#include "formats/formats.h"

enum { MOST_WARNINGS = 20 };

// ---- One line ----

static const char SEPARATORS[] = ",;()[]{}\"'";

static void take_pair_separators(span *text) {
    do {
        take_blanks(text);
    } while (!is_digit(first_byte(*text)) && is_one_of(first_byte(*text), SEPARATORS) &&
             take_character(text));
}

// Takes a whole number, and the separators round it. A spreadsheet may have written it as 3.0.
static bool take_pair_number(span *text, int64_t *out) {
    span ahead = *text;
    take_pair_separators(&ahead);
    bool found = take_integer(&ahead, out);
    take_prefix(&ahead, ".0");
    const char *end = ahead.start;
    take_pair_separators(&ahead);
    found = found && (ahead.start > end || span_is_empty(ahead));
    *text = found ? ahead : *text;
    return found;
}

// What the numbers on a line look like, up to any closing pair.
typedef struct {
    int64_t count;
    int64_t small;  // how many are 0 or 1
    int64_t first[2];
    uint64_t values;  // bit n for each n that is there, all past 62 counting as 63
    bool closes;
    bool only_numbers;
} line_numbers;

static line_numbers numbers_on(span text) {
    line_numbers found = {0};
    int64_t last = 0;
    int64_t number = 0;
    while (!found.closes && take_pair_number(&text, &number)) {
        if (found.count < 2) {
            found.first[found.count] = number;
        }
        found.closes = last == -1 && number == -1;
        found.count++;
        found.small += number == 0 || number == 1;
        found.values |= UINT64_C(1) << (number >= 0 ? min_i64(number, 63) : 63);
        last = number;
    }
    take_pair_separators(&text);
    bool is_remarked =
        found.count == 2 && (starts_with(text, "//") || (has_comment_mark(text) && is_words(text)));
    found.only_numbers = found.closes || span_is_empty(text) || is_remarked;
    return found;
}

// ---- Telling a list from a matrix ----

size_t life_seed_end(const char *text, size_t size) {
    line_cursor lines = lines_of((span){text, text + size});
    bool closed = false;
    bool is_list = !is_netpbm(lines.rest);  // -1 -1 is a cell like any other in Life 1.06 and Xlife
    while (is_list && !closed && next_filled_line(&lines)) {
        is_list = !starts_with(lines.line, "#Life") && !opens_xlife_list(lines.line);
        closed = numbers_on(lines.line).closes;
    }
    return closed ? (size_t)(lines.rest.start - text) : 0;
}

typedef struct {
    int64_t lines;
    int64_t pair_lines;        // of exactly two numbers
    int64_t small_pair_lines;  // of those, the ones that could be rows of a matrix
    unsigned small_pairs;      // which of the four such pairs are there
    int64_t even_lines;
    int64_t numbers;
    int64_t small_numbers;
    uint64_t values;
    line_numbers first;
    int64_t first_number;  // of the first line
    bool closed;
    bool has_matrix_brackets;  // round its rows, where a tuple has parentheses
} list_stats;

static void count_line(list_stats *all, line_numbers found, int64_t line) {
    if (all->lines++ == 0) {
        all->first = found;
        all->first_number = line;
    }
    if (found.only_numbers) {
        bool is_small_pair = found.count == 2 && found.small == 2;
        all->pair_lines += found.count == 2;
        all->small_pair_lines += is_small_pair;
        all->small_pairs |= is_small_pair ? 1u << (2 * found.first[0] + found.first[1]) : 0;
        all->even_lines += found.count % 2 == 0;
        all->numbers += found.count;
        all->small_numbers += found.small;
        all->values |= found.values;
        all->closed = found.closes;
    }
}

// The first lines settle it, so that a large matrix is not read twice.
static bool needs_more(const list_stats *all) {
    enum { ENOUGH_LINES = 1000, ENOUGH_NUMBERS = 10000 };
    return !all->closed && all->lines < ENOUGH_LINES && all->numbers < ENOUGH_NUMBERS;
}

static list_stats stats_of_lines(const parsed_seed *seed, line_cursor lines) {
    list_stats all = {0};
    while (needs_more(&all) && next_filled_line(&lines)) {
        span bare = lines.line;
        take_pair_separators(&bare);
        if (!span_is_empty(bare) && !is_picture_comment(seed, lines.line)) {
            count_line(&all, numbers_on(lines.line), lines.number);
        }
    }
    return all;
}

static list_stats stats_of_nested_rows(const nested_list *nested) {
    list_stats all = {0};
    span inside = nested->inside;
    span row;
    while (needs_more(&all) && take_nested_row(&inside, &row)) {
        count_line(&all, numbers_on(row), nested->line);
        all.has_matrix_brackets = first_byte(row) != '(';
    }
    return all;
}

// Two columns of 0 and 1 in which no line repeats could as well be pairs.
static void report_doubt(parsed_seed *seed, const list_stats *all) {
    if (all->has_matrix_brackets) {
        report_note(seed->report, all->first_number,
                    "read a matrix two cells wide; --from rowcol reads pairs");
    } else {
        seed_refuse(
            seed, all->first_number,
            "this could be a matrix two cells wide or a list of pairs: say which with --from board or "
            "--from rowcol");
    }
}

bool is_pair_list(parsed_seed *seed, line_cursor lines) {
    list_stats all = stats_of_lines(seed, lines);
    bool is_nested = seed->nested.line != 0 && !all.closed;
    all = is_nested ? stats_of_nested_rows(&seed->nested) : all;
    bool headed = !is_nested && (all.first.count != 2 || !all.first.only_numbers);
    int64_t body_lines = all.lines - (headed && all.lines > 1);
    bool sized = !is_nested && !headed && all.lines > 1 && all.first.first[0] == all.lines - 1 &&
                 all.first.first[1] == 2;
    bool is_narrow_matrix = all.small_pair_lines > 0 && all.small_pair_lines + sized == body_lines;
    bool has_no_repeats = __builtin_popcount(all.small_pairs) == all.small_pair_lines;
    if (!all.closed && is_narrow_matrix && has_no_repeats && seed->request->format == LIFE_FORMAT_AUTO) {
        report_doubt(seed, &all);
    }
    bool is_line_of_pairs = all.lines == 1 || (all.even_lines >= body_lines && all.numbers > all.first.count);
    bool is_varied = __builtin_popcountll(all.values) > 2 && 2 * all.small_numbers <= all.numbers;
    return all.closed ||
           (!is_narrow_matrix && (2 * all.pair_lines > body_lines || (is_line_of_pairs && is_varied)));
}

// ---- Reading a list ----

// A spreadsheet's `#N/A,6` is a damaged pair.
static bool is_comment(span line) {
    bool is_damaged = first_byte(line) == '#' && !starts_with(line, "# ") &&
                      is_digit((uint8_t)line.end[-1]) && (span_has(line, ',') || span_has(line, ';'));
    return (has_comment_mark(line) && !is_damaged) || starts_with(line, "//");
}

typedef struct {
    int64_t numbers[2];
    int64_t line;
} listed_pair;

typedef struct {
    parsed_seed *seed;
    list pairs;
    life_format order;       // LIFE_FORMAT_AUTO until something settles it
    line_cursor title;       // its number is 0 if there is none
    line_cursor last_title;  // which may be a damaged first pair
    int64_t count;           // as promised above the pairs
    int64_t count_line;      // 0 if none was
    bool closed;
} pair_reader;

static void read_line_of_pairs(pair_reader *reader, span text, int64_t line) {
    listed_pair pair = {.line = line};
    while (seed_ok(reader->seed) && !reader->closed && take_pair_number(&text, &pair.numbers[0])) {
        if (!take_pair_number(&text, &pair.numbers[1])) {
            seed_refuse(reader->seed, line,
                        "the number %" PRId64 " has no partner: a cell is a pair, such as 3 14",
                        pair.numbers[0]);
        }
        reader->closed = pair.numbers[0] == -1 && pair.numbers[1] == -1;
        listed_pair *added = reader->closed ? &pair : list_extend(&reader->pairs, 1);
        seed_check_memory(reader->seed, added != NULL);
        if (added != NULL) {
            *added = pair;
        }
    }
    if (reader->closed && !span_is_empty(text)) {
        seed_note_skipped(reader->seed, &(line_cursor){text, line, text}, "the text after -1 -1");
    }
}

static bool starts_with_axes(span text, const char *first, const char *second) {
    if (!take_prefix(&text, first)) {
        return false;
    }
    take_pair_separators(&text);
    return take_prefix(&text, second) && !is_in_word(text);
}

// The order that words such as `x,y` or `(row, col)` give, anywhere on a line; else LIFE_FORMAT_AUTO.
static life_format order_named_by(span line) {
    static const char *const AXES[][2] = {{"x", "y"}, {"col", "row"}, {"column", "row"}, {"columns", "rows"}};
    life_format order = LIFE_FORMAT_AUTO;
    for (bool starts_word = true; order == LIFE_FORMAT_AUTO && !span_is_empty(line); line.start++) {
        for (size_t i = 0; starts_word && is_in_word(line) && i < sizeof AXES / sizeof *AXES; i++) {
            order = starts_with_axes(line, AXES[i][0], AXES[i][1]) ? LIFE_FORMAT_XY : order;
            order = starts_with_axes(line, AXES[i][1], AXES[i][0]) ? LIFE_FORMAT_ROWCOL : order;
        }
        starts_word = !is_in_word(line);
    }
    return order;
}

// A title or a comment above the pairs may name their order.
static void read_order(pair_reader *reader, const line_cursor *lines) {
    if (reader->order == LIFE_FORMAT_AUTO && reader->pairs.count == 0) {
        reader->order = order_named_by(lines->line);
        if (reader->order == LIFE_FORMAT_XY) {
            report_note(reader->seed->report, lines->number, "read the pairs as x y, as this line says");
        }
    }
}

static void read_listed_line(pair_reader *reader, const line_cursor *lines) {
    span text = lines->line;
    line_numbers found = numbers_on(text);
    bool is_first = reader->pairs.count == 0 && reader->count_line == 0;
    bool is_followed = !span_is_blank(lines->rest);
    bool counts_its_line = found.count > 1 && found.first[0] == found.count / 2 - found.closes;
    if (!found.only_numbers && found.count == 0 && is_first && is_followed) {
        read_order(reader, lines);
        reader->title = reader->title.number == 0 ? *lines : reader->title;
        reader->last_title = *lines;
    } else if (!found.only_numbers) {
        seed_refuse_line(reader->seed, lines, "a pair of whole numbers, such as 3 14");
    } else if (is_first && found.count % 2 == 1 && (found.count == 1 ? is_followed : counts_its_line)) {
        take_pair_number(&text, &reader->count);
        reader->count_line = lines->number;
        if (found.count == 3) {
            report_note(reader->seed->report, lines->number, "read the first of three numbers as a count");
        }
        read_line_of_pairs(reader, text, lines->number);
    } else {
        read_line_of_pairs(reader, text, lines->number);
    }
}

static piece cell_of(const listed_pair *pair, life_format order) {
    piece cell = {pair->numbers[order != LIFE_FORMAT_XY], pair->numbers[order == LIFE_FORMAT_XY], 1};
    return cell;
}

static bool is_along(int64_t side, int64_t position) {
    return side == 0 || (position >= 0 && position < side);
}

static bool is_on(const life_grid *field, piece cell) {
    return is_along(field->width, cell.x) && is_along(field->height, cell.y);
}

static void note_off_field(const parsed_seed *seed, const listed_pair *pair, const life_grid *field) {
    const int64_t sides[2] = {field->height, field->width};
    char ranges[2][LIFE_INT_TEXT_SIZE] = {"endless", "endless"};
    for (int n = 0; n < 2; n++) {
        if (sides[n] != 0) {
            snprintf(ranges[n], sizeof ranges[n], "0 to %" PRId64, sides[n] - 1);
        }
    }
    report_note(seed->report, pair->line,
                "skipped %" PRId64 " %" PRId64 ", which is off the field: rows are %s and columns %s",
                pair->numbers[0], pair->numbers[1], ranges[0], ranges[1]);
}

static life_format choose_order(const pair_reader *reader, const life_grid *field) {
    const listed_pair *pairs = reader->pairs.items;
    int64_t gain = 0;
    for (size_t i = 0; i < reader->pairs.count; i++) {
        gain += is_on(field, cell_of(&pairs[i], LIFE_FORMAT_XY)) -
                is_on(field, cell_of(&pairs[i], LIFE_FORMAT_ROWCOL));
    }
    if (gain > 0) {
        report_note(
            reader->seed->report, 0,
            "read the pairs as x y, which puts more of them on the field; --from rowcol reads row col");
    }
    return gain > 0 ? LIFE_FORMAT_XY : LIFE_FORMAT_ROWCOL;
}

static void add_pairs(pair_reader *reader, const life_grid *field) {
    parsed_seed *seed = reader->seed;
    const listed_pair *pairs = reader->pairs.items;
    int64_t dropped = 0;
    for (size_t i = 0; i < reader->pairs.count && seed_ok(seed); i++) {
        piece cell = cell_of(&pairs[i], reader->order);
        if (!is_on(field, cell) && ++dropped <= MOST_WARNINGS) {
            note_off_field(seed, &pairs[i], field);
        } else if (is_on(field, cell) &&
                   max_i64(max_i64(cell.x, -cell.x), max_i64(cell.y, -cell.y)) > MAX_LISTED_SIDE) {
            seed_refuse_limit(seed, pairs[i].line, "10^18 for a listed coordinate");
        } else if (is_on(field, cell)) {
            seed_add(seed, cell, pairs[i].line);
        }
    }
    if (dropped > MOST_WARNINGS) {
        report_note(seed->report, 0, "skipped %" PRId64 " more pairs off the field: --size makes it larger",
                    dropped - MOST_WARNINGS);
    }
}

// A list with no `-1 -1` and no named order may not be meant for the classroom's field at all. If over a
// quarter of it is off the field, it was more likely written for another program.
static void refuse_great_loss(const pair_reader *reader, const life_grid *field) {
    const listed_pair *pairs = reader->pairs.items;
    rectangle box = rectangle_of_none();  // as row col
    size_t lost = 0;
    for (size_t i = 0; i < reader->pairs.count; i++) {
        piece cell = cell_of(&pairs[i], LIFE_FORMAT_ROWCOL);
        lost += !is_on(field, cell_of(&pairs[i], reader->order));
        box = rectangle_union(box, (rectangle){cell.x, cell.y, cell.x + 1, cell.y + 1});
    }
    char advice[LIFE_MESSAGE_SIZE / 4] = "give --from life106 if they are x y, or --edges plane if row col";
    if (box.left >= 0 && box.top >= 0 && !rectangle_is_empty(box) &&
        grid_allows_field(box.right, box.bottom)) {
        snprintf(advice, sizeof advice,
                 "give --from xy --size %" PRId64 "x%" PRId64
                 " if they are x y, or --from rowcol --size %" PRId64 "x%" PRId64 " if row col",
                 max_i64(box.bottom + 1, field->width), max_i64(box.right + 1, field->height),
                 max_i64(box.right + 1, field->width), max_i64(box.bottom + 1, field->height));
    }
    if (4 * lost > reader->pairs.count) {
        seed_refuse(reader->seed, 0, "%zu of the %zu pairs are off the %" PRId64 "x%" PRId64 " field: %s",
                    lost, reader->pairs.count, field->width, field->height, advice);
    }
}

// A list never enlarges its field, so the request alone decides it. The plane's size is 0.
static life_grid field_for_list(const parsed_seed *seed) {
    bool is_at_home = seed->asked.edges == LIFE_EDGES_UNSET && seed->request->home == LIFE_HOME_PLANE;
    return grid_has_size(&seed->asked) ? seed->asked
                                       : grid_usual(is_at_home ? LIFE_EDGES_PLANE : seed->asked.edges);
}

static void note_heading(const pair_reader *reader) {
    if (reader->title.number != 0) {
        seed_note_skipped(reader->seed, &reader->title, "the text above the pairs");
    }
    if (reader->last_title.number != reader->title.number) {
        seed_note_skipped(reader->seed, &reader->last_title, "the text above the pairs");
    }
    if (reader->count_line != 0 && reader->count != (int64_t)reader->pairs.count) {
        report_note(reader->seed->report, reader->count_line,
                    "skipped the number %" PRId64 ", which is not the count of the %zu pairs", reader->count,
                    reader->pairs.count);
    }
}

void read_pairs(parsed_seed *seed, line_cursor lines) {
    life_format order = seed->request->format == LIFE_FORMAT_BOARD ? LIFE_FORMAT_AUTO : seed->request->format;
    pair_reader reader = {seed, list_of(seed->cells.pieces.allocator, sizeof(listed_pair)), .order = order};
    while (seed_ok(seed) && !reader.closed && next_filled_line(&lines)) {
        if (is_comment(lines.line)) {
            read_order(&reader, &lines);
            seed_read_comment(seed,
                              (span){lines.line.start + 1 + (*lines.line.start == '/'), lines.line.end});
        } else if (!is_made_of(lines.line, "`") && seek_nested_row(&seed->nested, &lines)) {
            read_listed_line(&reader, &lines);
        }
    }
    if (seed_ok(seed)) {
        life_grid field = field_for_list(seed);
        note_heading(&reader);
        bool is_bare = !reader.closed && reader.order == LIFE_FORMAT_AUTO;
        reader.order = reader.order == LIFE_FORMAT_AUTO ? choose_order(&reader, &field) : reader.order;
        if (is_bare) {
            refuse_great_loss(&reader, &field);
        }
        add_pairs(&reader, &field);
        seed_note_rest(seed, lines, "the text after -1 -1");
    }
    seed->positioned = true;
    list_free(&reader.pairs);
}
