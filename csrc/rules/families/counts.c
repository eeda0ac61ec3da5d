#include "rules/families/counts.h"

#include "game_of_life.c"

// ---- Hensel's letters ----

enum { MOST_DRAWN = 4, PICTURE_PITCH = 5 };

// Each count's shapes are drawn side by side. Above four neighbours, a letter stands for the shape that the
// dead ones make.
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

// In alphabetical order. The counts 0 and 8 have one shape each, and no letter.
static const char *hensel_letters(int count) { return SHAPES[drawn_count(count)].letters; }

// One neighbourhood of a dead cell that has the shape of hensel_letters(count)[index].
static unsigned hensel_shape(int count, int index) {
    unsigned drawn = 0;
    for (int place = 0; place < PLACES; place++) {
        char cell = SHAPES[drawn_count(count)].rows[place / 3][index * PICTURE_PITCH + place % 3];
        drawn |= cell == '#' ? value_of_place(place) : 0;
    }
    return count <= MOST_DRAWN ? drawn : drawn ^ MOORE_NEIGHBOURS;
}

static unsigned orient_on_squares(unsigned shape, int way) {
    return orient_neighbourhood(shape, (orientation)way);
}

// ---- Callahan's letters ----

enum { HEXAGON_SIDES = 6 };

static const char *hexagon_letters(int count) { return count >= 2 && count <= 4 ? "omp" : ""; }

// The neighbours in their order round the ring, from the north clockwise.
static const unsigned RING[HEXAGON_SIDES] = {0200, 0010, 0001, 0002, 0040, 0400};

static unsigned hexagon_shape(int count, int index) {
    static const char *const ROUND_THE_RING[3][3] = {
        {"##....", "#.#...", "#..#.."}, {"###...", "##.#..", "#.#.#."}, {"####..", "###.#.", "##.##."}};
    unsigned shape = 0;
    for (int n = 0; n < HEXAGON_SIDES; n++) {
        shape |= ROUND_THE_RING[count - 2][index][n] == '#' ? RING[n] : 0;
    }
    return shape;
}

// Six turns, and then their mirror images.
static unsigned orient_on_hexagons(unsigned shape, int way) {
    unsigned turned = 0;
    for (int n = 0; n < HEXAGON_SIDES; n++) {
        int place = way < HEXAGON_SIDES ? way + n : way - n;
        turned |= (shape & RING[n]) != 0 ? RING[place % HEXAGON_SIDES] : 0;
    }
    return turned;
}

// ---- The parts of a rule ----

typedef struct {
    const char *family;
    const char *(*letters)(int count);
    unsigned (*shape)(int count, int index);
    int orientations;
    unsigned (*orient)(unsigned shape, int way);
    int cost_of_minus;  // in letters: Golly writes a minus where that is shorter, and LifeViewer on a tie too
} lettering;

static const lettering HENSEL = {"Hensel", hensel_letters, hensel_shape, ORIENTATIONS, orient_on_squares, 1};
static const lettering CALLAHAN = {"isotropic hexagonal", hexagon_letters,    hexagon_shape,
                                   2 * HEXAGON_SIDES,     orient_on_hexagons, 0};

typedef struct {
    const char *suffix;
    const char *family;
    unsigned places;
    const lettering *shapes;  // NULL if its counts take no letters
} neighbourhood_kind;

static const neighbourhood_kind MOORE = {"", "B/S", MOORE_NEIGHBOURS, &HENSEL};
static const neighbourhood_kind HEXAGONAL = {"H", "hexagonal", HEXAGONAL_NEIGHBOURS, &CALLAHAN};
static const neighbourhood_kind TRIPOD = {"HT", "tripod", TRIPOD_NEIGHBOURS, NULL};
static const neighbourhood_kind VON_NEUMANN = {"V", "von Neumann", VON_NEUMANN_NEIGHBOURS, NULL};

static const char *letters_of(const neighbourhood_kind *kind, int count) {
    return kind->shapes != NULL ? kind->shapes->letters(count) : "";
}

// The births, or the survivals.
typedef struct {
    uint16_t whole;                        // bit n: the count n, in every shape
    uint16_t lettered;                     // bit n: the count n was written with letters
    uint16_t shapes[MOST_NEIGHBOURS + 1];  // of each count that is not whole, a bit for each letter
} rule_half;

typedef struct {
    const neighbourhood_kind *kind;
    rule_half halves[2];  // as they are written
} counts_text;

static unsigned all_shapes(const neighbourhood_kind *kind, int count) {
    return (1u << strlen(letters_of(kind, count))) - 1;
}

// ---- Reading ----

// Not every letter: the others may open the next half, or name a neighbourhood.
static bool is_shape_letter(uint32_t code) { return is_letter(code) && !is_one_of(code, "BbSsHhVv"); }

