// The table of formats, by which they are named, recognised, read and written.
#include "formats/formats.h"

enum { HOLDS_UNIVERSE = HOLDS_RULE | HOLDS_GENERATION | HOLDS_POSITION };

// A frame of the states 0 and 1 alone is a board like any other.
static void read_frame(parsed_seed *seed, line_cursor lines) {
    (is_state_frame(lines) ? read_state_frame : read_board)(seed, lines);
}

static const comment_prefixes HASHES = {"#N ", "#C ", "#O "};
static const comment_prefixes BANGS = {"!Name: ", "!", NULL};
static const comment_prefixes DESCRIPTIONS = {"#D Name: ", "#D ", NULL};

static const file_format FORMATS[] = {
    [LIFE_FORMAT_AUTO] = {"auto", .read = read_board},
    [LIFE_FORMAT_BOARD] = {"board", read_board, write_board, "a board", DRAWS_DEAD_CELLS | OPENS_ON_TORUS,
                           .comments = &BANGS},
    [LIFE_FORMAT_ROWCOL] = {"rowcol", read_pairs, .traits = OPENS_ON_TORUS},
    [LIFE_FORMAT_XY] = {"xy", read_pairs, .traits = OPENS_ON_TORUS},
    [LIFE_FORMAT_RLE] = {"rle", read_rle, write_rle, "RLE", HOLDS_UNIVERSE | HOLDS_STATES | IS_GOLLYS,
                         .comments = &HASHES},
    [LIFE_FORMAT_CELLS] = {"cells", read_board, write_cells, "a .cells picture", DRAWS_DEAD_CELLS,
                           .comments = &BANGS},
    [LIFE_FORMAT_LIFE105] = {"life105", read_life105, write_life105, "Life 1.05",
                             HOLDS_RULE | HOLDS_POSITION | IS_GOLLYS, BY_COLUMNS, &DESCRIPTIONS, "#Life",
                             "1.0"},
    [LIFE_FORMAT_LIFE106] = {"life106", read_life106, write_life106, "Life 1.06", HOLDS_POSITION, BY_ROWS,
                             NULL, "#Life", "1.06"},
    [LIFE_FORMAT_MACROCELL] = {"mc", read_macrocell, write_macrocell, "a macrocell",
                               HOLDS_UNIVERSE | HOLDS_STATES | IS_GOLLYS, AS_TREE, &HASHES,
                               .signature = "[M2]"},
    [LIFE_FORMAT_APGCODE] = {"apgcode", .read = read_apgcode},
    [LIFE_FORMAT_FRAME] = {"frame", read_frame, write_frame, "a frame",
                           HOLDS_RULE | HOLDS_GENERATION | HOLDS_STATES | DRAWS_DEAD_CELLS | IS_FOR_DISPLAY,
                           .comments = &BANGS},
    [LIFE_FORMAT_DBLIFE] = {"dblife", .read = read_dblife},
    [LIFE_FORMAT_PBM] = {"pbm", read_pbm, write_pbm, "PBM", HOLDS_UNIVERSE | DRAWS_DEAD_CELLS, AS_BITMAP,
                         .comments = &HASHES},
    [LIFE_FORMAT_MCELL] = {"mcell", read_mcell, .traits = IS_GOLLYS, .signature = "#MCell"},
    [LIFE_FORMAT_TAGS] = {"tags", NULL, put_tagged_lines, "a tag", HOLDS_UNIVERSE | HOLDS_STATES, NO_CELLS,
                          .comments = &HASHES},
};

enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

const file_format *format_row(life_format format) {
    return (size_t)format < FORMAT_COUNT ? &FORMATS[format] : NULL;
}

const char *life_format_name(life_format format) {
    return format_row(format) != NULL ? FORMATS[format].name : NULL;
}

static bool has_signature(span line, const file_format *format) {
    bool found = format->signature != NULL && take_prefix(&line, format->signature);
    if (found && format->version != NULL) {
        take_blanks(&line);
        found = starts_with(line, format->version);
    }
    return found;
}

// The last row that matches counts, so Life 1.05's reader gets every version 1.0x but 1.06.
life_format format_signed_by(span line) {
    life_format found = LIFE_FORMAT_AUTO;
    bool may_have_one = first_byte(line) == '#' || first_byte(line) == '[';
    for (int n = 0; may_have_one && n < FORMAT_COUNT; n++) {
        found = has_signature(line, &FORMATS[n]) ? (life_format)n : found;
    }
    return found;
}
