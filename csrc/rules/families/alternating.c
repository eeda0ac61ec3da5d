// Two rules in turn, as LifeViewer spells them: under B3/S23|B36/S23, the first steps from even generations.
// The whole is the first rule's definition, with the second in its data.
#include "rules/families/families.h"

void alternation_check(rule_reader *reader, const rule_definition *even, const rule_definition *odd) {
    if (!reader_ok(reader)) {
        return;
    }
    if (even->form != odd->form || even->form == FORM_TREE) {
        reader_refuse(reader, "a %s rule cannot alternate with a %s one", even->family, odd->family);
    } else if (even->states != odd->states) {
        reader_refuse(reader, "rules that alternate need as many states, not %d and %d", even->states,
                      odd->states);
    } else if (even->is_hexagonal != odd->is_hexagonal ||
               rule_is_triangular(even) != rule_is_triangular(odd)) {
        reader_refuse(reader, "rules that alternate need cells of one shape");
    }
    for (int n = 0; n < 2; n++) {
        const rule_definition *half = n == 0 ? even : odd;
        if (half->form == FORM_RANGE ? half->data->range.is_born_alone : half->table.next[0]) {
            reader_refuse(reader, "a rule that alternates cannot have B0");
        }
    }
}

// An overlay's name is written once, at the end.
static bool spell(rule_definition *even, const rule_definition *odd, const char *first) {
    list text = list_of(&even->data->allocator, 1);
    const rule_definition *base = &even->data->base;
    bool fits = base->states != 0 ? data_print(&text, "%s%s", rule_text(base), even->family)
                                  : data_print(&text, "%s|%s", first, rule_text(odd));
    list_free(&even->data->text);
    even->data->text = text;
    return fits;
}

void alternation_join(rule_reader *reader, rule_definition *even, rule_definition *odd) {
    const char *first = rule_text(even);
    check_memory(&reader->status,
                 !reader_ok(reader) || even->data != NULL || rule_add_data(even, reader->allocator));
    if (reader_ok(reader) && even->data->base.states != 0) {
        rule_definition odd_base = odd->data->base;
        alternation_join(reader, &even->data->base, &odd_base);
    }
    check_memory(&reader->status, !reader_ok(reader) || spell(even, odd, first));
    if (reader_ok(reader)) {
        even->family = even->data->base.states != 0 ? even->family : "alternating";
        even->is_map_in_golly = even->has_gollys_grids = false;
        even->data->odd = *odd;
        odd->data = NULL;
    }
    rule_free_data(odd);
}
