#include "formats/boards/picture.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/integer.h"
#include "base/report.h"

enum { LEAST_FIELD_SIDE = 8 };  // of a picture that is taken for a whole field

static const char DEAD_SYMBOLS[] = "0.-_~·□░○◦▫⬜☐";
static const char LIVE_SYMBOLS[] = "1#*Oo@Xx+%&█■●•▓▪◼⬛";

typedef enum {
    IN_SEQUENCE,  // each symbol is the next cell, with or without blanks between
    IN_COLUMNS,   // blanks are dead cells
    IN_FIELDS,    // commas or semicolons divide the cells, and an empty field is dead
    IN_TABBED_FIELDS,
} layout;

typedef struct {
    parsed_seed *seed;
    const picture *rows;
    picture_survey survey;
    layout layout;
    const char *alive;  // the live symbols, unless there is just `live_code`
    uint32_t live_code;
    int64_t indent;  // the columns that are no part of the picture
    bool skips_empty_rows;
    int64_t fold_width;  // 0 leaves the rows as they are
} picture_reader;

static bool is_among(uint32_t code, const char *symbols) {
    span rest = span_of(symbols);
    bool found = false;
    while (!found && !span_is_empty(rest)) {
        found = take_character(&rest) == code;
    }
    return found;
}

static int kinds_among(const picture_survey *survey, const char *symbols) {
    int kinds = 0;
    for (int i = 0; i < survey->kinds; i++) {
        kinds += is_among(survey->symbols[i], symbols);
    }
    return kinds;
}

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

// ---- The layout ----

// With --alive, blanks may be dead cells among other dead symbols, such as those of a frame.
static bool draws_dead_cells(const picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    int64_t dead = 0;
    for (int i = 0; i < survey->kinds; i++) {
        bool is_named = reader->alive != NULL && is_among(survey->symbols[i], reader->alive);
        dead += !is_named && is_among(survey->symbols[i], DEAD_SYMBOLS) ? survey->uses[i].count : 0;
    }
    bool is_mostly_spaced = 2 * dead > survey->spaces.count && survey->gaps.count > survey->touching.count;
    return reader->alive == NULL || is_mostly_spaced;
}

// Whether blanks stand between all the cells or between none, so that they cannot be cells themselves.
static bool is_evenly_set(const picture_survey *survey) {
    return survey->gaps.count == 0 || (survey->touching.count == 0 && survey->wide_gaps.count == 0);
}

// As cells are pasted from a spreadsheet.
static bool is_tabbed(const picture_survey *survey) {
    return survey->tabs.count > 0 && survey->spaces.count == 0 && survey->touching.count == 0;
}

static layout layout_of_one_symbol(const picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    bool is_matrix = is_digit(survey->symbols[0]) || is_among(survey->symbols[0], DEAD_SYMBOLS);
    bool is_rectangle = survey->indent.line == 0 && survey->delimiters.count == 0;
    layout found = reader->rows->is_table && is_matrix ? IN_SEQUENCE : IN_COLUMNS;
    if (is_rectangle && (survey->gaps.count == 0 || (is_matrix && is_evenly_set(survey)))) {
        found = IN_SEQUENCE;
    } else if (is_tabbed(survey)) {
        found = IN_TABBED_FIELDS;
    }
    return found;
}

// `0,0;1,0` has decimal commas, and `[0,1;1,0]` has two rows.
static void check_fields(const picture_reader *reader) {
    if (reader->survey.mixed_rows.count > 0) {
        seed_refuse(reader->seed, reader->survey.mixed_rows.line,
                    "both commas and semicolons divide the cells: use one, with a line for each row");
    }
}

