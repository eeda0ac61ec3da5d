// Tells a list of pairs from a matrix, and finds where one ends.
#include "base/report.h"
#include "formats/boards/lines.h"
#include "formats/boards/nested.h"
#include "formats/boards/pair_line.h"
#include "formats/readers.h"

size_t life_seed_end(const char *text, size_t size) {
    line_cursor lines = lines_of((span){text, text + size});
    bool closed = false;
    bool is_list = !is_netpbm(lines.rest);  // -1 -1 is a cell like any other in Life 1.06 and Xlife
    while (is_list && !closed && next_filled_line(&lines)) {
        is_list = !starts_with(lines.line, "#Life") && !opens_xlife_list(lines.line);
        closed = survey_pair_line(lines.line).closes;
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
    line_survey first;
    int64_t first_number;  // of the first line
    bool closed;
    bool has_matrix_brackets;  // round its rows, where a tuple has parentheses
} list_survey;

static void count_line(list_survey *all, line_survey found, int64_t line) {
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
static bool needs_more(const list_survey *all) {
    enum { ENOUGH_LINES = 1000, ENOUGH_NUMBERS = 10000 };
    return !all->closed && all->lines < ENOUGH_LINES && all->numbers < ENOUGH_NUMBERS;
}

static list_survey survey_lines(const parsed_seed *seed, line_cursor lines) {
    list_survey all = {0};
    while (needs_more(&all) && next_filled_line(&lines)) {
        span bare = lines.line;
        take_pair_separators(&bare);
        if (!span_is_empty(bare) && !is_picture_comment(seed, lines.line)) {
            count_line(&all, survey_pair_line(lines.line), lines.number);
        }
    }
    return all;
}

static list_survey survey_nested_rows(const nested_list *nested) {
    list_survey all = {0};
    span inside = nested->inside;
    span row;
    while (needs_more(&all) && take_nested_row(&inside, &row)) {
        count_line(&all, survey_pair_line(row), nested->line);
        all.has_matrix_brackets = first_byte(row) != '(';
    }
    return all;
}

// Two columns of 0 and 1 in which no line repeats could as well be pairs.
static void report_doubt(parsed_seed *seed, const list_survey *all) {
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
    list_survey all = survey_lines(seed, lines);
    bool is_nested = seed->nested.line != 0 && !all.closed;
    all = is_nested ? survey_nested_rows(&seed->nested) : all;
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
