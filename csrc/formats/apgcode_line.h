// Finds an apgcode and its rule on a line: xq4_153, xq4_153/b3s23, or the address of its page on Catagolue.
#ifndef CSRC_FORMATS_APGCODE_LINE_H_
#define CSRC_FORMATS_APGCODE_LINE_H_

#include "base/text.h"

typedef struct {
    span code;  // empty if the line has none
    span rule;  // likewise
} apgcode_line;

apgcode_line apgcode_on(span line);
// Takes a prefix such as `xs4_`, and gives its number.
bool take_apgcode_kind(span *code, int64_t *number);
bool names_no_cells(span code);        // such as ov_p46
bool starts_as_apgcode(span line);     // though what follows may be wrong
bool is_apgcode_line(span line);       // a well-formed code alone, or an address even among words
bool are_apgcodes(line_cursor lines);  // one or more, with nothing else but comments and words

#endif  // CSRC_FORMATS_APGCODE_LINE_H_
