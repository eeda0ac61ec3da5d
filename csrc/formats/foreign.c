#include "formats/foreign.h"

#include <string.h>

#include "base/text.h"

typedef struct {
    const char *mark;
    size_t mark_size;
    const char *fault;
    const char *wrapping;
} foreign_kind;

#define MARK(bytes) bytes, sizeof bytes - 1
#define ENCODING(name) \
    "this is " name " text: save it as UTF-8, or convert it with `iconv -f " name " -t UTF-8 FILE`", name

// UTF-32 comes before UTF-16, whose little-endian mark starts its own.
static const foreign_kind KINDS[] = {
    {MARK("\x1F\x8B"), "this is gzip data: unpack it with `gunzip -c FILE`", "gzip"},
    {MARK("\xFF\xFE\0\0"), ENCODING("UTF-32")},
    {MARK("\0\0\xFE\xFF"), ENCODING("UTF-32")},
    {MARK("\xFF\xFE"), ENCODING("UTF-16")},
    {MARK("\xFE\xFF"), ENCODING("UTF-16")},
    {MARK("\3757zXZ"), "this is xz data: unpack it first, with unxz", NULL},
    {MARK("BZh91AY"), "this is bzip2 data: unpack it first, with bunzip2", NULL},
    {MARK("\x93NUMPY"), "this is a NumPy array: convert it with `life run FILE -o NAME.rle`", "npy"},
    {MARK("\x89PNG"), "this is a PNG image: convert it with `life run FILE -o NAME.rle`", "png"},
    {MARK("PK\x03\x04"), "this is a zip archive, an .npz or a workbook: unpack it, or save the sheet as CSV",
     NULL},
    {MARK("GIF89a"), "this is a GIF image, not a seed", NULL},
    {MARK("%PDF-"), "this is a PDF document, not a seed", NULL},
    {MARK("{\\rtf"), "this is rich text (RTF): save it again as plain text", NULL},
};

static const foreign_kind *kind_of(span text) {
    const foreign_kind *found = NULL;
    for (size_t i = 0; found == NULL && i < sizeof KINDS / sizeof *KINDS; i++) {
        bool matches = span_length(text) >= KINDS[i].mark_size &&
                       memcmp(text.start, KINDS[i].mark, KINDS[i].mark_size) == 0;
        found = matches ? &KINDS[i] : NULL;
    }
    return found;
}

// An address in angle brackets is a link, not a page.
static bool is_markup(span text) {
    return take_byte(&text, '<') && !starts_with(text, "http") &&
           (is_letter(first_byte(text)) || is_one_of(first_byte(text), "!?")) && span_has(text, '>');
}

const char *foreign_fault(const char *bytes, size_t size) {
    span content = {bytes, bytes + size};
    take_blanks(&content);
    const foreign_kind *kind = kind_of(content);
    const char *fault = NULL;
    if (kind != NULL) {
        fault = kind->fault;
    } else if (span_is_empty(content)) {
        fault = "the seed is empty";
    } else if (span_has(content, '\0')) {
        fault = "this is binary data, or UTF-16 with no byte-order mark: a seed is UTF-8 text";
    } else if (is_markup(content)) {
        fault = "this is a web page (HTML) or an SVG picture, not a seed: download the pattern's own file";
    }
    return fault;
}

const char *life_seed_wrapping(const char *bytes, size_t size) {
    const foreign_kind *kind = kind_of((span){bytes, bytes + size});
    return kind != NULL ? kind->wrapping : NULL;
}
