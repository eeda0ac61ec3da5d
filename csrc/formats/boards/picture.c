#include "formats/boards/picture.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/report.h"
#include "formats/boards/lines.h"

static const char LIVE_SYMBOLS[] = "1#*Oo@Xx+%&█■●•▓▪◼⬛";
static const char SIGNS[] = "|│┃║:[]{}()'\x1b";  // that divide cells

typedef struct {
    parsed_seed *seed;
    const picture *rows;
    picture_stats stats;
    layout layout;
    const char *alive;  // the live symbols, unless there is just `live_code`
    uint32_t live_code;
    int64_t indent;  // the columns that are no part of the picture
    bool skips_empty_rows;
    int64_t cell_width;  // in columns; 0 stands for 1
    int64_t fold_width;  // 0 leaves the rows as they are
    bool is_packed;      // symbols touch, and each is the next cell of its row
} picture_reader;

typedef struct {
    char text[12];
} symbol_name;

static symbol_name name_of(uint32_t code) {
    symbol_name name;
    if (code > ' ' && code < 0x7F) {
        snprintf(name.text, sizeof name.text, "'%c'", (char)code);
    } else {
        snprintf(name.text, sizeof name.text, "U+%04" PRIX32, code);
    }
    return name;
}

// ---- The symbols ----

static bool is_alive(const picture_reader *reader, uint32_t code) {
    return reader->alive != NULL ? is_among(code, reader->alive) : code == reader->live_code;
}

// --alive makes a dead cell of every other symbol, so it is offered only if they can be cells at all.
static const char *advice_on_symbols(const picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    bool is_code =
        reader->rows->wrapped && kinds_among(stats, "0123456789") < stats->kinds;  // such as [0] * 3
    const char *advice = "fix it, or name the live ones with --alive";
    bool has_counts =
        kinds_among(stats, "23456789") > 0 && kinds_among(stats, "0123456789") + 1 < stats->kinds;
    if (kinds_among(stats, "$") > 0 && stats->touching.count > 0) {
        advice = "fix it, or if this is RLE, give --from rle";
    } else if (has_counts || is_code || stats->kinds == MOST_SYMBOLS) {
        advice = "remove whatever is no cell, such as the numbers of rows";
    }
    return advice;
}

static void refuse_third_symbol(const picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    int rarest = 0;
    for (int i = 1; i < stats->kinds; i++) {
        rarest = stats->uses[i].count <= stats->uses[rarest].count ? i : rarest;
    }
    bool are_numbers = stats->gaps.count > 0 && kinds_among(stats, "-.0123456789") == stats->kinds;
    bool is_divided = are_numbers || stats->delimiters.count > 0 || reader->rows->is_table ||
                      stats->gaps.count > stats->touching.count;
    if (is_divided && stats->touching.count > 0) {
        seed_refuse(reader->seed, stats->touching.line,
                    "'%.*s' is neither alive nor dead: write each cell as one symbol, such as 0 or 1",
                    quoted_length(stats->first_word), stats->first_word.start);
    }
    seed_refuse(reader->seed, stats->uses[rarest].line,
                "a picture has two symbols, and %s is one too many: %s", name_of(stats->symbols[rarest]).text,
                advice_on_symbols(reader));
}

// Under a rule of many states, a digit above 1 would be meant as a state.
static void check_has_no_states(const picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    bool are_states = reader->alive == NULL && reader->seed->rule.states > LIFE_STATES &&
                      kinds_among(stats, "0123456789") == stats->kinds;
    for (int i = 0; are_states && i < stats->kinds; i++) {
        if (stats->symbols[i] > '1') {
            seed_refuse(reader->seed, stats->uses[i].line,
                        "a matrix holds only two states, so %s cannot be one: use RLE or "
                        "life.Universe.from_array, or name the live ones with --alive",
                        name_of(stats->symbols[i]).text);
        }
    }
}

