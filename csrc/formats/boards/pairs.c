// Boards that list their live cells as pairs of numbers, perhaps after a count and up to a terminator.
#include <inttypes.h>
#include <stdio.h>

#include "base/integer.h"
#include "base/report.h"
#include "formats/boards/lines.h"
#include "formats/formats.h"

enum { MOST_WARNINGS = 20, MOST_DIGITS = 18, LONGEST_HEADING = 200 };

// ---- One line ----

static const char SEPARATORS[] = ",;()[]{}\"'";

static void take_pair_separators(span *text) {
    do {
        take_blanks(text);
    } while (!is_digit(first_byte(*text)) && is_one_of(first_byte(*text), SEPARATORS) &&
             take_character(text));
}

// Takes a whole number, which a program may have written as 13.0 or 1.30e+01.
static bool take_whole_number(span *text, int64_t *out) {
    int64_t sign = first_byte(*text) == '-' ? -1 : 1;
    bool found = take_integer(text, out);
    take_byte(text, '.');
    span decimals = *text;
    take_count(text, &(int64_t){0});
    decimals.end = text->start;
    int64_t exponent = 0;
    if ((first_byte(*text) | 0x20) == 'e') {  // its two digits show that it was not cut short
        found = found && span_length(*text) > 3 && take_prefix(text, "e+") && take_count(text, &exponent);
    }
    found = found && exponent <= MOST_DIGITS;
    for (; found && exponent > 0; exponent--) {
        int digit = span_is_empty(decimals) ? 0 : *decimals.start++ - '0';
        *out = sign * (10 * min_i64(sign * *out, NUMBER_CEILING / 10) + digit);
    }
    return found && (span_is_empty(decimals) || is_made_of(decimals, "0"));
}

