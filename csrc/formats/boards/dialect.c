#include "formats/boards/dialect.h"

#include "base/report.h"
#include "formats/boards/lines.h"
#include "formats/boards/nested.h"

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

bool take_label(span *row) {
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

// pandas numbers its columns and rows. Above bits, fewer than three numbers would be a row or a size.
static void skip_labels(parsed_seed *seed, picture *rows, span sample) {
    line_cursor first = rows->lines;
    next_filled_line(&first);
    fields labels = fields_of(first.line);
    bool is_logical = has_words(sample);
    int64_t cells = labels.counts_up ? fields_of(sample).count : 0;
    bool is_heading = labels.counts_up && !span_is_blank(first.rest) &&
                      (is_logical ? labels.count > 0 : labels.count > 2 && cells >= labels.count);
    if (is_heading) {
        seed_note_skipped(seed, &first, "the numbers of the columns");
        rows->lines = first;
        rows->is_table = true;
    }
    rows->labelled = is_logical ? take_label(&sample) : is_heading && cells > labels.count;
    if (rows->labelled) {
        report_note(seed->report, rows->lines.number + 1, "skipped the number that starts each row");
    }
}

void picture_find_dialect(parsed_seed *seed, picture *rows, span sample) {
    span inside = seed->nested.inside;
    bool is_nested = seed->nested.line != 0 && take_nested_row(&inside, &sample);
    take_blanks(&sample);
    rows->is_table = is_nested || has_words(sample);
    bool has_bits = rows->is_table || span_has(sample, '0') || span_has(sample, '1');
    rows->wrapped = span_has(sample, '"') || (has_bits && is_wrapper(first_byte(sample)));
    if (!is_nested && seed->request->alive == NULL) {
        skip_labels(seed, rows, sample);
    }
    if (rows->labelled) {
        take_label(&sample);
    }
    rows->decimals = is_decimal_row(sample, rows->is_table);
}