static void choose_between_two(picture_reader *reader) {
    const uint32_t *symbols = reader->stats.symbols;
    bool first_dead = is_among(symbols[0], DEAD_SYMBOLS) || (symbols[0] == 'b' && symbols[1] == 'o');
    bool second_dead = is_among(symbols[1], DEAD_SYMBOLS) || (symbols[1] == 'b' && symbols[0] == 'o');
    bool has_zero = symbols[0] == '0' || symbols[1] == '0';
    bool has_exclamation = symbols[0] == '!' || symbols[1] == '!';
    bool has_control = symbols[0] < ' ' || symbols[1] < ' ';
    if (first_dead && second_dead && has_zero) {
        reader->live_code = '0';
    } else if (first_dead != second_dead && !has_exclamation && !has_control) {
        reader->live_code = symbols[first_dead];
    } else {
        seed_refuse(reader->seed, reader->stats.uses[1].line,
                    "either %s or %s could be alive: say which with --alive", name_of(symbols[0]).text,
                    name_of(symbols[1]).text);
    }
}

static void choose_lone_symbol(picture_reader *reader) {
    uint32_t symbol = reader->stats.symbols[0];
    bool is_among_blanks = reader->layout == IN_COLUMNS;
    bool is_stripped = reader->rows->decoration.is_stripped;
    bool is_full_box =
        is_stripped && reader->stats.row_symbols.line == 0 && reader->stats.empty_rows.count == 0;
    bool is_emoji = is_stripped && is_wide(symbol) && !is_among(symbol, DEAD_SYMBOLS);
    if (is_among(symbol, LIVE_SYMBOLS) || is_emoji || (symbol == '0' && is_among_blanks && !is_full_box)) {
        reader->live_code = symbol;
    } else if (is_among_blanks || !is_among(symbol, DEAD_SYMBOLS)) {
        seed_refuse(reader->seed, reader->stats.uses[0].line,
                    "%s is no usual symbol for a live cell: if it is one, say so with --alive",
                    name_of(symbol).text);
    }
}

// With --alive, other symbols are dead cells only once any decoration is gone.
static void check_dead_symbols(const picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    const decoration *stripped = &reader->rows->decoration;
    int dead = dead_kinds(stats, reader->alive);
    bool has_signs = (kinds_among(stats, SIGNS) > 0 && strpbrk(reader->alive, "|:[]{}()'") == NULL) ||
                     (kinds_among(stats, "0123456789") > 1 && strpbrk(reader->alive, "0123456789") == NULL);
    bool may_be_border = stripped->is_stripped || stats->row_symbols.line != 0 ||
                         (!stripped->was_sought && reader->seed->nested.line == 0);
    bool is_all_dead = stats->kinds == kinds_among(stats, DEAD_SYMBOLS) && stats->kinds < 2;
    if (dead == stats->kinds && dead < MOST_SYMBOLS && !is_all_dead) {
        seed_refuse(reader->seed, 0, "the picture has none of the symbols that --alive names");
    } else if (dead > 1 ? has_signs || may_be_border : dead == 1 && has_signs && stats->gaps.count > 0) {
        seed_refuse(reader->seed, stats->uses[0].line,
                    "the dead cells cannot be told from borders or labels: remove whatever is no cell");
    }
}

static void choose_symbols(picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    if (reader->alive != NULL) {
        check_dead_symbols(reader);
    } else if (stats->kinds == 2) {
        choose_between_two(reader);
    } else if (stats->kinds == 1) {
        choose_lone_symbol(reader);
    }
    if (reader->live_code == '0') {
        report_note(reader->seed->report, 0, "read 0 as a live cell; --alive names another symbol");
    }
}

// A picture with a `!` comment is a .cells file if it draws dead cells as dots, or is solid `O` as a block
// is. Such a file may mix three live symbols.
static void choose_format(picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    parsed_seed *seed = reader->seed;
    bool has_dots = kinds_among(stats, ".") == 1 && (reader->alive == NULL || !is_among('.', reader->alive));
    bool is_solid =
        stats->kinds == 1 && stats->symbols[0] == 'O' && stats->gaps.count == 0 && stats->indent.line == 0;
    if (seed->format == LIFE_FORMAT_AUTO) {
        bool is_cells = reader->rows->has_comment && (has_dots || is_solid);
        seed->format = is_cells ? LIFE_FORMAT_CELLS : LIFE_FORMAT_BOARD;
    }
    bool is_mixed = has_dots && stats->kinds > 2 && kinds_among(stats, ".Oo*") == stats->kinds;
    if (seed->format == LIFE_FORMAT_CELLS && reader->alive == NULL && is_mixed) {
        reader->alive = "Oo*";
    }
}

