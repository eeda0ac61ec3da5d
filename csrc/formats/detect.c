// Tells what a file is from its content.
#include <string.h>

#include "formats/boards/lines.h"
#include "formats/formats.h"

// ---- Files that are no seed, or not until they are unwrapped ----

typedef struct {
    const char *magic;  // the bytes that it starts with
    size_t magic_size;
    const char *fault;
    const char *wrapping;  // see life_seed_wrapping
} foreign_kind;

#define MAGIC(bytes) bytes, sizeof bytes - 1
#define ENCODING(name) \
    "this is " name " text: save it as UTF-8, or convert it with `iconv -f " name " -t UTF-8 FILE`", name
#define ZIP "this is a zip: `life run FILE -o NAME.rle` opens it, and saves its pattern", "zip"

// UTF-32 comes before UTF-16, since their little-endian byte-order marks start alike.
static const foreign_kind KINDS[] = {
    {MAGIC("\x1F\x8B"), "this is gzip data: unpack it with `gunzip -c FILE`", "gzip"},
    {MAGIC("\xFF\xFE\0\0"), ENCODING("UTF-32")},
    {MAGIC("\0\0\xFE\xFF"), ENCODING("UTF-32")},
    {MAGIC("\xFF\xFE"), ENCODING("UTF-16")},
    {MAGIC("\xFE\xFF"), ENCODING("UTF-16")},
    {MAGIC("\3757zXZ"), "this is xz data: unpack it first, with unxz", NULL},
    {MAGIC("BZh91AY"), "this is bzip2 data: unpack it first, with bunzip2", NULL},
    {MAGIC("\x93NUMPY"), "this is a NumPy array: convert it with `life run FILE -o NAME.rle`", "npy"},
    {MAGIC("\x89PNG"), "this is a PNG image: convert it with `life run FILE -o NAME.rle`", "png"},
    {MAGIC("PK\x03\x04"), ZIP},
    {MAGIC("PK\x05\x06"), ZIP},  // an empty one
    {MAGIC("3D version="), "this is an RLE3 pattern in three dimensions, and those do not run here", NULL},
    {MAGIC("GIF89a"), "this is a GIF image, not a seed", NULL},
    {MAGIC("%PDF-"), "this is a PDF document, not a seed", NULL},
    {MAGIC("{\\rtf"), "this is rich text (RTF): save it again as plain text", NULL},
};

// Making the soup takes SHA-256, which Python has.
static const foreign_kind SOUP_ADDRESSES = {
    MAGIC(""), "this is the address of a soup: convert it with `life run ADDRESS -o NAME.rle`", "soup"};

static const foreign_kind *kind_of(span text) {
    const foreign_kind *found = NULL;
    for (size_t i = 0; found == NULL && i < sizeof KINDS / sizeof *KINDS; i++) {
        bool matches = span_length(text) >= KINDS[i].magic_size &&
                       memcmp(text.start, KINDS[i].magic, KINDS[i].magic_size) == 0;
        found = matches ? &KINDS[i] : NULL;
    }
    return found == NULL && are_soup_addresses(text) ? &SOUP_ADDRESSES : found;
}

// An address in angle brackets is a link, not a page.
static bool is_html(span text) {
    return take_byte(&text, '<') && !starts_with(text, "http") &&
           (is_letter(first_byte(text)) || is_one_of(first_byte(text), "!?")) && span_has(text, '>');
}

const char *foreign_fault(span content) {
    take_blanks(&content);
    const foreign_kind *kind = kind_of(content);
    const char *fault = NULL;
    if (kind != NULL) {
        fault = kind->fault;
    } else if (span_is_empty(content)) {
        fault = "the seed is empty";
    } else if (span_has(content, '\0')) {
        fault = "this is binary data, or UTF-16 with no byte-order mark: a seed is UTF-8 text";
    } else if (is_html(content)) {
        fault = "this is a web page (HTML) or an SVG picture, not a seed: download the pattern's own file";
    }
    return fault;
}

const char *life_seed_wrapping(const char *bytes, size_t size) {
    const foreign_kind *kind = kind_of((span){bytes, bytes + size});
    return kind != NULL ? kind->wrapping : NULL;
}

// ---- A seed's format ----

// Looks for a signature or an RLE header. Text above it, such as a title, is skipped.
static life_format find_announcement(parsed_seed *seed, line_cursor ahead) {
    life_format format = LIFE_FORMAT_AUTO;
    line_cursor first_text = {0};
    int64_t last_text = 0;
    while (format == LIFE_FORMAT_AUTO && next_filled_line(&ahead)) {
        format = is_rle_header(ahead.line) ? LIFE_FORMAT_RLE : format_signed_by(ahead.line);
        if (format == LIFE_FORMAT_AUTO && !has_comment_mark(ahead.line)) {
            first_text = first_text.number == 0 ? ahead : first_text;
            last_text = ahead.number;
        }
    }
    bool wanted = seed->request->format == LIFE_FORMAT_AUTO || seed->request->format == format;
    if (format != LIFE_FORMAT_AUTO && wanted && first_text.number != 0) {
        seed_note_skipped(seed, &first_text, "the text above the header");
        seed->last_title_line = last_text;
    }
    return format;
}

