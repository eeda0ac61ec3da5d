#include "formats/detect.h"

#include <string.h>

#include "formats/apgcode_line.h"
#include "formats/boards/lines.h"
#include "formats/frame.h"
#include "formats/readers.h"
#include "formats/rle_heading.h"

life_format announced_format(span line) {
    life_format format = LIFE_FORMAT_AUTO;
    if (starts_with(line, "[M2]")) {
        format = LIFE_FORMAT_MACROCELL;
    } else if (starts_with(line, "#MCell")) {
        format = LIFE_FORMAT_MCELL;
    } else if (is_rle_header(line)) {
        format = LIFE_FORMAT_RLE;
    } else if (take_prefix(&line, "#Life")) {
        take_blanks(&line);
        format =
            starts_with(line, "1.0") ? LIFE_FORMAT_LIFE105 : format;  // whose reader takes older lists too
        format = starts_with(line, "1.06") ? LIFE_FORMAT_LIFE106 : format;
    }
    return format;
}

// Looks for a line that announces the format. Text above it, such as a title, is skipped.
static life_format find_announcement(parsed_seed *seed, line_cursor ahead) {
    life_format format = LIFE_FORMAT_AUTO;
    line_cursor first_text = {0};
    int64_t last_text = 0;
    while (format == LIFE_FORMAT_AUTO && next_filled_line(&ahead)) {
        format = announced_format(ahead.line);
        if (format == LIFE_FORMAT_AUTO && !has_comment_mark(ahead.line)) {
            first_text = first_text.number == 0 ? ahead : first_text;
            last_text = ahead.number;
        }
    }
    bool wanted = seed->request->format == LIFE_FORMAT_AUTO || seed->request->format == format;
    if (format != LIFE_FORMAT_AUTO && wanted && first_text.number != 0) {
        seed_note_skipped(seed, &first_text, "the text above the header");
        seed->last_title_line = last_text;
    }
    return format;
}

// An RLE header outranks a `#Life 1.05` or `#MCell` above it.
static bool is_header_next(line_cursor lines) {
    bool is_comment = true;
    while (is_comment && next_filled_line(&lines)) {
        is_comment = has_comment_mark(lines.line);
    }
    return is_rle_header(lines.line);
}

static bool is_block_position(span line) {
    int64_t x = 0;
    return take_prefix(&line, "#P") &&
           (span_is_empty(line) || (take_blanks(&line) && take_integer(&line, &x)));
}

// Such as `# Life 1.06`, since numpy.savetxt puts `# ` before its header.
static bool is_commented_life106(span line) {
    while (is_one_of(first_byte(line), "# ")) {
        line.start++;
    }
    return spells(line, "Life 1.06");
}

static bool is_pair(span line) {
    int64_t number = 0;
    return take_integer(&line, &number) && take_blanks(&line) && take_integer(&line, &number) &&
           span_is_empty(line);
}

// With --alive too, which would otherwise make dead cells of the counts.
static bool is_taken_for_dblife(const parsed_seed *seed, line_cursor lines) {
    const char *alive = seed->request->alive;
    return (alive == NULL || strpbrk(alive, ".0123456789") == NULL) && is_dblife(lines);
}

// The format of a seed that does not announce one.
static life_format infer_format(parsed_seed *seed, line_cursor lines) {
    line_cursor first = lines;
    bool has_block = false;
    bool is_life106 = false;
    bool is_xlife = false;
    while (next_filled_line(&first) && has_comment_mark(first.line)) {
        has_block = has_block || is_block_position(first.line);
        is_xlife = is_xlife || opens_xlife_list(first.line);
        is_life106 = is_life106 || is_commented_life106(first.line);
    }
    life_format format = LIFE_FORMAT_AUTO;
    if (is_rle_body(lines)) {
        format = LIFE_FORMAT_RLE;
    } else if (starts_as_apgcode(first.line) || are_apgcodes(lines)) {
        format = LIFE_FORMAT_APGCODE;
    } else if (has_block || (is_xlife && is_pair(first.line))) {
        format = LIFE_FORMAT_LIFE105;
    } else if (is_life106 && is_one_of(first_byte(first.line), "-0123456789")) {
        format = LIFE_FORMAT_LIFE106;
    } else if (!span_has(first.line, '$') && is_rle_body(first)) {
        seed_note_skipped(seed, &first, "the title");
        seed->last_title_line = first.number;
        format = LIFE_FORMAT_RLE;
    }
    return format;
}

static bool is_named_cells(const char *file_name) {
    const char *ending = file_name != NULL ? strrchr(file_name, '.') : NULL;
    return ending != NULL && spells(span_of(ending), ".cells");
}

life_format seed_detect(parsed_seed *seed, line_cursor lines) {
    life_format announced = find_announcement(seed, lines);
    bool is_mere_comment = announced == LIFE_FORMAT_LIFE105 || announced == LIFE_FORMAT_MCELL;
    announced = is_mere_comment && is_header_next(lines) ? LIFE_FORMAT_RLE : announced;
    life_format format = seed->request->format != LIFE_FORMAT_AUTO ? seed->request->format : announced;
    bool may_be_frame =
        format == LIFE_FORMAT_AUTO || format == LIFE_FORMAT_BOARD || format == LIFE_FORMAT_CELLS;
    if (may_be_frame && is_state_frame(lines)) {
        format = LIFE_FORMAT_FRAME;
    } else if (format == LIFE_FORMAT_AUTO && is_taken_for_dblife(seed, lines)) {
        format = LIFE_FORMAT_DBLIFE;
    } else if (format == LIFE_FORMAT_AUTO && seed->request->alive == NULL) {
        format = infer_format(seed, lines);
    }
    bool may_be_list = format == LIFE_FORMAT_AUTO || format == LIFE_FORMAT_BOARD;
    bool is_list = format == LIFE_FORMAT_ROWCOL || format == LIFE_FORMAT_XY;
    if (seed_ok(seed) && (may_be_list || is_list || format == LIFE_FORMAT_CELLS)) {
        find_nested_list(seed, lines);
    }
    if (seed_ok(seed) && may_be_list && seed->request->alive == NULL && is_pair_list(seed, lines)) {
        format = LIFE_FORMAT_ROWCOL;
    }
    return format == LIFE_FORMAT_AUTO && is_named_cells(seed->request->file_name) ? LIFE_FORMAT_CELLS
                                                                                  : format;
}
