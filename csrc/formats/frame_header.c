#include "formats/frame_header.h"

#include <inttypes.h>
#include <string.h>

#include "base/integer.h"
#include "base/report.h"
#include "formats/seed_rule.h"

bool is_frame_header(span line) {
    life_int number;
    return take_prefix(&line, "Generation ") && take_big_integer(&line, &number) &&
           starts_with(line, ", population ");
}

life_int read_frame_header(parsed_seed *seed, const line_cursor *lines) {
    span text = span_trim(lines->line);
    take_prefix(&text, "Generation ");
    span rest = {text.start + strcspn(text.start, ","), text.end};  // the header has a comma
    life_int population = {{0}};
    text.end = rest.start;
    take_prefix(&rest, ", population ");
    take_big_integer(&rest, &population);
    seed_read_generation(seed, &text, lines->number);
    return population;
}

void refuse_second_frame(parsed_seed *seed, int64_t line) {
    seed_refuse(seed, line, "a second frame starts here, and a seed is one: --last prints only one");
}

void note_frame_population(const parsed_seed *seed, life_int stated, int64_t counted) {
    if (seed_ok(seed) && int_compare(stated, life_int_of(counted)) != 0) {
        report_note(seed->report, 0,
                    "the frame's rows hold %" PRId64
                    " live cells, unlike its first line: it may have been cut short",
                    counted);
    }
}
