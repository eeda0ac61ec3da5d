// The settings that open a @TABLE: its states, its neighbourhood and its symmetries.
#ifndef CSRC_RULES_FILES_TABLE_SETTINGS_H_
#define CSRC_RULES_FILES_TABLE_SETTINGS_H_

#include "rules/files/section.h"

enum { MOST_IMAGES = 2 * MOST_NEIGHBOURS };

typedef struct {
    int states;
    const struct table_neighbourhood *neighbourhood;
    const struct table_symmetry *symmetry;
    // The rest follows from those. An image is a transition that the symmetry has turned or mirrored.
    unsigned places;  // those of the neighbours, as a set
    bool permutes;
    int images;
    // For each image, which entry of a line gives each neighbour, in the order in which a tree looks at them.
    int image_entries[MOST_IMAGES][MOST_NEIGHBOURS];
} table_settings;

// From the whole section, after which the reader is where it was. A missing one is a mistake.
table_settings table_settings_of(section *reader);
bool is_table_setting(section reader);  // whether its line is one

#endif  // CSRC_RULES_FILES_TABLE_SETTINGS_H_
