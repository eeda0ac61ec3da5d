// Takes a seed out of the post that it was copied from: a forum's tags, Markdown's backticks, a reply's `>`.
#ifndef CSRC_FORMATS_MARKUP_H_
#define CSRC_FORMATS_MARKUP_H_

#include "formats/seed.h"

// Gives the text itself if it has no markup, and otherwise a copy in `room`, with the same lines.
span seed_without_markup(parsed_seed *seed, span text, list *room);
// One line of a seed that is no board.
span without_markup(span line);

#endif  // CSRC_FORMATS_MARKUP_H_
