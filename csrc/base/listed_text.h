// Text that was gathered in a list of bytes.
#ifndef CSRC_BASE_LISTED_TEXT_H_
#define CSRC_BASE_LISTED_TEXT_H_

#include "base/list.h"
#include "base/text.h"

static inline span span_of_list(const list *bytes) {
    const char *start = bytes->count > 0 ? bytes->items : "";
    span whole = {start, start + bytes->count};
    return whole;
}

#endif  // CSRC_BASE_LISTED_TEXT_H_
