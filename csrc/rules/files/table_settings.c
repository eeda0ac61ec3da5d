#include "rules/files/table_settings.h"

enum { NW, N, NE, W, E = MIDDLE_PLACE + 1, SW, S, SE };
enum { LINE = 1, SQUARE = 2, HEXAGON = 4, OCTAGON = 8 };  // the rings that the neighbours can stand in

typedef struct table_neighbourhood {
    const char *name;
    int ring;
    int neighbours;
    int places[MOST_NEIGHBOURS];  // in the order of a transition's entries
} table_neighbourhood;

static const table_neighbourhood NEIGHBOURHOOD_KINDS[] = {
    {"vonNeumann", SQUARE, 4, {N, E, S, W}},
    {"Moore", OCTAGON, 8, {N, NE, E, SE, S, SW, W, NW}},
    {"hexagonal", HEXAGON, 6, {N, E, SE, S, W, NW}},
    {"oneDimensional", LINE, 2, {W, E}},
};

typedef struct table_symmetry {
    const char *name;
    int rings;      // those that it goes with
    int turns;      // a transition also holds after each of so many evenly spaced turns of the ring
    bool reflects;  // and after swapping east with west
} table_symmetry;

static const table_symmetry SYMMETRIES[] = {
    {"none", LINE | SQUARE | HEXAGON | OCTAGON, 1, false},
    {"rotate2", HEXAGON, 2, false},
    {"rotate3", HEXAGON, 3, false},
    {"rotate4", SQUARE | OCTAGON, 4, false},
    {"rotate6", HEXAGON, 6, false},
    {"rotate8", OCTAGON, 8, false},
    {"rotate4reflect", SQUARE | OCTAGON, 4, true},
    {"rotate6reflect", HEXAGON, 6, true},
    {"rotate8reflect", OCTAGON, 8, true},
    {"reflect_horizontal", SQUARE | OCTAGON, 1, true},
    {"reflect", LINE, 2, false},  // in a ring of two, a half turn is what swaps east with west
    {"permute", LINE | SQUARE | HEXAGON | OCTAGON, 1, false},  // any order at all: see transitions.h
};

static const table_neighbourhood *read_neighbourhood(section *reader) {
    const table_neighbourhood *found = NULL;
    for (size_t n = 0; n < sizeof NEIGHBOURHOOD_KINDS / sizeof *NEIGHBOURHOOD_KINDS; n++) {
        found = spells(reader->rest, NEIGHBOURHOOD_KINDS[n].name) ? &NEIGHBOURHOOD_KINDS[n] : found;
    }
    if (found == NULL) {
        section_fail(reader, LIFE_BAD_RULE,
                     "the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional, not '%.*s'",
                     quoted_length(reader->rest), reader->rest.start);
    }
    return found;
}

static const table_symmetry *read_symmetry(section *reader, const table_neighbourhood *neighbourhood) {
    const table_symmetry *found = NULL;
    char names[LIFE_MESSAGE_SIZE] = "";
    char *end = names;
    for (size_t n = 0; n < sizeof SYMMETRIES / sizeof *SYMMETRIES; n++) {
        if ((SYMMETRIES[n].rings & neighbourhood->ring) != 0) {
            found = spells(reader->rest, SYMMETRIES[n].name) ? &SYMMETRIES[n] : found;
            end = copy_text(copy_text(end, end > names ? ", " : ""), SYMMETRIES[n].name);
        }
    }
    if (found == NULL) {
        section_fail(reader, LIFE_BAD_RULE, "'%.*s' is not among the symmetries of %s: %s",
                     quoted_length(reader->rest), reader->rest.start, neighbourhood->name, names);
    }
    return found;
}

enum { STATES, NEIGHBOURHOOD, SYMMETRY, NO_SETTING };

static int take_setting(section *reader) {
    return section_take_setting(reader, "n_states") ? STATES
           : section_take_setting(reader, "neighborhood") || section_take_setting(reader, "neighbourhood")
               ? NEIGHBOURHOOD
           : section_take_setting(reader, "symmetries") ? SYMMETRY
                                                        : NO_SETTING;
}

bool is_table_setting(section reader) { return take_setting(&reader) != NO_SETTING; }

// As in Golly, a setting may be given again, and the last holds for the whole table.
static void read_setting(section *reader, int setting, bool is_late, table_settings *table) {
    const table_settings before = *table;
    bool changes = false;
    if (setting == STATES) {
        table->states = section_leading_number(reader, reader->rest, "n_states", 2, LIFE_MAX_STATES);
        changes = before.states != 0 && before.states != table->states;
    } else if (setting == NEIGHBOURHOOD) {
        table->neighbourhood = read_neighbourhood(reader);
        changes = before.neighbourhood != NULL && before.neighbourhood != table->neighbourhood;
    } else if (table->neighbourhood == NULL) {
        section_fail(reader, LIFE_BAD_RULE, "the neighborhood must come before the symmetries");
    } else {
        table->symmetry = read_symmetry(reader, table->neighbourhood);
        changes = before.symmetry != NULL && before.symmetry != table->symmetry;
    }
    if (changes && setting == NEIGHBOURHOOD && is_late) {
        section_fail(reader, LIFE_BAD_RULE, "this changes the neighborhood, but a table can have only one");
    } else if (changes) {
        section_note(reader,
                     "this changes an earlier setting: as in Golly, the last holds for the whole table");
    }
}

// `order` counts the neighbours that a tree looks at before the one at `position` in the ring.
static void find_images_of(table_settings *table, int position, int order) {
    int turns = table->symmetry->turns;
    int neighbours = table->neighbourhood->neighbours;
    for (int image = 0; image < table->images; image++) {
        int mirrored = image < turns ? position : neighbours - position;
        table->image_entries[image][order] =
            1 + (mirrored + image % turns * (neighbours / turns)) % neighbours;
    }
}

static void find_images(table_settings *table) {
    table->images = table->symmetry->turns << table->symmetry->reflects;
    for (int depth = 0; depth < MOST_NEIGHBOURS; depth++) {
        for (int position = 0; position < table->neighbourhood->neighbours; position++) {
            if (table->neighbourhood->places[position] == TREE_PLACES[depth]) {
                find_images_of(table, position, count_places(table->places));
                table->places |= value_of_place(TREE_PLACES[depth]);
            }
        }
    }
}

static void check_settings(section *reader, const table_settings *table) {
    if (table->states == 0 || table->symmetry == NULL || table->neighbourhood == NULL) {
        const char *later = table->neighbourhood == NULL ? "neighborhood" : "symmetries";
        section_fail(reader, LIFE_BAD_RULE,
                     "a table must begin with n_states, neighborhood and symmetries, but %s is missing",
                     table->states == 0 ? "n_states" : later);
    } else if ((table->symmetry->rings & table->neighbourhood->ring) == 0) {
        section_fail(reader, LIFE_BAD_RULE, "%s is not among the symmetries of %s", table->symmetry->name,
                     table->neighbourhood->name);
    }
}

table_settings table_settings_of(section *reader) {
    table_settings table = {0};
    const line_cursor start = reader->lines;
    bool is_late = false;
    while (section_next_line(reader)) {
        int setting = take_setting(reader);
        if (setting != NO_SETTING) {
            read_setting(reader, setting, is_late, &table);
        } else {
            check_settings(reader, &table);
            is_late = true;
        }
    }
    reader->lines = start;
    check_settings(reader, &table);
    if (reader->status == LIFE_OK) {
        table.permutes = strcmp(table.symmetry->name, "permute") == 0;
        find_images(&table);
    }
    return table;
}
