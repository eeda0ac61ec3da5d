// Where rule files are sought: beside the seed, on the path list LIFE_RULES, among ours, and then Golly's.
#ifndef CSRC_STANDALONE_RULE_FILES_H_
#define CSRC_STANDALONE_RULE_FILES_H_

#include "options.h"

// Like life_load, with those folders and the chosen marks and engine.
life_status load_with_rule_files(const char *seed, size_t size, const life_request *request,
                                 const options *chosen, life_universe **out, life_report *report);

#endif  // CSRC_STANDALONE_RULE_FILES_H_
