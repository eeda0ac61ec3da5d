// Settings are comments such as `Rule: B36/S23:P20,10`, in which a format holds what it has no field for, and
// which other programs pass over. The first with each key is obeyed, and is not kept as a comment.
//
//     Rule: B36/S23:T0,0   with its grid. A board needs `:T0,0` for the plane.
//     Rule: E30            beside a header that has the same rule as a MAP, which is all that Golly reads
//     Grid: :T4,4          the suffix is exact, though Golly would widen it for the rule's range
//     Position: -3,12      of a picture's corner, along an open side
//     Generation: 300
//     Background: alive    or `dead`, if it blinks under B0; on a field `as in Golly`: see background.c
//     Rule file: 3fa9c1d2  a frame's checksum of the file that it names
//     @RULE Name           the rule's file, which runs to the last comment
#ifndef CSRC_FORMATS_SETTINGS_H_
#define CSRC_FORMATS_SETTINGS_H_

#include "formats/seed.h"

static const char AS_IN_GOLLY[] = "as in Golly";

typedef struct {
    span line;  // empty if there is none
    span value;
} setting;

setting find_setting(span comments, const char *key);
setting seed_setting(const parsed_seed *seed, const char *key);  // among its comments so far
// Takes it out of the comments if it is obeyed, and gives that.
bool seed_drop_setting(parsed_seed *seed, setting found, bool is_obeyed);
span seed_commented_rule_file(const parsed_seed *seed, span name);  // may be empty

enum { CHECKSUM_SIZE = sizeof "3fa9c1d2" };

void rule_file_checksum(const rule_definition *rule, char text[CHECKSUM_SIZE]);

#endif  // CSRC_FORMATS_SETTINGS_H_