// ---- The rows ----

// Nothing may be lost with the decoration: a row that kept some is longer, and colours may have been cells.
static void check_stripped(const picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    const decoration *stripped = &reader->rows->decoration;
    if (stripped->is_stripped &&
        (!reader->seed->is_rectangle || stats->kinds == 0 || stats->delimiters.count > 0)) {
        seed_refuse(reader->seed, 0, "the rows do not show their columns");
    } else if (stripped->had_colours && stats->kinds < 2 && stats->row_symbols.line == 0 &&
               stats->indent.line == 0 && stats->empty_rows.count == 0) {
        seed_refuse(reader->seed, 0, "the cells differ only in colour");
    }
}

// An empty line is an empty row, except where the rows draw all their cells, as a matrix does, or are
// double-spaced.
static void choose_rows(picture_reader *reader) {
    const picture_stats *stats = &reader->stats;
    const life_report *report = reader->seed->report;
    bool is_matrix = kinds_among(stats, "0") == 1 && !is_alive(reader, '0');
    bool is_stripped = reader->rows->decoration.is_stripped &&
                       (reader->layout == IN_SEQUENCE || reader->rows->decoration.is_divided);
    bool is_in_blocks = stats->filled_rows > 2 && stats->spaced_rows == stats->filled_rows;
    bool is_double_spaced =
        is_in_blocks && stats->first_block == 1 && stats->kinds == 2 && stats->row_symbols.line == 0;
    reader->skips_empty_rows = reader->seed->format != LIFE_FORMAT_CELLS && stats->empty_rows.count > 0 &&
                               (is_matrix || is_double_spaced || is_stripped);
    if (reader->skips_empty_rows && is_in_blocks && stats->first_block > 2 &&
        stats->filled_rows > stats->first_block && stats->filled_rows % stats->first_block == 0 &&
        reader->layout != IN_COLUMNS) {
        seed_refuse(reader->seed, stats->empty_rows.line + 1,
                    "a second matrix starts here, and a seed is one");
    } else if (reader->skips_empty_rows) {
        report_note(report, stats->empty_rows.line, "skipped the blank lines between the rows");
    }
    if (is_matrix && stats->row_symbols.line != 0 && seed_ok(reader->seed)) {
        report_note(report, stats->row_symbols.line,
                    "the rows differ in length: the short ones end in dead cells");
    }
    reader->indent = reader->seed->format == LIFE_FORMAT_CELLS ? stats->indent.least : 0;
}

static void choose_fold(picture_reader *reader, life_grid fold) {
    const picture_stats *stats = &reader->stats;
    int64_t cells = stats->row_symbols.most;
    bool is_lone_row = stats->filled_rows == 1 && reader->seed->format == LIFE_FORMAT_BOARD &&
                       reader->layout != IN_COLUMNS && cells > fold.width && fold.width > 0;
    if (is_lone_row && cells % fold.width == 0 && cells / fold.width == fold.height) {
        reader->fold_width = fold.width;
        report_note(reader->seed->report, stats->uses[0].line,
                    "read the line of %" PRId64 " cells as %" PRId64 " rows of %" PRId64, cells, fold.height,
                    fold.width);
    } else if (is_lone_row && is_digit(stats->symbols[0])) {
        seed_refuse(reader->seed, stats->uses[0].line,
                    "%" PRId64 " cells on one line do not fill the %" PRId64 "x%" PRId64
                    " field: give the field's --size",
                    cells, fold.width, fold.height);
    }
}

// The column of a symbol, given that of the one before it, or -1.
static int64_t column_of(const picture_reader *reader, const row_symbol *symbol, int64_t before) {
    int64_t column = before + 1;
    if (reader->layout == IN_COLUMNS) {
        column = symbol->column - reader->indent;
    } else if (reader->layout != IN_SEQUENCE) {
        column = max_i64(before, 0) + (reader->layout == DELIMITED ? symbol->delimiters : symbol->tabs);
    }
    return column;
}

