// Reads a board that is a picture, with what surrounds its rows: comments, a title, a size, a frame's header.
#include <inttypes.h>

#include "base/report.h"
#include "formats/boards/decoration.h"
#include "formats/boards/lines.h"
#include "formats/boards/picture.h"
#include "formats/formats.h"

// A board, as far as it has been read.
typedef struct {
    parsed_seed *seed;
    picture rows;
    span last_row;  // not counting a spreadsheet's empty ones, such as `,,`
    span row_before_last;
    int64_t last_row_line;
    int64_t row_count;
    int64_t last_comment_line;  // above the rows, with no text between; else 0
    line_cursor above;          // the first line of text above the rows; its number is 0 if there is none
    line_cursor below;
    int64_t text_count;
    life_int population;  // as a frame's first line gives it
    bool has_hash_comment;
    int64_t size[2];  // as the size line has them; 0 if there is none
    int64_t size_line;
    bool has_third_number;  // on that line
} board;

// ---- Finding the rows ----

static void open_frame(board *found, const line_cursor *lines) {
    if (found->seed->is_frame || found->row_count > 0) {
        refuse_second_frame(found->seed, lines->number);
    }
    found->population = read_frame_header(found->seed, lines);
}

static void read_comment(board *found, const line_cursor *lines) {
    span text = span_trim(lines->line);
    found->rows.has_comment = found->rows.has_comment || first_byte(text) == '!';
    if (first_byte(text) == '#' && found->row_count > 0) {
        seed_note_skipped(found->seed, lines, "a comment among the rows");
    } else if (first_byte(text) == '#') {
        seed_read_hash_line(found->seed, text);
        found->has_hash_comment = true;
    } else {
        text.start += starts_with(text, "//") ? 2 : 1;
        seed_read_comment(found->seed, text);
    }
    found->last_comment_line = found->row_count == 0 ? lines->number : found->last_comment_line;
}

static void count_text(board *found, const line_cursor *lines) {
    line_cursor *first = found->row_count == 0 ? &found->above : &found->below;
    *first = first->number == 0 ? *lines : *first;
    found->last_comment_line = found->row_count == 0 ? 0 : found->last_comment_line;
    found->text_count++;
}

static void refuse_text(const board *found, const line_cursor *text) {
    seed_refuse_line(found->seed, text, "a row of cells, a pair of numbers or RLE: a comment starts with !");
}

static void count_row(board *found, const line_cursor *before, span row) {
    if (found->below.number != 0) {
        refuse_text(found, &found->below);
    }
    found->rows.lines = found->row_count++ == 0 ? *before : found->rows.lines;
    found->rows.lines.rest.end = row.end;
    bool is_empty = found->row_count > 1 && is_made_of(span_trim(row), ",;\"");
    if (!is_empty) {
        found->row_before_last = found->last_row;
        found->last_row = row;
        found->last_row_line = before->number + 1;
    }
}

// Such as the line that opens or closes a nested list, or a fence of Markdown.
static bool is_punctuation(span line) {
    bool has_bracket = is_one_of(first_byte(line), "[]{}()") || take_prefix(&line, "```");
    return has_bracket && is_made_of(line, "[]{}(),;");
}

// Once a box has been stripped, blanks are what is left of an empty row.
static bool is_gap(const board *found, span line) {
    return is_ruled_line(line) ||
           (found->rows.decoration.is_stripped ? span_is_empty(line) : span_is_blank(line));
}

static void find_rows(board *found, line_cursor lines) {
    for (line_cursor before = lines; seed_ok(found->seed) && next_line(&lines); before = lines) {
        span text = span_trim(lines.line);
        if (is_picture_comment(found->seed, text)) {
            read_comment(found, &lines);
        } else if (is_in_list(&found->seed->nested, &lines)) {
            count_row(found, &before, lines.line);
        } else if (is_frame_header(text)) {
            open_frame(found, &lines);
        } else if (is_damaged_row(text)) {
            seed_refuse_line(found->seed, &lines, "a row of 0 and 1 alone");
        } else if (is_words(text)) {
            count_text(found, &lines);
        } else if (!is_gap(found, lines.line) && !is_punctuation(text)) {
            count_row(found, &before, lines.line);
        }
    }
}

// A title is skipped, and so is more text if the rows outnumber it. Anything else is prose.
static void check_text(const board *found) {
    bool is_title = found->text_count == 1 && found->below.number == 0 && found->row_count > 0;
    if (found->text_count > 0 && !is_title && found->text_count >= found->row_count) {
        refuse_text(found, found->above.number != 0 ? &found->above : &found->below);
    } else if (found->row_count == 0 && !found->seed->is_frame) {
        seed_refuse(found->seed, 0, "the seed has only comments, and no cells");
    }
}

