// Finds a rule's file, through the caller's own way of reading files, and makes the rule from it.
//
// The first file that has a table or a tree defines the rule. Any before it still give their colours and
// names, and so does Foo-shared.rule for Foo-1.
#ifndef CSRC_RULES_FILES_SEARCH_H_
#define CSRC_RULES_FILES_SEARCH_H_

#include "rules/definition.h"

// Where rules may come from, besides their spelling.
typedef struct {
    life_rule_options options;
    life_allocator allocator;
    span embedded;          // a rule file within a seed, or else the options' text; empty if there is none
    int64_t embedded_line;  // where it starts in its seed; else 0
    bool may_be_path;       // only if the user gave the rule: a seed may not name a path
} rule_sources;

// Either may be NULL.
rule_sources rule_sources_of(const life_rule_options *rules, const life_options *options);

// Each gives LIFE_OK and leaves `out` without data if there is no such file. The caller frees its data.
life_status define_by_embedded(span name, const rule_sources *sources, rule_definition *out,
                               life_report *report);
life_status define_by_search(span name, const rule_sources *sources, rule_definition *out,
                             life_report *report);
// This one fails if there is none.
life_status define_by_path(span path, const rule_sources *sources, rule_definition *out, life_report *report);

// Says that no rule has the name, and where its file was sought.
life_status refuse_unfound(span name, const rule_sources *sources, life_report *report);

#endif  // CSRC_RULES_FILES_SEARCH_H_