static unsigned take_shapes(rule_reader *reader, const neighbourhood_kind *kind, int count) {
    const char *letters = letters_of(kind, count);
    bool picks_others = take_byte(&reader->rest, '-');
    unsigned picked = 0;
    for (; is_shape_letter(first_byte(reader->rest)); reader->rest.start++) {
        const char *found = strchr(letters, *reader->rest.start | 0x20);
        if (kind->shapes == NULL) {
            reader_refuse(reader, "with a final %s, the counts take no letters", kind->suffix);
        } else if (found == NULL) {
            reader_refuse(reader, "there is no shape %d%c, since %d takes %s%s", count, *reader->rest.start,
                          count, letters[0] != '\0' ? "only the letters " : "no letters", letters);
        }
        picked |= found != NULL ? 1u << (found - letters) : 0;
    }
    if (picked == 0) {
        reader_refuse(reader, "the minus after %d needs letters, as in B2-a/S12", count);
    }
    return picks_others ? all_shapes(kind, count) & ~picked : picked;
}

static void take_count_with_shapes(rule_reader *reader, const neighbourhood_kind *kind, rule_half *half) {
    int count = *reader->rest.start++ - '0';
    uint16_t bit = (uint16_t)(1 << count);
    bool has_letters = first_byte(reader->rest) == '-' || is_shape_letter(first_byte(reader->rest));
    if (((half->lettered | (has_letters ? half->whole : 0)) & bit) != 0) {
        reader_refuse(reader, "the count %d stands twice: write it once, with all its letters", count);
    }
    unsigned shapes = has_letters ? take_shapes(reader, kind, count) : all_shapes(kind, count);
    bool is_whole = shapes == all_shapes(kind, count);
    half->whole |= is_whole ? bit : 0;
    half->lettered |= has_letters ? bit : 0;
    half->shapes[count] = is_whole ? 0 : (uint16_t)shapes;
}

static void take_half(rule_reader *reader, int which, void *context) {
    counts_text *text = context;
    while (first_byte(reader->rest) - '0' <= MOST_NEIGHBOURS) {
        take_count_with_shapes(reader, text->kind, &text->halves[which]);
    }
}

// Gives 'b', 's' or 0.
static int take_half_letter(span *text) {
    return is_one_of(first_byte(*text), "BbSs") ? *text->start++ | 0x20 : 0;
}

// Without a B or an S, survival comes first.
int take_both_halves(rule_reader *reader, void (*take_counts)(rule_reader *reader, int which, void *halves),
                     void *halves) {
    int first = take_half_letter(&reader->rest);
    take_counts(reader, 0, halves);
    take_blanks(&reader->rest);
    bool divided = take_byte(&reader->rest, '/') || take_byte(&reader->rest, '_');
    take_blanks(&reader->rest);
    int second = take_half_letter(&reader->rest);
    if (divided || second != 0) {
        take_counts(reader, 1, halves);
        take_blanks(&reader->rest);
    }
    if (first != 0 ? first == second : !divided) {
        reader_refuse(reader, "write births and survivals from 0 to 8, as in B3/S23");
    }
    return first == 'b' || second == 's' ? 0 : 1;
}

// The suffix comes last, but says which letters there are.
static const neighbourhood_kind *kind_named_in(span text) {
    take_until(&text, "HhVv");
    return starts_with(text, TRIPOD.suffix)        ? &TRIPOD
           : starts_with(text, HEXAGONAL.suffix)   ? &HEXAGONAL
           : starts_with(text, VON_NEUMANN.suffix) ? &VON_NEUMANN
                                                   : &MOORE;
}

static void take_suffix(rule_reader *reader, const counts_text *text) {
    int most = count_places(text->kind->places);
    take_prefix(&reader->rest, text->kind->suffix);
    if (!span_is_empty(reader->rest)) {
        reader_refuse(reader, "'%.*s' is left over: write births and survivals from 0 to 8, as in B3/S23",
                      quoted_length(reader->rest), reader->rest.start);
    } else if ((text->halves[0].whole | text->halves[1].whole) >> (most + 1) != 0) {
        reader_refuse(reader, "with a final %s, a cell has only %d neighbours", text->kind->suffix, most);
    }
}

// ---- Writing ----

static char *append_shapes(char *text, const neighbourhood_kind *kind, int count, unsigned shapes) {
    const char *letters = letters_of(kind, count);
    unsigned others = all_shapes(kind, count) & ~shapes;
    bool names_others = __builtin_popcount(others) + kind->shapes->cost_of_minus < __builtin_popcount(shapes);
    text = copy_text(text, names_others ? "-" : "");
    for (unsigned rest = names_others ? others : shapes; rest != 0; rest &= rest - 1) {
        *text++ = letters[__builtin_ctz(rest)];
    }
    return text;
}

static char *append_half(char *text, const neighbourhood_kind *kind, const char *opening,
                         const rule_half *half) {
    text = copy_text(text, opening);
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        if (half->whole >> count & 1 || half->shapes[count] != 0) {
            *text++ = (char)('0' + count);
        }
        text = half->shapes[count] != 0 ? append_shapes(text, kind, count, half->shapes[count]) : text;
    }
    return text;
}

