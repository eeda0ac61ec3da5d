// What surrounds a picture: comments, a title, and a frame's first line.
#include "base/report.h"
#include "formats/boards/lines.h"
#include "formats/boards/nested.h"
#include "formats/boards/numbers.h"
#include "formats/boards/picture.h"
#include "formats/frame_header.h"
#include "formats/readers.h"

// ---- Finding the rows ----

static void open_frame(board *found, const line_cursor *lines) {
    if (found->is_frame || found->row_count > 0) {
        refuse_second_frame(found->seed, lines->number);
    }
    found->population = read_frame_header(found->seed, lines);
    found->is_frame = true;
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
        } else if (!span_is_empty(text) && !is_punctuation(text)) {
            count_row(found, &before, lines.line);
        }
    }
}

// A title is skipped, and so is more text if the rows outnumber it. Anything else is prose.
static void check_text(const board *found) {
    bool is_title = found->text_count == 1 && found->below.number == 0 && found->row_count > 0;
    if (found->text_count > 0 && !is_title && found->text_count >= found->row_count) {
        refuse_text(found, found->above.number != 0 ? &found->above : &found->below);
    } else if (found->row_count == 0 && !found->is_frame) {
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

// Lines of nothing but `#` at the top are rows, unless the picture below has two other symbols.
static void skip_banner(board *found, line_cursor first) {
    picture below = found->rows;
    line_cursor ahead = below.lines;
    while (next_line(&ahead) &&
           (is_made_of(span_trim(ahead.line), "#") || is_picture_comment(found->seed, ahead.line))) {
        below.lines = ahead;
    }
    picture_survey survey = survey_picture(found->seed, &below);
    if (survey.kinds >= 2 && survey.symbols[0] != '#' && survey.symbols[1] != '#' &&
        found->seed->request->alive == NULL) {
        found->rows = below;
        seed_note_skipped(found->seed, &first, "the lines of # above the rows");
    } else if (span_length(first.line) == 1 && found->has_hash_comment) {
        report_note(found->seed->report, first.number,
                    "read the lone # as a live cell: an empty comment is a lone !");
    }
}

// ---- The whole ----

// The size that a lone row may have been cut from.
static grid fold_for(const board *found) {
    grid fold = {.width = LIFE_DEFAULT_WIDTH, .height = LIFE_DEFAULT_HEIGHT};
    bool is_usual = found->size[0] == fold.width && found->size[1] == fold.height;
    if (found->is_frame) {
        fold = (grid){0};
    } else if (found->size_line != 0 && !is_usual) {
        fold = (grid){.width = found->size[1], .height = found->size[0]};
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
    if (is_box && has_blank_row && survey_picture(found->seed, &box).kinds == 1) {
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

void read_board(parsed_seed *seed, line_cursor lines) {
    board found = {.seed = seed, .rows = {.lines = lines_of(span_of(""))}, .last_row = span_of("")};
    if (seed->nested.sequel_line != 0) {
        seed_refuse(seed, seed->nested.sequel_line,
                    "a second matrix starts here, and a seed is one: keep only one");
    }
    find_rows(&found, lines);
    check_text(&found);
    if (seed->format == LIFE_FORMAT_FRAME || (found.is_frame && seed->format == LIFE_FORMAT_AUTO)) {
        seed->format = LIFE_FORMAT_BOARD;
    }
    if (seed_ok(seed)) {
        board_skip_number_below(&found);
        picture_find_dialect(seed, &found.rows, found.last_row);
        line_cursor first = found.rows.lines;
        if (next_filled_line(&first) && is_made_of(first.line, "#")) {
            skip_banner(&found, first);
        }
        keep_blank_margins(&found, lines);
        board_read_heading(&found);
        read_picture(seed, &found.rows, fold_for(&found));
        add_top_margin(&found);
        seed->is_whole_field = seed->is_whole_field || found.is_frame;
        note_text(&found);
    }
    if (found.is_frame) {
        note_frame_population(seed, found.population, seed->cells.population);
    }
    if (seed_ok(seed) && found.size_line != 0) {
        seed->format = LIFE_FORMAT_BOARD;
        board_set_field(&found);
    }
}
