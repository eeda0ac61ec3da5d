#include "formats/boards/rows.h"

#include "base/integer.h"
#include "base/report.h"
#include "formats/boards/lines.h"

enum { TAB_STOP = 8 };

// ---- How the rows are written ----

// A lone `0.0` could be three cells of a picture.
static bool is_decimal_row(span row, bool is_table) {
    bool has_exponent = span_has(row, 'e') || span_has(row, 'E');
    int64_t count = 0;
    bool valid = true;
    while (valid && !span_is_empty(row)) {
        uint32_t code = take_character(&row);
        if (code == '0' || code == '1') {
            valid = take_decimals(&row) && !is_digit(first_byte(row));
            count++;
        } else {
            valid = is_divider(code);
        }
    }
    return valid && (count > 1 || has_exponent || is_table);
}

// A row's number, with the delimiter after it.
static bool take_label(span *row) {
    span ahead = *row;
    int64_t number = 0;
    take_blanks(&ahead);
    take_byte(&ahead, '"');
    bool found = take_count(&ahead, &number);
    take_byte(&ahead, '"');
    ahead.start += is_one_of(first_byte(ahead), ",;\t");
    *row = found ? ahead : *row;
    return found;
}

// pandas numbers its columns and rows. Above 0s and 1s, one or two numbers are a row or a size.
static void skip_labels(parsed_seed *seed, picture *rows, span sample) {
    line_cursor first = rows->lines;
    next_filled_line(&first);
    line_values labels = values_on(first.line);
    bool is_boolean = has_words(sample);
    int64_t cells = labels.counts_up ? values_on(sample).count : 0;
    int64_t least = seed->request->alive != NULL ? 3 : 2;  // with --alive, 2 may be a cell
    bool is_heading = labels.counts_up && !span_is_blank(first.rest) &&
                      (is_boolean ? labels.count > 0 : labels.count > least && cells >= labels.count);
    if (is_heading) {
        seed_note_skipped(seed, &first, "the numbers of the columns");
        rows->lines = first;
        rows->is_table = true;
    }
    rows->labelled = is_boolean ? take_label(&sample) : is_heading && cells > labels.count;
    if (rows->labelled) {
        report_note(seed->report, rows->lines.number + 1, "skipped the number that starts each row");
    }
}

void detect_dialect(parsed_seed *seed, picture *rows, span sample) {
    span inside = seed->nested.inside;
    bool is_nested = seed->nested.line != 0 && take_nested_row(&inside, &sample);
    take_blanks(&sample);
    rows->is_table = is_nested || has_words(sample);
    bool has_bits = rows->is_table || span_has(sample, '0') || span_has(sample, '1');
    rows->wrapped = span_has(sample, '"') || (has_bits && is_wrapper(first_byte(sample)));
    if (!is_nested) {
        skip_labels(seed, rows, sample);
    }
    if (rows->labelled) {
        take_label(&sample);
    }
    rows->decimals = is_decimal_row(sample, rows->is_table);
}

// ---- Rows and symbols ----

row_cursor rows_of(const picture *source) {
    row_cursor rows = {.source = source, .lines = source->lines};
    rows.lines.line.start = rows.lines.line.end;
    return rows;
}

// Takes a line's first row: all of it, unless a bracket closes the row, as in `[[0, 1], [1, 0]]`.
static span take_row(span *line, bool wrapped) {
    span row = {line->start, wrapped ? line->start : line->end};
    while (row.end < line->end && !is_closer((uint8_t)*row.end)) {
        row.end++;
    }
    line->start = row.end;
    take_while(line, "]}),; \t");
    return row;
}

bool next_row(row_cursor *rows, const parsed_seed *seed) {
    bool found = !span_is_empty(rows->lines.line) && seek_nested_row(&seed->nested, &rows->lines);
    while (!found && next_line(&rows->lines)) {
        found = !is_ruled_line(rows->lines.line) && !is_picture_comment(seed, rows->lines.line) &&
                seek_nested_row(&seed->nested, &rows->lines);
    }
    rows->row = take_row(&rows->lines.line, rows->source->wrapped);
    if (rows->source->labelled) {
        take_label(&rows->row);
    }
    rows->column = 0;
    return found;
}

// TRUE is the symbol 1, and FALSE is 0. Their first letter has been taken.
static uint32_t take_boolean(uint32_t code, span *row) {
    bool is_true = (code | 0x20) == 't' && take_prefix(row, "rue");
    bool is_false = (code | 0x20) == 'f' && take_prefix(row, "alse");
    return is_true || is_false ? '0' + (uint32_t)is_true : code;
}