static void check_sequence(const picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    if (survey->delimiters.count > 0) {
        seed_refuse(reader->seed, survey->undivided.line,
                    "two cells have no comma or semicolon between them");
    } else if (survey->gaps.count > 0 && survey->touching.count > survey->gaps.count) {
        seed_refuse(reader->seed, survey->gaps.line,
                    "a space stands among cells that otherwise touch: remove it, or if it is a dead cell, "
                    "name the live ones with --alive");
    } else if (survey->gaps.count > 0 && survey->touching.count > 0) {
        seed_refuse(reader->seed, survey->touching.line,
                    "two cells touch where the others are spaced: part them");
    } else if (survey->indent.line != 0 && survey->row_symbols.line != 0) {
        seed_refuse(reader->seed, survey->indent.line,
                    "this row is indented unlike those above it: draw its dead cells");
    }
}

static void choose_layout(picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    bool has_empty_fields =
        survey->row_symbols.line != 0 && (survey->wide_gaps.count > 0 || survey->indent.line != 0);
    if (reader->rows->box_width > 0) {
        reader->layout = IN_COLUMNS;
    } else if (survey->delimiters.count > 0 && survey->undivided.count == 0) {
        reader->layout = IN_FIELDS;
        check_fields(reader);
    } else if (survey->kinds == 1 && !(is_digit(survey->symbols[0]) && survey->delimiters.count > 0)) {
        reader->layout = layout_of_one_symbol(reader);
    } else if (is_tabbed(survey) && survey->delimiters.count == 0 && has_empty_fields) {
        reader->layout = IN_TABBED_FIELDS;
    } else if (draws_dead_cells(reader) || is_evenly_set(survey)) {
        reader->layout = IN_SEQUENCE;
        check_sequence(reader);
    } else {
        reader->layout = IN_COLUMNS;
    }
}

// ---- The symbols ----

// --alive makes a dead cell of every other symbol, so it is offered only if they can be cells at all.
static const char *advice_on_symbols(const picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    bool is_code =
        reader->rows->wrapped && kinds_among(survey, "0123456789") < survey->kinds;  // such as [0] * 3
    const char *advice = "fix it, or name the live ones with --alive";
    bool has_counts =
        kinds_among(survey, "23456789") > 0 && kinds_among(survey, "0123456789") + 1 < survey->kinds;
    if (kinds_among(survey, "$") > 0 && survey->touching.count > 0) {
        advice = "fix it, or if this is RLE, give --from rle";
    } else if (has_counts || is_code || survey->kinds == MOST_SYMBOLS) {
        advice = "remove whatever is no cell, such as the numbers of rows";
    }
    return advice;
}

static void refuse_third_symbol(const picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    int rarest = 0;
    for (int i = 1; i < survey->kinds; i++) {
        rarest = survey->uses[i].count <= survey->uses[rarest].count ? i : rarest;
    }
    bool are_numbers = survey->gaps.count > 0 && kinds_among(survey, "-.0123456789") == survey->kinds;
    bool is_divided = are_numbers || survey->delimiters.count > 0 || reader->rows->is_table ||
                      survey->gaps.count > survey->touching.count;
    if (is_divided && survey->touching.count > 0) {
        seed_refuse(reader->seed, survey->touching.line,
                    "'%.*s' is neither alive nor dead: write each cell as one symbol, such as 0 or 1",
                    quoted_length(survey->first_word), survey->first_word.start);
    }
    seed_refuse(reader->seed, survey->uses[rarest].line,
                "a picture has two symbols, and %s is one too many: %s",
                name_of(survey->symbols[rarest]).text, advice_on_symbols(reader));
}

// Under a rule of many states, the numbers would be meant as those.
static void check_has_no_states(const picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    bool are_states = reader->alive == NULL && reader->seed->rule.states > LIFE_STATES &&
                      kinds_among(survey, "0123456789") == survey->kinds;
    for (int i = 0; are_states && i < survey->kinds; i++) {
        if (survey->symbols[i] > '1') {
            seed_refuse(reader->seed, survey->uses[i].line,
                        "a matrix holds only two states, so %s cannot be one: use RLE or "
                        "life.Universe.from_array, or name the live ones with --alive",
                        name_of(survey->symbols[i]).text);
        }
    }
}