static void note_text(const board *found) {
    if (found->text_count > 0 && found->row_count == 1 && found->seed->cells.population == 0) {
        refuse_text(found, &found->above);
    }
    if (found->above.number != 0) {
        seed_note_skipped(found->seed, &found->above, "the text above the rows");
    }
    if (found->below.number != 0) {
        seed_note_skipped(found->seed, &found->below, "the text below the rows");
    }
}

// How many of the picture's symbols a line starts with, or with `backwards`, ends with.
static int64_t symbols_at_end(span line, const picture_stats *stats, bool backwards) {
    int64_t count = 0;
    for (bool goes_on = true; goes_on && !span_is_empty(line);) {
        uint32_t code = take_character(&line);
        bool is_cell = code == stats->symbols[0] || code == stats->symbols[1];
        goes_on = backwards || is_cell || is_divider(code);
        count = is_cell || is_divider(code) || !backwards ? count + is_cell : 0;
    }
    return count;
}

// A row with a remark beside it, as in `.#.  the head`, must not pass for a title or a comment. A banner has
// as many symbols at one end as at the other, and words may trail off in dots.
static void check_skipped_lines(const board *found, line_cursor lines) {
    picture_stats stats = {0};
    while (seed_ok(found->seed) && next_filled_line(&lines)) {
        bool is_near = lines.number >= found->rows.lines.number && lines.number <= found->last_row_line + 1;
        if (is_near && first_byte(lines.line) != '!' && !is_in_list(&found->seed->nested, &lines) &&
            is_words(lines.line)) {
            stats = stats.kinds == 0 ? gather_stats(found->seed, &found->rows) : stats;
            int64_t head = symbols_at_end(lines.line, &stats, false);
            int64_t tail = ends_with(lines.line, "...") ? 0 : symbols_at_end(lines.line, &stats, true);
            if (head != tail && stats.row_symbols.most > 2 &&
                (head == stats.row_symbols.most || tail == stats.row_symbols.most)) {
                seed_refuse_line(found->seed, &lines,
                                 "a row of cells alone: give the words a line of their own");
            }
        }
    }
}

// Lines of nothing but `#` at the top are rows, unless the picture below has two other symbols.
static void skip_banner(board *found, line_cursor first) {
    picture below = found->rows;
    line_cursor ahead = below.lines;
    while (next_line(&ahead) &&
           (is_made_of(span_trim(ahead.line), "#") || is_picture_comment(found->seed, ahead.line))) {
        below.lines = ahead;
    }
    picture_stats stats = gather_stats(found->seed, &below);
    if (stats.kinds >= 2 && stats.symbols[0] != '#' && stats.symbols[1] != '#' &&
        found->seed->request->alive == NULL) {
        found->rows = below;
        seed_note_skipped(found->seed, &first, "the lines of # above the rows");
    } else if (span_length(first.line) == 1 && found->has_hash_comment) {
        seed_refuse(found->seed, first.number,
                    "a lone # may be a live cell or an empty comment: start the comments with !");
    }
}

// ---- Numbers above and below the rows ----

// A line of numbers is no row if it has a symbol that cannot be one of the picture's, or if the rows below
// all have one length and spacing, and it has another.
static bool stands_apart(const board *found, const heading_line *heading, const picture_stats *below) {
    picture alone = found->rows;
    alone.lines = lines_of(heading->lines.line);
    picture_stats own = gather_stats(found->seed, &alone);
    int added = 0;
    bool has_large_digit = false;
    for (int i = 0; i < own.kinds; i++) {
        bool is_new = own.symbols[i] != below->symbols[0] && own.symbols[i] != below->symbols[1];
        added += is_new;
        has_large_digit = has_large_digit || (is_new && own.symbols[i] > '1');
    }
    bool is_foreign = added > 0 && (below->kinds + added > 2 || !is_digit(below->symbols[0]));
    bool is_unlike =
        own.row_symbols.most != below->row_symbols.most || (own.gaps.count > 0) != (below->gaps.count > 0);
    bool is_long = below->filled_rows > 1 || below->row_symbols.most >= LIFE_DEFAULT_WIDTH;
    bool is_zero_picture = own.kinds <= 2 && own.symbols[0] == '0' && heading->whole;
    bool is_odd = (is_foreign || has_large_digit) && (is_unlike || below->kinds + added > 2);
    return !is_zero_picture && (is_odd || (below->row_symbols.line == 0 && is_unlike && is_long));
}

// The rows from the first that is not blank after a heading.
static picture rows_below(const board *found, const heading_line *heading) {
    picture rows = found->rows;
    rows.lines = heading->lines;
    for (line_cursor ahead = rows.lines; next_line(&ahead) && is_gap(found, ahead.line);) {
        rows.lines = ahead;
    }
    return rows;
}

