#include "rules/files/neighbourhoods.h"

#include <stdio.h>

enum { NW, N, NE, W, E = MIDDLE_PLACE + 1, SW, S, SE };

static const table_neighbourhood KNOWN[] = {
    {.name = "vonNeumann",
     .neighbours = 4,
     .places = {N, E, S, W},
     .tree_neighbours = 4,
     .symmetries = {{"none", 1, false, false},
                    {"rotate4", 4, false, false},
                    {"rotate4reflect", 4, true, false},
                    {"reflect_horizontal", 1, true, false},
                    {"permute", 1, false, true}}},
    {.name = "Moore",
     .neighbours = 8,
     .places = {N, NE, E, SE, S, SW, W, NW},
     .tree_neighbours = 8,
     .symmetries = {{"none", 1, false, false},
                    {"rotate4", 4, false, false},
                    {"rotate8", 8, false, false},
                    {"rotate4reflect", 4, true, false},
                    {"rotate8reflect", 8, true, false},
                    {"reflect_horizontal", 1, true, false},
                    {"permute", 1, false, true}}},
    {.name = "hexagonal",
     .neighbours = 6,
     .places = {N, E, SE, S, W, NW},
     .tree_neighbours = 8,
     .symmetries = {{"none", 1, false, false},
                    {"rotate2", 2, false, false},
                    {"rotate3", 3, false, false},
                    {"rotate6", 6, false, false},
                    {"rotate6reflect", 6, true, false},
                    {"permute", 1, false, true}}},
    {.name = "oneDimensional",
     .neighbours = 2,
     .places = {W, E},
     .tree_neighbours = 4,
     // In a ring of two, a half turn is what swaps east with west.
     .symmetries = {{"none", 1, false, false}, {"reflect", 2, false, false}, {"permute", 1, false, true}}},
};

const table_neighbourhood *read_neighbourhood(section *reader) {
    const table_neighbourhood *found = NULL;
    for (size_t n = 0; n < sizeof KNOWN / sizeof *KNOWN; n++) {
        found = spells(reader->rest, KNOWN[n].name) ? &KNOWN[n] : found;
    }
    if (found == NULL) {
        section_fail(reader, LIFE_BAD_RULE,
                     "the neighborhood must be vonNeumann, Moore, hexagonal or oneDimensional, not '%.*s'",
                     quoted_length(reader->rest), reader->rest.start);
    }
    return found;
}

const table_symmetry *read_symmetry(section *reader, const table_neighbourhood *neighbourhood) {
    const table_symmetry *found = NULL;
    char names[LIFE_MESSAGE_SIZE] = "";
    size_t length = 0;
    for (int n = 0; n < MOST_SYMMETRIES && neighbourhood->symmetries[n].name != NULL; n++) {
        const table_symmetry *symmetry = &neighbourhood->symmetries[n];
        found = spells(reader->rest, symmetry->name) ? symmetry : found;
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", n > 0 ? ", " : "",
                                   symmetry->name);
    }
    if (found == NULL) {
        section_fail(reader, LIFE_BAD_RULE, "'%.*s' is not among the symmetries of %s: %s",
                     quoted_length(reader->rest), reader->rest.start, neighbourhood->name, names);
    }
    return found;
}

int position_in_ring(const table_neighbourhood *neighbourhood, int place) {
    int position = neighbourhood->neighbours - 1;
    while (position >= 0 && neighbourhood->places[position] != place) {
        position--;
    }
    return position;
}

unsigned places_in_ring(const table_neighbourhood *neighbourhood) {
    unsigned places = 0;
    for (int position = 0; position < neighbourhood->neighbours; position++) {
        places |= value_of_place(neighbourhood->places[position]);
    }
    return places;
}

int neighbour_in_image(const table_symmetry *symmetry, int neighbours, int image, int position) {
    int shift = image % symmetry->turns * (neighbours / symmetry->turns);
    return (shift + (image < symmetry->turns ? position : neighbours - position)) % neighbours;
}