// How the live symbols lie, if every `repeats` of them in turn are one cell.
typedef struct {
    bool fits;         // those of a cell are side by side
    bool is_wide;      // they are emoji or the like
    piece first;       // the first cell
    int64_t pitch[2];  // the greatest common divisors of the cells' distances from it, across and down
    int64_t cells;
    int64_t rows;  // that have any
    int64_t most_in_a_row;
} spacing;

static spacing spacing_of(const picture_reader *reader, int64_t repeats) {
    spacing found = {.fits = true};
    for (row_cursor rows = rows_of(reader->rows); next_row(&rows, reader->seed);) {
        int64_t symbols = 0;
        int64_t last = 0;
        row_symbol symbol;
        for (int64_t column = -1; next_symbol(&rows, &symbol);) {
            column = column_of(reader, &symbol, column);
            if (is_alive(reader, symbol.code) && symbols++ % repeats == 0) {
                found.first = found.cells++ == 0 ? (piece){column, rows.lines.number, 1} : found.first;
                found.pitch[0] = gcd_i64(found.pitch[0], llabs(column - found.first.x));
                found.pitch[1] = gcd_i64(found.pitch[1], rows.lines.number - found.first.y);
                found.is_wide = is_wide(symbol.code);
                last = column;
            } else if (is_alive(reader, symbol.code)) {
                found.fits = found.fits && column == last + 1;
            }
        }
        found.fits = found.fits && symbols % repeats == 0;
        found.rows += symbols > 0;
        found.most_in_a_row = max_i64(found.most_in_a_row, symbols / repeats);
    }
    return found;
}

// Programs often give a cell several columns, to make it square. A few blocks or blinkers look so too, so
// that is taken only from a row of three cells among rows that differ.
static void choose_cell_width(picture_reader *reader) {
    bool has_blanks = reader->layout == IN_COLUMNS;
    spacing found = spacing_of(reader, 2);
    bool is_doubled = found.fits && found.cells > 0 && !found.is_wide &&
                      (has_blanks ? found.pitch[0] != 1 : (found.first.x | found.pitch[0]) % 2 == 0);
    found = is_doubled ? found : spacing_of(reader, 1);
    int64_t width = has_blanks ? found.pitch[0] : 1 + is_doubled;
    bool is_clear = found.most_in_a_row > 2 && found.cells < found.most_in_a_row * found.rows;
    if (has_blanks && (found.pitch[1] > 1 || (found.is_wide && width == 1))) {
        seed_refuse(reader->seed, 0, "a blank may be a cell, or only part of one");
    } else if (width > 1 && is_clear) {
        reader->cell_width = width;
        reader->indent += found.first.x % width;
        report_note(reader->seed->report, 0, "read each %" PRId64 " columns as one cell", width);
    } else if (width > 1 || is_doubled) {
        seed_refuse(reader->seed, 0, "a cell may be one column or several");
    }
}

// Reads the cells that touch the one before `next`, and gives how many they are.
static int64_t read_packed(const picture_reader *reader, row_cursor *rows, piece next, bool *ends_dead) {
    const uint64_t first_lives = is_alive(reader, reader->stats.symbols[0]) ? UINT64_MAX : 0;
    const uint64_t second_lives = is_alive(reader, reader->stats.symbols[1]) ? UINT64_MAX : 0;
    const int64_t start = next.x;
    uint64_t seconds = 0;
    for (int count; (count = take_packed(rows, &reader->stats, &seconds)) > 0; next.x += count) {
        next.bits = ((first_lives & ~seconds) | (second_lives & seconds)) & low_bits(count);
        *ends_dead = (next.bits >> (count - 1) & 1) == 0;
        seed_add(reader->seed, next, rows->lines.number);
    }
    return next.x - start;
}