static void choose_between_two(picture_reader *reader) {
    const uint32_t *symbols = reader->survey.symbols;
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
        seed_refuse(reader->seed, reader->survey.uses[1].line,
                    "either %s or %s could be alive: say which with --alive", name_of(symbols[0]).text,
                    name_of(symbols[1]).text);
    }
}

static void choose_lone_symbol(picture_reader *reader) {
    uint32_t symbol = reader->survey.symbols[0];
    bool is_among_blanks = reader->layout == IN_COLUMNS;
    if (is_among(symbol, LIVE_SYMBOLS) || (symbol == '0' && is_among_blanks)) {
        reader->live_code = symbol;
    } else if (is_among_blanks || !is_among(symbol, DEAD_SYMBOLS)) {
        seed_refuse(reader->seed, reader->survey.uses[0].line,
                    "%s is no usual symbol for a live cell: if it is one, say so with --alive",
                    name_of(symbol).text);
    }
}

static void choose_symbols(picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    if (reader->alive != NULL && kinds_among(survey, reader->alive) == 0 && survey->kinds < MOST_SYMBOLS) {
        report_note(reader->seed->report, 0, "the picture has none of the symbols that --alive names");
    } else if (reader->alive == NULL && survey->kinds == 2) {
        choose_between_two(reader);
    } else if (reader->alive == NULL && survey->kinds == 1) {
        choose_lone_symbol(reader);
    }
    if (reader->live_code == '0') {
        report_note(reader->seed->report, 0, "read 0 as a live cell; --alive names another symbol");
    }
}

// A .cells file may mix its three live symbols. One of nothing but `O`, such as a block, has no dead cell to
// draw.
static void choose_format(picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    parsed_seed *seed = reader->seed;
    bool has_dots = kinds_among(survey, ".") == 1 && (reader->alive == NULL || !is_among('.', reader->alive));
    bool is_solid = survey->kinds == 1 && survey->symbols[0] == 'O' && survey->gaps.count == 0 &&
                    survey->indent.line == 0;
    if (seed->format == LIFE_FORMAT_AUTO) {
        bool is_cells = reader->rows->has_comment && (has_dots || is_solid);
        seed->format = is_cells ? LIFE_FORMAT_CELLS : LIFE_FORMAT_BOARD;
    }
    bool is_mixed = has_dots && survey->kinds > 2 && kinds_among(survey, ".Oo*") == survey->kinds;
    if (seed->format == LIFE_FORMAT_CELLS && reader->alive == NULL && is_mixed) {
        reader->alive = "Oo*";
    }
}

// ---- The rows ----

// An empty line is an empty row, except among rows that would draw one: those of a matrix, or of a picture
// with an empty line after every row.
static void choose_rows(picture_reader *reader) {
    const picture_survey *survey = &reader->survey;
    const life_report *report = reader->seed->report;
    bool is_matrix = kinds_among(survey, "0") == 1 && reader->live_code != '0';
    bool is_double_spaced = survey->filled_rows > 2 && survey->spaced_rows == survey->filled_rows &&
                            survey->kinds == 2 && survey->row_symbols.line == 0;
    if (reader->seed->format != LIFE_FORMAT_CELLS && survey->empty_rows.count > 0 &&
        (is_matrix || is_double_spaced)) {
        reader->skips_empty_rows = true;
        report_note(report, survey->empty_rows.line, "skipped the blank lines between the rows");
    }
    if (is_matrix && survey->row_symbols.line != 0) {
        report_note(report, survey->row_symbols.line,
                    "the rows differ in length: the short ones end in dead cells");
    }
    if (reader->layout == IN_COLUMNS && survey->tabs.count > 0) {
        report_note(report, survey->tabs.line,
                    "read each tab as dead cells up to the next of every 8 columns");
    }
    reader->indent = reader->seed->format == LIFE_FORMAT_CELLS ? survey->indent.least : 0;
}