// An RLE header outranks a `#Life 1.05` or `#MCell` above it.
static bool is_header_next(line_cursor lines) {
    bool is_comment = true;
    while (is_comment && next_filled_line(&lines)) {
        is_comment = has_comment_mark(lines.line);
    }
    return is_rle_header(lines.line);
}

static bool is_block_position(span line) {
    int64_t x = 0;
    return take_prefix(&line, "#P") &&
           (span_is_empty(line) || (take_blanks(&line) && take_integer(&line, &x)));
}

// Such as `# Life 1.06`, since numpy.savetxt puts `# ` before its header.
static bool is_commented_life106(span line) {
    take_while(&line, "# ");
    return spells(line, "Life 1.06");
}

// Even with --alive, since as a picture its counts would be read as dead cells.
static bool is_taken_for_dblife(const parsed_seed *seed, line_cursor lines) {
    const char *alive = seed->request->alive;
    return (alive == NULL || strpbrk(alive, ".0123456789") == NULL) && is_dblife(lines);
}

// The format of a seed that does not announce one.
static life_format infer_format(parsed_seed *seed, line_cursor lines) {
    line_cursor first = lines;
    bool has_block = false;
    bool is_life106 = false;
    bool is_xlife = false;
    while (next_filled_line(&first) && has_comment_mark(first.line)) {
        has_block = has_block || is_block_position(first.line);
        is_xlife = is_xlife || opens_xlife_list(first.line);
        is_life106 = is_life106 || is_commented_life106(first.line);
    }
    span row = first.line;
    life_format format = LIFE_FORMAT_AUTO;
    if (is_rle_body(lines)) {
        format = LIFE_FORMAT_RLE;
    } else if (starts_as_apgcode(first.line) || are_apgcodes(lines)) {
        format = LIFE_FORMAT_APGCODE;
    } else if (has_block || (is_xlife && take_two_integers(&row) && span_is_empty(row))) {
        format = LIFE_FORMAT_LIFE105;
    } else if (is_life106 && is_one_of(first_byte(first.line), "-0123456789")) {
        format = LIFE_FORMAT_LIFE106;
    } else if (!span_has(first.line, '$') && is_rle_body(first)) {
        seed_note_skipped(seed, &first, "the title");
        seed->last_title_line = first.number;
        format = LIFE_FORMAT_RLE;
    }
    return format;
}

static bool is_named_cells(const char *file_name) {
    const char *ending = file_name != NULL ? strrchr(file_name, '.') : NULL;
    return ending != NULL && spells(span_of(ending), ".cells");
}

life_format seed_detect(parsed_seed *seed, line_cursor lines) {
    life_format announced = find_announcement(seed, lines);
    bool is_mere_comment = announced == LIFE_FORMAT_LIFE105 || announced == LIFE_FORMAT_MCELL;
    announced = is_mere_comment && is_header_next(lines) ? LIFE_FORMAT_RLE : announced;
    life_format format = seed->request->format != LIFE_FORMAT_AUTO ? seed->request->format : announced;
    bool may_be_frame =
        format == LIFE_FORMAT_AUTO || format == LIFE_FORMAT_BOARD || format == LIFE_FORMAT_CELLS;
    if (may_be_frame && is_state_frame(lines)) {
        format = LIFE_FORMAT_FRAME;
    } else if (format == LIFE_FORMAT_AUTO && is_taken_for_dblife(seed, lines)) {
        format = LIFE_FORMAT_DBLIFE;
    } else if (format == LIFE_FORMAT_AUTO && seed->request->alive == NULL) {
        format = infer_format(seed, lines);
    }
    bool may_be_list = format == LIFE_FORMAT_AUTO || format == LIFE_FORMAT_BOARD;
    bool is_list = format == LIFE_FORMAT_ROWCOL || format == LIFE_FORMAT_XY;
    if (seed_ok(seed) && (may_be_list || is_list || format == LIFE_FORMAT_CELLS)) {
        find_nested_list(seed, lines);
    }
    if (seed_ok(seed) && may_be_list && seed->request->alive == NULL && is_pair_list(seed, lines)) {
        format = LIFE_FORMAT_ROWCOL;
    }
    return format == LIFE_FORMAT_AUTO && is_named_cells(seed->request->file_name) ? LIFE_FORMAT_CELLS
                                                                                  : format;
}