static void spell(const neighbourhood_kind *kind, const rule_half *birth, const rule_half *survival,
                  char *text) {
    copy_text(append_half(append_half(text, kind, "B", birth), kind, "/S", survival), kind->suffix);
}

void spell_counts(life_counts counts, char text[RULE_TEXT_SIZE]) {
    spell(&MOORE, &(rule_half){.whole = counts.birth}, &(rule_half){.whole = counts.survival}, text);
}

// ---- The table ----

// Sets the entries of every neighbourhood that has the shape, whatever is in the places that do not count.
static void add_shape(rule_definition *rule, unsigned shape) {
    const unsigned ignored = MOORE_NEIGHBOURS & ~rule->neighbours;
    unsigned others = 0;
    do {
        rule->table.next[shape | others] = true;
        others = (others - ignored) & ignored;
    } while (others != 0);
}

// `cell` is THE_CELL for survivals, and 0 for births.
static void add_shapes(rule_definition *rule, const lettering *shapes, const rule_half *half, unsigned cell) {
    for (int count = 0; count <= MOST_NEIGHBOURS; count++) {
        for (unsigned rest = half->shapes[count]; rest != 0; rest &= rest - 1) {
            unsigned shape = shapes->shape(count, __builtin_ctz(rest));
            for (int way = 0; way < shapes->orientations; way++) {
                add_shape(rule, shapes->orient(shape, way) | cell);
            }
            rule->family = shapes->family;
        }
    }
}

static void define(const neighbourhood_kind *kind, const rule_half *birth, const rule_half *survival,
                   rule_definition *out) {
    *out = rule_of_family(kind->family, kind->places);
    out->table = table_of_counts((life_counts){birth->whole, survival->whole}, kind->places);
    add_shapes(out, kind->shapes, birth, 0);
    add_shapes(out, kind->shapes, survival, THE_CELL);
    spell(kind, birth, survival, out->text);
}

// It is the family of last resort, so it takes all but what could be a name.
static bool is_counts(span text) {
    return !is_letter(first_byte(text)) || span_has(text, '/') || starts_with_numbered(text, "B") ||
           starts_with_numbered(text, "S");
}

static void read_counts(rule_reader *reader, rule_definition *out) {
    counts_text text = {.kind = kind_named_in(reader->rest)};
    int births = take_both_halves(reader, take_half, &text);
    take_suffix(reader, &text);
    if (reader_ok(reader)) {
        define(text.kind, &text.halves[births], &text.halves[1 - births], out);
    }
}

const rule_family counts_family = {FORM_TABLE, is_counts, read_counts};

void define_counts(life_counts counts, rule_definition *out) {
    define(&MOORE, &(rule_half){.whole = counts.birth}, &(rule_half){.whole = counts.survival}, out);
}

void define_life(rule_definition *out) { define_counts(CONWAY, out); }

// ---- From a table back to its text ----

// The first so many of these places.
static unsigned first_places(unsigned places, int count) {
    unsigned taken = places;
    while (count_places(taken) > count) {
        taken &= taken - 1;
    }
    return taken;
}

// What the half would be if the table were of this kind.
static rule_half half_of_table(const rule_table *table, const neighbourhood_kind *kind, unsigned cell) {
    rule_half half = {0};
    for (int count = 0; count <= count_places(kind->places); count++) {
        unsigned shapes = 0;
        for (int n = 0; letters_of(kind, count)[n] != '\0'; n++) {
            shapes |= (unsigned)table->next[kind->shapes->shape(count, n) | cell] << n;
        }
        if (shapes != 0 && shapes != all_shapes(kind, count)) {
            half.shapes[count] = (uint16_t)shapes;
        } else {
            half.whole |= (uint16_t)(table->next[first_places(kind->places, count) | cell] << count);
        }
    }
    return half;
}

void spell_isotropic(const rule_table *table, char text[RULE_TEXT_SIZE]) {
    rule_half birth = half_of_table(table, &MOORE, 0);
    rule_half survival = half_of_table(table, &MOORE, THE_CELL);
    spell(&MOORE, &birth, &survival, text);
}

// A von Neumann rule can be spelt with letters too, but far less plainly.
bool spell_as_counts(const rule_table *table, char text[RULE_TEXT_SIZE]) {
    bool reads_nothing = table_reads_only(table, THE_CELL);
    const neighbourhood_kind *kind = reads_nothing                                            ? &MOORE
                                     : table_reads_only(table, VON_NEUMANN.places | THE_CELL) ? &VON_NEUMANN
                                     : table_reads_only(table, HEXAGONAL.places | THE_CELL)   ? &HEXAGONAL
                                                                                              : &MOORE;
    rule_half birth = half_of_table(table, kind, 0);
    rule_half survival = half_of_table(table, kind, THE_CELL);
    rule_definition rule = {0};
    define(kind, &birth, &survival, &rule);
    memcpy(text, rule.text, RULE_TEXT_SIZE);
    return memcmp(&rule.table, table, sizeof *table) == 0;
}