static void choose_fold(picture_reader *reader, grid fold) {
    const picture_survey *survey = &reader->survey;
    int64_t cells = survey->row_symbols.most;
    bool is_lone_row = survey->filled_rows == 1 && reader->seed->format == LIFE_FORMAT_BOARD &&
                       reader->layout != IN_COLUMNS && cells > fold.width && fold.width > 0;
    if (is_lone_row && cells % fold.width == 0 && cells / fold.width == fold.height) {
        reader->fold_width = fold.width;
        report_note(reader->seed->report, survey->uses[0].line,
                    "read the line of %" PRId64 " cells as %" PRId64 " rows of %" PRId64, cells, fold.height,
                    fold.width);
    } else if (is_lone_row && is_digit(survey->symbols[0])) {
        seed_refuse(reader->seed, survey->uses[0].line,
                    "%" PRId64 " cells on one line do not fill the %" PRId64 "x%" PRId64
                    " field: give their width and height with --size",
                    cells, fold.width, fold.height);
    }
}

// The column of a symbol, given that of the one before it, or -1.
static int64_t column_of(const picture_reader *reader, const mark *symbol, int64_t before) {
    int64_t column = before + 1;
    if (reader->layout == IN_COLUMNS) {
        column = symbol->column - reader->indent;
    } else if (reader->layout != IN_SEQUENCE) {
        column = max_i64(before, 0) + (reader->layout == IN_FIELDS ? symbol->delimiters : symbol->tabs);
    }
    return column;
}

// Gives the row's width.
static int64_t read_row(const picture_reader *reader, row_cursor *rows, int64_t y) {
    piece cells = {0, y, 0};
    int64_t column = -1;
    mark symbol;
    while (next_mark(rows, &symbol)) {
        column = column_of(reader, &symbol, column);
        bool alive =
            reader->alive != NULL ? is_among(symbol.code, reader->alive) : symbol.code == reader->live_code;
        int64_t x = reader->fold_width > 0 ? column % reader->fold_width : column;
        int64_t row = reader->fold_width > 0 ? column / reader->fold_width : y;
        if (row != cells.y || x >= cells.x + 64) {
            seed_add(reader->seed, cells, rows->lines.number);
            cells = (piece){x, row, 0};
        }
        cells.bits |= (uint64_t)alive << (x - cells.x);
    }
    seed_add(reader->seed, cells, rows->lines.number);
    return column + 1;
}

static void read_rows(const picture_reader *reader) {
    parsed_seed *seed = reader->seed;
    row_cursor rows = rows_of(reader->rows);
    seed->width = reader->rows->box_width;
    while (seed_ok(seed) && next_row(&rows, seed)) {
        int64_t width = read_row(reader, &rows, seed->height);
        seed->width = max_i64(seed->width, width);
        seed->height += width > 0 || !reader->skips_empty_rows;
    }
    if (reader->fold_width > 0) {
        seed->height = divide_up(seed->width, reader->fold_width);
        seed->width = reader->fold_width;
    }
}

// A pattern has a name, or is small, or leaves out the dead cells that end its rows.
static bool is_drawn_as_field(const picture_reader *reader) {
    const parsed_seed *seed = reader->seed;
    bool is_full =
        reader->rows->box_width > 0 || (reader->layout != IN_COLUMNS && reader->survey.row_symbols.line == 0);
    return is_full && seed->name.count == 0 && min_i64(seed->width, seed->height) >= LEAST_FIELD_SIDE;
}

void read_picture(parsed_seed *seed, const picture *rows, grid fold) {
    picture_reader reader = {seed, rows, survey_picture(seed, rows), .alive = seed->request->alive};
    choose_format(&reader);
    check_has_no_states(&reader);
    if (reader.alive == NULL && reader.survey.kinds > 2) {
        refuse_third_symbol(&reader);
    }
    choose_layout(&reader);
    if (seed_ok(seed)) {
        choose_symbols(&reader);
    }
    if (seed_ok(seed)) {
        choose_rows(&reader);
        choose_fold(&reader, fold);
        read_rows(&reader);
        seed->is_whole_field = is_drawn_as_field(&reader);
    }
}
