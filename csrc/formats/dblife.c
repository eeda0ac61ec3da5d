// David Bell's dbLife: rows of `.` and `O`, in which a number repeats the next symbol, as in `243..OOO`.
// Comments start with `!`, and a line of cursor moves such as `21k154h@!` may place the top-left corner.
#include "formats/formats.h"

// The keys are those of vi: h is left, j down, k up and l right.
static bool is_cursor_line(span line, piece *corner) {
    piece moved = {0};
    int64_t count = 1;
    for (take_count(&line, &count); is_one_of(first_byte(line), "hjkl"); take_count(&line, &count)) {
        char key = *line.start++;
        moved.x = min_i64(max_i64(moved.x + count * ((key == 'l') - (key == 'h')), -MAX_LISTED_SIDE),
                          MAX_LISTED_SIDE);
        moved.y = min_i64(max_i64(moved.y + count * ((key == 'j') - (key == 'k')), -MAX_LISTED_SIDE),
                          MAX_LISTED_SIDE);
        count = 1;
    }
    bool found = take_prefix(&line, "@!") && span_is_empty(line);
    *corner = found ? moved : *corner;
    return found;
}

// Takes a count, if there is one, and its symbol. No count starts with 0.
static bool take_run(span *row, int64_t *count, bool *alive) {
    span ahead = *row;
    *count = 1;
    bool is_sound = first_byte(ahead) != '0';
    take_count(&ahead, count);
    uint32_t symbol = first_byte(ahead);
    *alive = (symbol == 'O') | (symbol == '*');
    bool found = is_sound && (*alive || symbol == '.');
    row->start = found ? ahead.start + 1 : row->start;
    return found;
}

// A quick test for a digit or `@`, which a plain picture lacks. In ASCII they lie between `.` and `O`.
static bool may_be_dblife(line_cursor lines) {
    uint8_t found = 0;
    while (found == 0 && next_filled_line(&lines)) {
        span row = first_byte(lines.line) != '!' ? lines.line : span_of("");
        for (const char *at = row.start; at < row.end; at++) {
            found |= (*at >= '1') & (*at <= '@');
        }
    }
    return found != 0;
}

// Without a count above 1 or a cursor line it is a picture. Nor are 2, 3, 4 at the starts of rows counts:
// they number them.
bool is_dblife(line_cursor lines) {
    bool valid = may_be_dblife(lines);
    bool has_cursor = false;
    bool has_count = false;
    bool has_life = false;
    bool is_labelled = true;
    int64_t label = 0;
    int64_t rows = 0;
    while (valid && next_filled_line(&lines)) {
        span row = lines.line;
        bool is_cursor = is_cursor_line(row, &(piece){0});
        has_cursor = has_cursor || is_cursor;
        if (first_byte(row) != '!' && !is_cursor) {
            int64_t count = 0;
            bool alive = false;
            is_labelled = is_labelled && take_count(&(span){row.start, row.end}, &count) &&
                          (rows == 0 || count == label + 1);
            label = count;
            rows++;
            while (take_run(&row, &count, &alive)) {
                has_count = has_count || count > 1;
                has_life = has_life || alive;
            }
            valid = span_is_empty(row);
        }
    }
    return valid && has_life && (has_cursor || (has_count && !(is_labelled && rows > 2)));
}

static void read_row(parsed_seed *seed, const line_cursor *lines, int64_t y) {
    span row = span_trim(lines->line);
    int64_t x = 0;
    for (bool found = true; found && seed_ok(seed);) {
        int64_t count = 0;
        bool alive = false;
        x += seed_take_short_runs(seed, &row, ".O", x, y, lines->number);
        found = take_run(&row, &count, &alive);
        if (x + (found ? count : 0) > MAX_LISTED_SIDE) {
            seed_refuse_extent(seed, lines->number);
        } else if (found && alive) {
            seed_add_run(seed, x, y, count, lines->number);
        }
        x += count;
    }
    if (!span_is_empty(row)) {
        seed_refuse_line(seed, lines, "a row of dbLife, which has counts, . and O");
    }
}

void read_dblife(parsed_seed *seed, line_cursor lines) {
    piece corner = {0};
    int64_t y = 0;
    while (seed_ok(seed) && next_line(&lines)) {
        span text = span_trim(lines.line);
        if (take_byte(&text, '!')) {
            seed_read_comment(seed, text);
        } else if (y == 0 && is_cursor_line(text, &corner)) {
            seed_locate(seed, life_int_of(corner.x), life_int_of(corner.y), &corner, lines.number);
        } else if (y > 0 || !span_is_empty(text)) {
            read_row(seed, &lines, y++);
        }
    }
}