// Takes the separators round it too.
static bool take_pair_number(span *text, int64_t *out) {
    span ahead = *text;
    take_pair_separators(&ahead);
    bool found = take_whole_number(&ahead, out);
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

// Whether a line names two columns above rows that start with their index, as pandas and R write them.
static bool heads_indexed_pairs(line_cursor lines) {
    line_values names = values_on(span_length(lines.line) < LONGEST_HEADING ? lines.line : span_of(""));
    bool has_corner = is_one_of(first_byte(lines.line), ",;") || starts_with(lines.line, "\"\"");
    bool found = names.count == 2 && (names.counts_up || names.bits + names.numbers == 0) &&
                 !is_one_of((uint8_t)lines.line.end[-1], ",;");
    int64_t start = -1;
    for (int64_t n = 0; found && n < 3 && next_filled_line(&lines); n++) {
        line_numbers row = numbers_on(lines.line);
        start = n == 0 ? row.first[0] : start;
        found = has_corner ? row.count > 1 && !is_one_of(first_byte(lines.line), ",;")
                           : row.count == 3 && start <= 1 && row.first[0] == start + n;
    }
    return found && start >= 0;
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
    bool is_indexed = false;
    while (needs_more(&all) && next_filled_line(&lines)) {
        span bare = lines.line;
        take_pair_separators(&bare);
        if (all.numbers == 0 && !is_indexed && heads_indexed_pairs(lines)) {
            is_indexed = true;
        } else if (!span_is_empty(bare) && !is_picture_comment(seed, lines.line)) {
            bare = is_indexed && take_pair_number(&bare, &(int64_t){0}) ? bare : lines.line;
            count_line(&all, numbers_on(bare), lines.number);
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
    }
    return all;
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
        seed_refuse(seed, all.first_number,
                    "this could be a matrix two cells wide or a list of pairs: say which with --from board "
                    "or --from rowcol");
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
    life_format order;   // LIFE_FORMAT_AUTO until something settles it
    int64_t count;       // as promised above the pairs
    int64_t count_line;  // 0 if none was
    bool is_indexed;     // each line starts with its number
    bool is_printed;     // by a program, which writes no terminator
    int64_t open_brackets;
} pair_reader;

static listed_pair last_pair(const pair_reader *reader) {
    const listed_pair *pairs = reader->pairs.items;
    const listed_pair none = {0};
    return reader->pairs.count > 0 ? pairs[reader->pairs.count - 1] : none;
}

static bool is_closing(listed_pair pair) { return pair.numbers[0] == -1 && pair.numbers[1] == -1; }

// In a file, -1 -1 is a cell like any other if a pair follows it.
static bool ends_before(const pair_reader *reader, span next) {
    return is_closing(last_pair(reader)) && !reader->is_printed &&
           (reader->seed->request->is_dialogue || numbers_on(next).count < 2);
}

// False if text is left over.
static bool read_line_of_pairs(pair_reader *reader, span text, int64_t line) {
    listed_pair pair = {.line = line};
    while (seed_ok(reader->seed) && take_pair_number(&text, &pair.numbers[0])) {
        if (!take_pair_number(&text, &pair.numbers[1])) {
            seed_refuse(reader->seed, pair.line,
                        "the number %" PRId64 " has no partner: a cell is a pair, such as 3 14",
                        pair.numbers[0]);
        }
        seed_check_memory(reader->seed, list_append(&reader->pairs, &pair, 1));
        if (!span_is_empty(text) && ends_before(reader, text)) {
            seed_note_skipped_part(reader->seed, text, pair.line, "the text after -1 -1");
            text.start = text.end;
        }
    }
    return span_is_empty(text);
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
static void read_order(pair_reader *reader, span line) {
    if (reader->order == LIFE_FORMAT_AUTO && reader->pairs.count == 0) {
        reader->order = order_named_by(line);
    }
}

// Such as `NaN,1` or `l0 4`, which must not pass for a title as `Glider 2` does.
static bool is_damaged_pair(span line) {
    line_values values = values_on(line);
    bool is_title = first_byte(line) <= 'Z' && is_words(line) && !span_has(line, ',') && !span_has(line, ';');
    bool is_like_pair =
        (values.count <= 2 && !is_title) || (values.count == 3 && values.bits + values.numbers == 2);
    return (values.count <= 2 && values.missing > 0) || (is_like_pair && is_digit((uint8_t)line.end[-1]));
}

static void read_listed_line(pair_reader *reader, const line_cursor *lines) {
    span text = lines->line;
    line_numbers found = numbers_on(text);
    bool is_first = reader->pairs.count == 0 && reader->count_line == 0 && !reader->is_indexed;
    bool is_followed = !span_is_blank(lines->rest);
    bool is_count = found.count == 1 ? is_followed && is_made_of(text, "0123456789")
                                     : found.count > 3 && found.first[0] == found.count / 2 - found.closes;
    bool is_title = !found.only_numbers && found.count == 0 && is_followed && !is_damaged_pair(text);
    bool is_heading = is_first && heads_indexed_pairs(*lines);
    if (is_heading || (is_first && is_title)) {
        reader->is_indexed = is_heading;
        read_order(reader, text);
        bool is_only_order =
            span_length(text) <= strlen("column, row") && order_named_by(text) != LIFE_FORMAT_AUTO;
        if (!reader->seed->has_skipped && !is_only_order) {
            seed_note_skipped(reader->seed, lines, "the text above the pairs");
        }
    } else {
        if (reader->is_indexed) {
            take_pair_number(&text, &(int64_t){0});
        } else if (is_first && found.count % 2 == 1 && is_count) {
            take_pair_number(&text, &reader->count);
            reader->count_line = lines->number;
        }
        bool is_nested = is_in_list(&reader->seed->nested, lines);
        bool has_exponents = !is_nested && contains(text, "000e+0");  // as numpy.savetxt writes
        bool is_cut = has_exponents && !span_has((span){text.end - strlen("e+00"), text.end}, 'e');
        reader->is_printed = reader->is_indexed || is_nested || has_exponents;
        if (!found.only_numbers || is_cut ||
            (!read_line_of_pairs(reader, text, lines->number) && found.closes)) {
            seed_refuse_line(reader->seed, lines, "a pair of whole numbers, such as 3 14");
        }
    }
}

// Whether a line of two numbers could be nothing but the next cell, as in most of a long list.
static bool expects_plain_pair(const pair_reader *reader, const line_cursor *lines) {
    return reader->pairs.count > 0 && !reader->is_indexed && !is_in_list(&reader->seed->nested, lines) &&
           !is_closing(last_pair(reader));
}

static void read_lines(pair_reader *reader, line_cursor lines) {
    parsed_seed *seed = reader->seed;
    bool has_ended = false;
    while (seed_ok(seed) && !has_ended && next_filled_line(&lines)) {
        span text = lines.line;
        listed_pair pair = {.line = lines.number};
        if (expects_plain_pair(reader, &lines) && is_plain_pair(text, pair.numbers)) {
            reader->is_printed = false;
            seed_check_memory(seed, list_append(&reader->pairs, &pair, 1));
        } else if (is_comment(text)) {
            read_order(reader, text);
            seed_read_comment(seed, (span){text.start + 1 + (*text.start == '/'), text.end});
        } else if (!is_made_of(text, "`") && seek_nested_row(&seed->nested, &lines)) {
            for (; !is_in_list(&seed->nested, &lines) && !span_is_empty(text); text.start++) {
                reader->open_brackets += is_opener(first_byte(text)) - is_closer(first_byte(text));
            }
            has_ended = ends_before(reader, lines.line);
            if (has_ended) {
                seed_note_skipped(seed, &lines, "the text after -1 -1");
            } else {
                read_listed_line(reader, &lines);
            }
        }
    }
}

// ---- The pairs on their field ----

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

// A list never enlarges its field. The plane's size is 0.
static life_grid field_for_list(const parsed_seed *seed) {
    life_edges edges = seed->asked.edges != LIFE_EDGES_UNSET ? seed->asked.edges : seed->grid.edges;
    bool is_at_home = edges == LIFE_EDGES_UNSET && seed->request->home == LIFE_HOME_PLANE;
    life_grid own = grid_has_size(&seed->grid) && edges != LIFE_EDGES_PLANE
                        ? seed->grid
                        : grid_usual(is_at_home ? LIFE_EDGES_PLANE : edges);
    return grid_has_size(&seed->asked) ? seed->asked : own;
}

// A last pair such as `100 100` ends the list if neither number is even next to the field, in either order.
static void drop_terminator(pair_reader *reader, const life_grid *field) {
    listed_pair last = last_pair(reader);
    int64_t side = max_i64(field->width, field->height);
    bool is_far = grid_is_field(field) && reader->pairs.count > 1 && !reader->is_printed;
    for (int n = 0; n < 2; n++) {
        is_far = is_far && (last.numbers[n] < -1 || last.numbers[n] > side);
    }
    bool is_counted = reader->count_line != 0 && reader->count == (int64_t)reader->pairs.count;
    if (is_far && !is_counted) {
        report_note(reader->seed->report, last.line, "read %" PRId64 " %" PRId64 " as the end of the list",
                    last.numbers[0], last.numbers[1]);
    }
    reader->is_printed = reader->is_printed && !grid_is_field(field);
    reader->pairs.count -= !is_counted && (is_far || ends_before(reader, span_of("")));
}

// The pairs are row col, unless several of them, and over a quarter, are on the field only as x y.
static life_format choose_order(const pair_reader *reader, const life_grid *field) {
    const listed_pair *pairs = reader->pairs.items;
    int64_t count = (int64_t)reader->pairs.count;
    int64_t gain = 0;
    for (int64_t i = 0; i < count; i++) {
        gain += is_on(field, cell_of(&pairs[i], LIFE_FORMAT_XY)) -
                is_on(field, cell_of(&pairs[i], LIFE_FORMAT_ROWCOL));
    }
    return gain > 1 && 4 * gain > count ? LIFE_FORMAT_XY : LIFE_FORMAT_ROWCOL;
}

// The options that hold every pair, in that order.
static void advise(const pair_reader *reader, life_format order, const life_grid *field, char *out) {
    const listed_pair *pairs = reader->pairs.items;
    rectangle box = {0, 0, field->width, field->height};
    for (size_t i = 0; i < reader->pairs.count; i++) {
        piece cell = cell_of(&pairs[i], order);
        box = (rectangle){min_i64(box.left, cell.x), min_i64(box.top, cell.y), max_i64(box.right, cell.x + 1),
                          max_i64(box.bottom, cell.y + 1)};
    }
    snprintf(out, LIFE_INT_TEXT_SIZE, "--edges plane");
    if (box.left == 0 && box.top == 0 && grid_is_field(field) && fits_field(box.right, box.bottom)) {
        snprintf(out, LIFE_INT_TEXT_SIZE, "--size %" PRId64 "x%" PRId64, box.right, box.bottom);
    }
}

// The classroom's dialogue skips such a pair and goes on. A file must not lose a cell.
static void reject(const pair_reader *reader, const listed_pair *pair, const life_grid *field) {
    char texts[2][LIFE_INT_TEXT_SIZE] = {"endless", "endless"};
    if (reader->seed->request->is_dialogue) {
        const int64_t sides[2] = {field->height, field->width};
        for (int n = 0; n < 2; n++) {
            if (sides[n] != 0) {
                snprintf(texts[n], sizeof texts[n], "0 to %" PRId64, sides[n] - 1);
            }
        }
        report_note(reader->seed->report, pair->line,
                    "skipped %" PRId64 " %" PRId64 ", which is off the field: rows are %s and columns %s",
                    pair->numbers[0], pair->numbers[1], texts[0], texts[1]);
    } else {
        advise(reader, reader->order, field, texts[0]);
        advise(reader, LIFE_FORMAT_XY, field, texts[1]);
        char either[LIFE_MESSAGE_SIZE];
        snprintf(either, sizeof either, "--from rowcol %s, or --from xy %s if x comes first", texts[0],
                 texts[1]);
        seed_refuse(reader->seed, pair->line, "%" PRId64 " %" PRId64 " is off the field: give %s",
                    pair->numbers[0], pair->numbers[1],
                    reader->order == LIFE_FORMAT_AUTO ? either : texts[0]);
    }
}

static void add_pairs(const pair_reader *reader, const life_grid *field) {
    parsed_seed *seed = reader->seed;
    const listed_pair *pairs = reader->pairs.items;
    life_format order = reader->order == LIFE_FORMAT_AUTO ? choose_order(reader, field) : reader->order;
    int64_t lost = 0;
    for (size_t i = 0; i < reader->pairs.count && seed_ok(seed); i++) {
        piece cell = cell_of(&pairs[i], order);
        if (!is_on(field, cell)) {
            if (++lost <= MOST_WARNINGS) {
                reject(reader, &pairs[i], field);
            }
        } else if (max_i64(max_i64(cell.x, -cell.x), max_i64(cell.y, -cell.y)) > MAX_LISTED_SIDE) {
            seed_refuse_limit(seed, pairs[i].line, "10^18 for a listed coordinate");
        } else {
            seed_add(seed, cell, pairs[i].line);
        }
    }
    if (lost > MOST_WARNINGS) {
        report_note(seed->report, 0, "skipped %" PRId64 " more pairs off the field", lost - MOST_WARNINGS);
    }
    if (seed_ok(seed) && order == LIFE_FORMAT_XY && reader->order != order) {
        report_note(seed->report, 0, "read the pairs as x y, since only so do they fit the field");
    }
}

void read_pairs(parsed_seed *seed, line_cursor lines) {
    life_format order = seed->request->format == LIFE_FORMAT_BOARD ? LIFE_FORMAT_AUTO : seed->request->format;
    pair_reader reader = {seed, list_of(seed->cells.pieces.allocator, sizeof(listed_pair)), .order = order};
    read_lines(&reader, lines);
    life_grid field = field_for_list(seed);
    drop_terminator(&reader, &field);
    if (reader.open_brackets > 0) {
        refuse_open_bracket(seed);
    } else if (reader.count_line != 0 && reader.count != (int64_t)reader.pairs.count) {
        seed_refuse(seed, reader.count_line,
                    "the count is %" PRId64 ", but %zu pairs follow: mend the list, or remove the count",
                    reader.count, reader.pairs.count);
    }
    add_pairs(&reader, &field);
    seed->positioned = true;
    list_free(&reader.pairs);
}
