#include "formats/markup.h"

#include <string.h>

#include "formats/rle_heading.h"

// A picture may be drawn with `>` or backticks, so those are markup only in a format that names itself.
typedef enum { MARKUP_NONE, MARKUP_TAGS, MARKUP_SIGNS_TOO } markup;

// Such as `[code]`, `[/code]` or `[quote="Ann"]`.
static bool take_forum_tag(span *line) {
    span tag = *line;
    bool is_opened = take_byte(&tag, '[');
    take_byte(&tag, '/');
    bool is_named =
        is_opened && (take_prefix(&tag, "code") || take_prefix(&tag, "quote") || take_prefix(&tag, "viewer"));
    const char *end = is_named ? memchr(tag.start, ']', span_length(tag)) : NULL;
    line->start = end != NULL ? end + 1 : line->start;
    return end != NULL || take_prefix(line, "Code: Select all");
}

// A fence may name a language, as in ```rle.
static bool take_sign(span *line) {
    bool is_fence = take_prefix(line, "```");
    line->start =
        is_fence && is_made_of(span_trim(*line), "abcdefghijklmnopqrstuvwxyz") ? line->end : line->start;
    return is_fence || take_byte(line, '`') || take_byte(line, '>');
}

static bool drop_closing(span *line, markup kinds) {
    static const char *const CLOSINGS[] = {"[/code]", "[/quote]", "[/viewer]", "`"};
    size_t count =
        sizeof CLOSINGS / sizeof *CLOSINGS - (kinds != MARKUP_SIGNS_TOO || has_comment_mark(*line));
    span text = span_trim(*line);
    bool found = false;
    for (size_t i = 0; !found && i < count; i++) {
        size_t length = strlen(CLOSINGS[i]);
        found = span_length(text) >= length && starts_with((span){text.end - length, text.end}, CLOSINGS[i]);
        line->end = found ? text.end - length : line->end;
    }
    return found;
}

static span stripped(span line, markup kinds) {
    for (bool found = true; found;) {
        span ahead = line;
        take_blanks(&ahead);
        found = take_forum_tag(&ahead) || (kinds == MARKUP_SIGNS_TOO && take_sign(&ahead));
        line = found ? ahead : line;
    }
    for (bool found = true; found;) {
        found = drop_closing(&line, kinds);
    }
    return line;
}

span without_markup(span line) { return stripped(line, MARKUP_SIGNS_TOO); }

static const char *header_in(span line) {
    return has_comment_mark(span_trim(line)) ? NULL : find_rle_header(line);
}

static bool names_its_format(span line) {
    return header_in(line) != NULL || starts_with(line, "[M2]") || starts_with(line, "#Life") ||
           starts_with(line, "#MCell") || starts_with(line, "!Name") ||
           (span_has(line, '$') && is_rle_body(lines_of(line)));
}

// Markup that matters comes no later than the line that names the format.
static markup markup_of(span text) {
    bool has_tags = false;
    bool has_any = false;
    bool is_named = false;
    for (line_cursor lines = lines_of(text); !is_named && next_filled_line(&lines);) {
        span bare = span_trim(without_markup(lines.line));
        is_named = names_its_format(bare);
        has_tags = has_tags || span_length(stripped(lines.line, MARKUP_TAGS)) < span_length(lines.line);
        has_any = has_any || span_length(bare) < span_length(lines.line) ||
                  (header_in(bare) != NULL && !is_rle_header(bare));
    }
    return is_named && has_any ? MARKUP_SIGNS_TOO : has_tags ? MARKUP_TAGS : MARKUP_NONE;
}

// Any other words before the first header go too.
static span from_header(parsed_seed *seed, const line_cursor *lines, span line, bool *has_header) {
    const char *header = *has_header ? NULL : header_in(line);
    span words = {line.start, header != NULL ? header : line.start};
    if (!span_is_blank(words)) {
        seed_note_skipped(seed, &(line_cursor){words, lines->number, words}, "the text before the header");
    }
    *has_header = *has_header || header != NULL;
    line.start = words.end;
    return line;
}

span seed_without_markup(parsed_seed *seed, span text, list *room) {
    markup kinds = markup_of(text);
    char *copy = kinds != MARKUP_NONE ? list_extend(room, span_length(text) + 1) : NULL;
    seed_check_memory(seed, kinds == MARKUP_NONE || copy != NULL);
    size_t length = 0;
    bool has_header = false;
    for (line_cursor lines = lines_of(text); copy != NULL && next_line(&lines);) {
        span line = from_header(seed, &lines, stripped(lines.line, kinds), &has_header);
        memcpy(copy + length, line.start, span_length(line));
        length += span_length(line);
        copy[length++] = '\n';
    }
    return copy != NULL ? (span){copy, copy + length} : text;
}