// Takes one or two lines of numbers off the top of the rows, if they are no rows.
static bool take_heading(board *found, const heading_line *first, const heading_line *last) {
    picture rows = rows_below(found, last);
    picture_stats below = gather_stats(found->seed, &rows);
    bool is_heading = stands_apart(found, first, &below) && stands_apart(found, last, &below);
    int64_t second = first != last ? last->numbers[0] : first->numbers[first->count - 1];
    bool is_size = first->whole && last->whole && first->numbers[0] > 0 && second > 0;
    if (first == last && first->count == 1) {  // the side of a square, or else such as a speed
        is_size = is_size && below.row_symbols.most == second && below.filled_rows == second && second > 2;
    }
    if (is_heading && is_size) {
        found->size[0] = first->numbers[0];
        found->size[1] = second;
        found->size_line = first->lines.number;
        found->has_third_number = !span_is_empty(first->extra);
    } else if (is_heading) {
        seed_note_skipped(found->seed, &first->lines, "a number above the rows");
    }
    if (found->has_third_number) {
        seed_note_skipped_part(found->seed, first->extra, first->lines.number, "a number after the size");
    }
    if (is_heading && !is_size && first != last) {
        seed_note_skipped(found->seed, &last->lines, "a number above the rows");
    }
    found->rows = is_heading ? rows : found->rows;
    return is_heading;
}

// Takes a size, or numbers that mean nothing here, off the top of the rows.
static void read_heading(board *found) {
    heading_line first = next_heading_line(found->seed, found->rows.lines);
    heading_line second = next_heading_line(found->seed, first.lines);
    bool taken = first.count == 1 && second.count == 1 && take_heading(found, &first, &second);
    if (!taken && first.count > 0) {
        take_heading(found, &first, &first);
    }
}

// Such as a speed or a count of generations, with a digit that the rows above it do not have.
static void skip_number_below(board *found) {
    span number = span_trim(found->last_row);
    picture above = found->rows;
    above.lines.rest.end = found->row_before_last.end;
    bool is_number = found->row_count > 2 && !span_is_empty(found->row_before_last) &&
                     is_made_of(number, "0123456789") && !is_made_of(number, "01") &&
                     first_byte(number) != '0';
    picture_stats stats = {0};
    if (is_number && found->seed->request->alive == NULL) {
        stats = gather_stats(found->seed, &above);
    }
    if (stats.kinds == 2 && gather_stats(found->seed, &found->rows).kinds > 2 &&
        stats.row_symbols.least > (int64_t)span_length(number)) {
        seed_note_skipped_part(found->seed, number, found->last_row_line, "a number below the rows");
        found->rows = above;
        found->last_row = found->row_before_last;
    }
}

// A size is rows and then columns, unless it is 80 25 or the picture fits only the other way round.
static void set_field(const board *found) {
    parsed_seed *seed = found->seed;
    const int64_t *size = found->size;
    bool is_usual = min_i64(size[0], size[1]) == LIFE_DEFAULT_HEIGHT &&
                    size[0] + size[1] == LIFE_DEFAULT_HEIGHT + LIFE_DEFAULT_WIDTH;
    bool fits = seed->height <= size[0] && seed->width <= size[1];
    bool fits_swapped = seed->height <= size[1] && seed->width <= size[0];
    bool is_swapped = fits_swapped && (!fits || (is_usual && size[0] > size[1]));
    seed->grid.edges = LIFE_EDGES_TORUS;
    seed->grid.height = size[is_swapped];
    seed->grid.width = size[!is_swapped];
    bool is_as_wide = seed->is_rectangle && seed->width == seed->grid.width;
    if (is_as_wide && seed->height < seed->grid.height) {
        seed_refuse(seed, found->size_line,
                    "the size has %" PRId64 " rows, but %" PRId64 " follow: the board is cut short",
                    seed->grid.height, seed->height);
    } else if (found->has_third_number && !is_usual && !is_as_wide) {
        seed_refuse(seed, found->size_line,
                    "any two of these numbers could be the size: keep only rows and columns");
    }
}

// ---- The whole board ----

// The size that a lone row may have been cut from.
static life_grid fold_for(const board *found) {
    life_grid fold = {.width = LIFE_DEFAULT_WIDTH, .height = LIFE_DEFAULT_HEIGHT};
    bool is_usual = found->size[0] == fold.width && found->size[1] == fold.height;
    if (found->seed->is_frame) {
        fold = (life_grid){0};
    } else if (found->size_line != 0 && !is_usual) {
        fold = (life_grid){.width = found->size[1], .height = found->size[0]};
    } else if (found->size_line == 0 && grid_is_field(&found->seed->asked)) {
        fold = found->seed->asked;
    }
    return fold;
}