bool next_symbol(row_cursor *rows, row_symbol *out) {
    row_symbol found = {0};
    while (found.code == 0 && !span_is_empty(rows->row)) {
        uint32_t code = take_character(&rows->row);
        found.column = rows->column++;
        if (code == '\t') {
            found.tabs++;
            rows->column = divide_up(rows->column, TAB_STOP) * TAB_STOP;
        } else if ((code == ',') | (code == ';')) {
            found.delimiters++;
            found.semicolons += code == ';';
        } else if (((code <= ' ' || code >= 0x80) && is_blank(code)) ||
                   (rows->source->wrapped && is_wrapper(code))) {
            found.spaces++;
        } else {
            found.code = rows->source->is_table ? take_boolean(code, &rows->row) : code;
        }
    }
    if (rows->source->decimals) {
        take_decimals(&rows->row);
    }
    *out = found;
    return found.code != 0;
}

int take_packed(row_cursor *rows, const picture_stats *stats, uint64_t *seconds) {
    const char symbols[2] = {(char)stats->symbols[0], (char)stats->symbols[stats->kinds > 1]};
    bool is_packed = stats->touching.count > 0 && (stats->symbols[0] | stats->symbols[1]) < 0x80 &&
                     !rows->source->is_table && !rows->source->decimals;
    int count = is_packed ? take_either(&rows->row, symbols, seconds) : 0;
    *seconds = count > 0 && stats->kinds > 1 ? *seconds : 0;
    rows->column += count;
    return count;
}

// ---- Statistics ----

static void add_occurrences(occurrences *things, int64_t added, int64_t line) {
    things->line = things->count == 0 ? line : things->line;
    things->count += added;
}

static void measure(row_range *range, int64_t value, const picture_stats *stats, int64_t line) {
    bool is_first = stats->filled_rows == 0;
    range->line = range->line == 0 && !is_first && value != range->most ? line : range->line;
    range->least = is_first ? value : min_i64(range->least, value);
    range->most = max_i64(range->most, value);
}

// Once the table is full, its last entry counts all further symbols.
static void count_symbol(picture_stats *stats, uint32_t code, int64_t line) {
    int kind = code == stats->symbols[1];
    while (kind < stats->kinds && kind < MOST_SYMBOLS - 1 && stats->symbols[kind] != code) {
        kind++;
    }
    if (kind == stats->kinds) {
        stats->symbols[stats->kinds++] = code;
    }
    add_occurrences(&stats->uses[kind], 1, line);
}

// The word that holds the symbol just before `at`.
static span word_round(span row, const char *at) {
    span word = {at, at};
    while (word.start > row.start && !is_divider((uint8_t)word.start[-1])) {
        word.start--;
    }
    while (word.end < row.end && !is_divider((uint8_t)*word.end)) {
        word.end++;
    }
    return word;
}

// Gives how many symbols it took.
static int64_t add_packed_stats(picture_stats *stats, row_cursor *rows) {
    int64_t symbols = 0;
    uint64_t seconds = 0;
    for (int count; (count = take_packed(rows, stats, &seconds)) > 0; symbols += count) {
        stats->uses[0].count += count - __builtin_popcountll(seconds);
        stats->uses[1].count += __builtin_popcountll(seconds);
    }
    stats->touching.count += symbols;
    stats->undivided.count += symbols;
    return symbols;
}

static void add_row_stats(picture_stats *stats, row_cursor *rows) {
    int64_t line = rows->lines.number;
    span whole = rows->row;
    int64_t symbols = 0;
    bool has_comma = false;
    bool has_semicolon = false;
    row_symbol next;
    for (; next_symbol(rows, &next); symbols++) {
        int64_t blanks = next.spaces + next.tabs;
        count_symbol(stats, next.code, line);
        if (blanks + next.delimiters > 0) {
            add_occurrences(&stats->delimiters, next.delimiters, line);
            has_semicolon = has_semicolon || next.semicolons > 0;
            has_comma = has_comma || next.semicolons < next.delimiters;
            add_occurrences(&stats->tabs, next.tabs, line);
            add_occurrences(&stats->spaces, next.spaces, line);
            add_occurrences(&stats->gaps, symbols > 0 && blanks > 0, line);
            add_occurrences(&stats->wide_gaps, symbols > 0 && blanks > 1, line);
        }
        if (symbols == 0) {
            measure(&stats->indent, next.column, stats, line);
            measure(&stats->first_tabs, next.tabs, stats, line);
        } else if (next.delimiters == 0) {
            add_occurrences(&stats->undivided, 1, line);
            stats->first_word = stats->touching.count == 0 && blanks == 0 ? word_round(whole, rows->row.start)
                                                                          : stats->first_word;
            add_occurrences(&stats->touching, blanks == 0, line);
            symbols += add_packed_stats(stats, rows);
        }
    }
    if (symbols > 0) {
        measure(&stats->row_symbols, symbols, stats, line);
        stats->first_block += stats->empty_rows.count == 0;
        stats->spaced_rows += stats->empty_rows.count == stats->filled_rows / max_i64(stats->first_block, 1);
        stats->filled_rows++;
    }
    add_occurrences(&stats->mixed_rows, has_comma && has_semicolon, line);
    add_occurrences(&stats->empty_rows, symbols == 0, line);
}

