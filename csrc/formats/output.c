// What the writers share: a buffer, and numbers.
#include <string.h>

#include "cells/byte_bits.h"
#include "formats/formats.h"
#include "rules/families/families.h"

void output_flush(output *out) {
    out->flushed += out->used;
    if (output_ok(out) && out->flushed > out->limit) {
        out->status = LIFE_TOO_BIG;
    } else if (output_ok(out) && out->sink != NULL && out->used > 0) {
        out->status =
            out->sink->write(out->sink->context, out->buffer, out->used) ? LIFE_OK : LIFE_WRITE_FAILED;
    }
    out->used = 0;
}

void put_span(output *out, span text) {
    while (!span_is_empty(text) && output_ok(out)) {
        char *room = output_reserve(out);
        size_t length =
            (size_t)min_i64((int64_t)span_length(text), (int64_t)(OUTPUT_BUFFER_SIZE - out->used));
        memcpy(room, text.start, length);
        out->used += length;
        text.start += length;
    }
}

void put_text(output *out, const char *text) { put_span(out, span_of(text)); }

void put_repeated(output *out, char byte, int64_t count) {
    for (int64_t left = count; left > 0 && output_ok(out); left -= OUTPUT_MOST_RESERVED) {
        size_t length = (size_t)min_i64(left, OUTPUT_MOST_RESERVED);
        memset(output_reserve(out), byte, length);
        out->used += length;
    }
}

size_t format_count(char *text, uint64_t count) {
    size_t length = 1;
    for (uint64_t rest = count; rest >= 10; rest /= 10) {
        length++;
    }
    for (size_t i = length; i > 0; i--, count /= 10) {
        text[i - 1] = (char)('0' + count % 10);
    }
    return length;
}

void put_number(output *out, int64_t number) {
    if (number < 0) {
        put_byte(out, '-');
    }
    char *text = output_reserve(out);
    out->used += format_count(text, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void put_big_number(output *out, life_int number) {
    int64_t small = 0;
    if (life_int_to_i64(number, &small)) {
        put_number(out, small);
    } else {
        char text[LIFE_INT_TEXT_SIZE];
        life_int_format(number, text);
        put_text(out, text);
    }
}

void put_pair(output *out, const char *label, life_int first, const char *second_label, life_int second) {
    put_text(out, label);
    put_big_number(out, first);
    put_text(out, second_label);
    put_big_number(out, second);
}

void put_cells(output *out, uint64_t bits, int64_t count, const char *symbols) {
    char *text = output_reserve(out);
    uint64_t dead = (uint8_t)symbols[0] * EACH_BYTE;
    uint8_t change = (uint8_t)(symbols[0] ^ symbols[1]);
    for (int64_t done = 0; done < count; done += 8) {
        uint64_t bytes = dead ^ unpack_eight(bits >> done) * change;
        memcpy(text + done, &bytes, sizeof bytes);
    }
    out->used += (size_t)count;
}

void put_rule(output *out, const snapshot *saved) {
    char map[RULE_TEXT_SIZE] = "";
    if (saves_rule_as_map(saved)) {
        spell_map(&saved->rule->table, map);
    }
    put_text(out, map[0] != '\0' ? map : rule_text(saved->rule));
    put_text(out, saved->suffix);
    put_byte(out, '\n');
}