// Blanks round a picture mean nothing, unless they fill out a rectangle that has a row of nothing else.
static void keep_blank_margins(board *found, line_cursor lines) {
    picture box = found->rows;
    size_t width = span_length(found->last_row);
    bool is_box = found->text_count == 0 && !found->rows.is_table;
    bool has_blank_row = false;
    int64_t rows = 0;
    for (line_cursor before = lines; is_box && next_line(&lines); before = lines) {
        if (!span_is_empty(lines.line) && !is_picture_comment(found->seed, lines.line)) {
            is_box = span_length(lines.line) == width;
            has_blank_row = has_blank_row || span_is_blank(lines.line);
            box.lines = rows++ == 0 ? before : box.lines;
            box.lines.rest.end = lines.line.end;
        }
    }
    if (is_box && has_blank_row && gather_stats(found->seed, &box).kinds == 1) {
        found->rows = box;
        found->rows.box_width = (int64_t)width;
    }
}

// In .cells, the empty lines between the comments and the first row are rows too.
static void add_top_margin(const board *found) {
    bool is_margin = found->seed->format == LIFE_FORMAT_CELLS && found->last_comment_line != 0 &&
                     found->size_line == 0 && found->row_count > 0;
    int64_t margin = is_margin ? found->rows.lines.number - found->last_comment_line : 0;
    piece *pieces = found->seed->cells.pieces.items;
    for (size_t i = 0; margin > 0 && i < found->seed->cells.pieces.count; i++) {
        pieces[i].y += margin;
    }
    found->seed->height += margin;
}

static void read_plain_board(parsed_seed *seed, line_cursor lines, decoration stripped) {
    picture no_rows = {.lines = lines_of(span_of("")), .decoration = stripped};
    board found = {.seed = seed, .rows = no_rows, .last_row = span_of("")};
    if (seed->nested.sequel_line != 0) {
        seed_refuse(seed, seed->nested.sequel_line,
                    "a second matrix starts here, and a seed is one: keep only one");
    }
    find_rows(&found, lines);
    check_text(&found);
    if (seed->format == LIFE_FORMAT_FRAME || (seed->is_frame && seed->format == LIFE_FORMAT_AUTO)) {
        seed->format = LIFE_FORMAT_BOARD;
    }
    if (seed_ok(seed)) {
        skip_number_below(&found);
        detect_dialect(seed, &found.rows, found.last_row);
        line_cursor first = found.rows.lines;
        if (next_filled_line(&first) && is_made_of(first.line, "#")) {
            skip_banner(&found, first);
        }
        keep_blank_margins(&found, lines);
        read_heading(&found);
        found.rows.is_unended = found.last_row.end == lines.rest.end;
        read_picture(seed, &found.rows, fold_for(&found));
        add_top_margin(&found);
        check_skipped_lines(&found, lines);
        note_text(&found);
    }
    if (seed->is_frame) {
        check_frame_population(seed, found.population, seed->cells.population);
    }
    if (seed_ok(seed) && found.size_line != 0) {
        seed->format = LIFE_FORMAT_BOARD;
        set_field(&found);
    }
}

// Reads a refused board again without its decoration, if it has any. If that fails too, the first error
// stands, since it quotes the text as it was written.
static void read_stripped_board(parsed_seed *seed, parsed_seed again, span text, char *room) {
    span uncoloured = strip_colours(text, room);
    decoration found = {.was_sought = true, .had_colours = span_length(uncoloured) < span_length(text)};
    span plain = strip_decoration(seed, uncoloured, room + span_length(text), &found);
    const life_report no_report = {0};
    life_report report = seed->report != NULL ? *seed->report : no_report;
    if (found.had_colours || found.is_stripped || seed->request->alive != NULL) {
        canvas_free(&seed->cells);
        if (seed->request->rule == NULL) {
            rule_free_data(&seed->rule);  // which a frame's first line may have named
        }
        memcpy(again.copies, seed->copies, sizeof again.copies);
        again.name = seed->name;
        again.comments = seed->comments;
        again.name.count = again.comments.count = 0;
        again.report = &report;
        read_plain_board(&again, lines_of(found.is_stripped ? plain : uncoloured), found);
        again.report = seed->report;
        *seed = again;
    }
    if (seed->status != LIFE_OK && seed->status != LIFE_BAD_SEED) {
        report_error(seed->report, seed->status, report.line, "%s", report.error);
    }
}

void read_board(parsed_seed *seed, line_cursor lines) {
    const parsed_seed unread = *seed;
    read_plain_board(seed, lines, (decoration){0});
    if (seed->status == LIFE_BAD_SEED && seed->nested.line == 0 && seed->nested.sequel_line == 0) {
        char *room = list_extend(&seed->copies[COPY_WITHOUT_DECORATION], 3 * span_length(lines.rest) + 1);
        if (room != NULL) {
            read_stripped_board(seed, unread, lines.rest, room);
        } else {
            seed->status = budget_explain(seed->budget, seed->report);
        }
    }
}