picture_stats gather_stats(const parsed_seed *seed, const picture *rows) {
    picture_stats stats = {0};
    row_cursor cursor = rows_of(rows);
    while (next_row(&cursor, seed)) {
        add_row_stats(&stats, &cursor);
    }
    return stats;
}

bool is_among(uint32_t code, const char *symbols) {
    span rest = span_of(symbols);
    bool found = false;
    while (!found && !span_is_empty(rest)) {
        found = take_character(&rest) == code;
    }
    return found;
}

int kinds_among(const picture_stats *stats, const char *symbols) {
    int kinds = 0;
    for (int i = 0; i < stats->kinds; i++) {
        kinds += is_among(stats->symbols[i], symbols);
    }
    return kinds;
}

int dead_kinds(const picture_stats *stats, const char *alive) {
    return stats->kinds - (alive != NULL ? kinds_among(stats, alive) : 1);
}

// ---- The layout ----

// Whether blanks stand between all the cells or between none, so that they cannot be cells themselves.
static bool is_evenly_set(const picture_stats *stats) {
    return stats->gaps.count == 0 || (stats->touching.count == 0 && stats->wide_gaps.count == 0);
}

// As cells are pasted from a spreadsheet.
static bool is_tabbed(const picture_stats *stats) {
    return stats->tabs.count > 0 && stats->spaces.count == 0 && stats->touching.count == 0;
}

static layout layout_of_one_symbol(const picture *rows, const picture_stats *stats) {
    bool is_matrix = is_digit(stats->symbols[0]) || is_among(stats->symbols[0], DEAD_SYMBOLS);
    bool is_rectangle = stats->indent.line == 0 && stats->delimiters.count == 0;
    layout found = rows->is_table && is_matrix ? IN_SEQUENCE : IN_COLUMNS;
    if (is_rectangle && (stats->gaps.count == 0 || (is_matrix && is_evenly_set(stats)))) {
        found = IN_SEQUENCE;
    } else if (is_tabbed(stats)) {
        found = TAB_DELIMITED;
    }
    return found;
}

static void check_sequence(parsed_seed *seed, const picture_stats *stats) {
    if (stats->delimiters.count > 0) {
        seed_refuse(seed, stats->undivided.line, "two cells have no comma or semicolon between them");
    } else if (stats->gaps.count > 0 && stats->touching.count > stats->gaps.count) {
        seed_refuse(seed, stats->gaps.line,
                    "a space stands among cells that otherwise touch: remove it, or draw its cell");
    } else if (stats->gaps.count > 0 && stats->touching.count > 0) {
        seed_refuse(seed, stats->touching.line, "two cells touch where the others are spaced: part them");
    } else if (stats->indent.line != 0 && stats->row_symbols.line != 0) {
        seed_refuse(seed, stats->indent.line,
                    "this row is indented unlike those above it: draw its dead cells");
    }
}

layout choose_layout(parsed_seed *seed, const picture *rows, const picture_stats *stats, const char *alive) {
    layout found = IN_SEQUENCE;
    bool has_empty_values =
        stats->row_symbols.line != 0 && (stats->wide_gaps.count > 0 || stats->indent.line != 0);
    bool is_stripped = rows->decoration.is_stripped;
    if (rows->box_width > 0 || is_stripped) {
        found = is_stripped && dead_kinds(stats, alive) > 0 ? IN_SEQUENCE : IN_COLUMNS;
    } else if (stats->delimiters.count > 0 && stats->undivided.count == 0) {
        found = DELIMITED;
    } else if ((stats->kinds == 1 || dead_kinds(stats, alive) == 0) &&
               !(is_digit(stats->symbols[0]) && stats->delimiters.count > 0)) {
        found = layout_of_one_symbol(rows, stats);
    } else if (is_tabbed(stats) && stats->delimiters.count == 0 && has_empty_values) {
        found = TAB_DELIMITED;
    } else {
        check_sequence(seed, stats);
    }
    if (found == IN_COLUMNS && stats->tabs.count != stats->first_tabs.least * stats->filled_rows) {
        seed_refuse(seed, stats->tabs.line, "a tab may stand for any number of dead cells: write spaces");
    } else if (found == DELIMITED && stats->mixed_rows.count > 0) {  // as in `0,0;1,0` and `[0,1;1,0]`
        seed_refuse(seed, stats->mixed_rows.line,
                    "both commas and semicolons divide the cells: use one, with a line for each row");
    }
    return found;
}
