#include "rules/families/hensel.h"

enum { MOST_DRAWN = 4, PICTURE_PITCH = 5 };

// Above four neighbours, a letter stands for the shape that the dead ones make.
static const struct {
    const char *letters;
    const char *rows[3];
} SHAPES[MOST_DRAWN + 1] = {
    {.letters = ""},
    {"ce",
     {             // c    e
      "#..  .#.",  //
      "...  ...",  //
      "...  ..."}},
    {"aceikn",
     {                                 // a    c    e    i    k    n
      "##.  #.#  .#.  .#.  #..  #..",  //
      "...  ...  #..  ...  ..#  ...",  //
      "...  ...  ...  .#.  ...  ..#"}},
    {"aceijknqry",
     {                                                     // a    c    e    i    j    k    n    q    r    y
      "##.  #.#  .#.  ###  ##.  #..  ##.  ##.  ##.  #.#",  //
      "#..  ...  #.#  ...  ..#  ..#  ...  ...  ...  ...",  //
      "...  #..  ...  ...  ...  .#.  #..  ..#  .#.  .#."}},
    {"aceijknqrtwyz",
     {// a    c    e    i    j    k    n    q    r    t    w    y    z
      "###  #.#  .#.  ##.  ##.  ##.  ###  ##.  ##.  ###  ##.  ##.  ##.",  //
      "#..  ...  #.#  ...  ..#  ..#  ...  #..  #.#  ...  ..#  ...  ...",  //
      "...  #.#  .#.  ##.  .#.  #..  #..  ..#  ...  .#.  ..#  #.#  .##"}},
};

static int drawn_count(int count) { return count <= MOST_DRAWN ? count : MOST_NEIGHBOURS - count; }

const char *hensel_letters(int count) { return SHAPES[drawn_count(count)].letters; }

unsigned hensel_shape(int count, int index) {
    unsigned drawn = 0;
    for (int place = 0; place < PLACES; place++) {
        char cell = SHAPES[drawn_count(count)].rows[place / 3][index * PICTURE_PITCH + place % 3];
        drawn |= cell == '#' ? value_of_place(place) : 0;
    }
    return count <= MOST_DRAWN ? drawn : drawn ^ MOORE_NEIGHBOURS;
}
