// Chooses one pattern from a text that holds several, such as a forum's post.
#ifndef CSRC_FORMATS_CHOICE_H_
#define CSRC_FORMATS_CHOICE_H_

#include "formats/seed.h"

typedef struct {
    span text;          // the chosen pattern, on the lines that it had, and any @RULE below
    line_cursor prose;  // the pattern with the words that lead up to it, which may name its rule
    span sequel;        // what follows a pattern that was not picked by number
} choice;

// Gives the text itself if it holds one pattern, and otherwise a copy in `room`.
choice seed_choose(parsed_seed *seed, span text, list *room);
// Refuses a pick beyond the patterns that there are.
void seed_check_pick(parsed_seed *seed, size_t count);
// As comments, like any text after an RLE's `!`.
void seed_keep_sequel(parsed_seed *seed, span sequel);

#endif  // CSRC_FORMATS_CHOICE_H_