// Gives the row's width.
static int64_t read_row(const picture_reader *reader, row_cursor *rows, int64_t y, bool *ends_dead) {
    piece cells = {0, y, 0};
    int64_t column = -1;
    row_symbol symbol;
    while (next_symbol(rows, &symbol)) {
        column = column_of(reader, &symbol, column);
        int64_t x = reader->fold_width > 0 ? column % reader->fold_width : column;
        int64_t row = reader->fold_width > 0 ? column / reader->fold_width : y;
        x = reader->cell_width > 0 ? x / reader->cell_width : x;
        if (row != cells.y || x >= cells.x + 64) {
            seed_add(reader->seed, cells, rows->lines.number);
            cells = (piece){x, row, 0};
        }
        *ends_dead = !is_alive(reader, symbol.code);
        cells.bits |= (uint64_t) !*ends_dead << (x - cells.x);
        column += reader->is_packed ? read_packed(reader, rows, (piece){x + 1, y, 0}, ends_dead) : 0;
    }
    seed_add(reader->seed, cells, rows->lines.number);
    bool has_blank_cells = reader->rows->decoration.is_stripped && reader->layout == IN_COLUMNS;
    column = has_blank_cells ? rows->column - reader->indent - 1 : column;
    return reader->cell_width > 0 ? column / reader->cell_width + 1 : column + 1;
}

// Rows of one length that draw the dead cells at their ends show that a shorter last one is incomplete, if
// the text stops in it. In a matrix it may also be a number, such as 10.
static void check_short_row(const picture_reader *reader, const row_cursor *rows, int64_t width) {
    parsed_seed *seed = reader->seed;
    bool is_number = is_digit(reader->stats.symbols[0]) && 2 * width <= seed->width;
    if (span_is_empty(rows->lines.rest) && (is_number || reader->rows->is_unended)) {
        seed_refuse(seed, rows->lines.number,
                    "the last row has only %" PRId64 " of %" PRId64 " cells: it is cut short, or is no row",
                    width, seed->width);
    }
}

static void read_rows(const picture_reader *reader) {
    parsed_seed *seed = reader->seed;
    row_cursor rows = rows_of(reader->rows);
    seed->width = reader->rows->box_width;
    bool shows_ends = reader->layout != IN_COLUMNS || reader->rows->decoration.is_stripped;
    bool has_dead_end = false;
    while (seed_ok(seed) && next_row(&rows, seed)) {
        bool ends_dead = false;
        int64_t width = read_row(reader, &rows, seed->height, &ends_dead);
        if (shows_ends && has_dead_end && width > 0 && width < seed->width && seed->height > 1) {
            check_short_row(reader, &rows, width);
        }
        has_dead_end = has_dead_end || ends_dead;
        shows_ends = shows_ends && (width == 0 || seed->width == 0 || width == seed->width);
        seed->width = max_i64(seed->width, width);
        seed->height += width > 0 || !reader->skips_empty_rows;
    }
    seed->is_rectangle = shows_ends || reader->rows->box_width > 0;
    if (reader->fold_width > 0) {
        seed->height = divide_up(seed->width, reader->fold_width);
        seed->width = reader->fold_width;
    }
}

// A field of the usual size or more may have been saved with its name, and no size line.
static bool is_saved_field(const picture_reader *reader) {
    const parsed_seed *seed = reader->seed;
    return seed->format == LIFE_FORMAT_BOARD && seed->is_rectangle && reader->stats.gaps.count == 0 &&
           kinds_among(&reader->stats, "-#") == reader->stats.kinds && seed->width >= LIFE_DEFAULT_WIDTH &&
           seed->height >= LIFE_DEFAULT_HEIGHT;
}

void read_picture(parsed_seed *seed, const picture *rows, life_grid fold) {
    picture_reader reader = {seed, rows, gather_stats(seed, rows), .alive = seed->request->alive};
    choose_format(&reader);
    check_has_no_states(&reader);
    if (reader.alive == NULL && reader.stats.kinds > 2) {
        refuse_third_symbol(&reader);
    }
    reader.layout = choose_layout(seed, rows, &reader.stats, reader.alive);
    if (seed_ok(seed)) {
        choose_symbols(&reader);
    }
    if (seed_ok(seed)) {
        choose_rows(&reader);
        if (rows->decoration.is_stripped && !rows->decoration.is_divided) {
            choose_cell_width(&reader);
        }
        choose_fold(&reader, fold);
        reader.is_packed = reader.layout == IN_SEQUENCE && reader.stats.touching.count > 0 &&
                           reader.cell_width == 0 && reader.fold_width == 0;
        read_rows(&reader);
        check_stripped(&reader);
        seed->is_whole_field = is_saved_field(&reader);
    }
}
