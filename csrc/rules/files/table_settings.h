// The settings that open a @TABLE: its states, its neighbourhood and its symmetries.
#ifndef CSRC_RULES_FILES_TABLE_SETTINGS_H_
#define CSRC_RULES_FILES_TABLE_SETTINGS_H_

#include "rules/files/section.h"

enum { MOST_IMAGES = 2 * MOST_NEIGHBOURS };

// Start it zeroed.
typedef struct {
    int states;
    const struct table_neighbourhood *neighbourhood;
    const struct table_symmetry *symmetry;
    // The rest is set when the settings end. An image is a transition that the symmetry has turned or
    // mirrored.
    unsigned places;  // those of the neighbours, as a set
    bool permutes;
    int images;
    // For each image, which entry of a line gives each neighbour, in the order in which a tree looks at them.
    int image_entries[MOST_IMAGES][MOST_NEIGHBOURS];
} table_settings;

bool table_settings_read(section *reader, table_settings *table);  // whether the line is a setting
void table_settings_end(section *reader, table_settings *table);   // a missing one is a mistake

#endif  // CSRC_RULES_FILES_TABLE_SETTINGS_H_
