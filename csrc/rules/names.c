#include "rules/names.h"

#include <string.h>

enum { NAME_SIZE = 32 };

static const struct {
    const char *name;  // its letters and digits, in lower case
    const char *counts;
} NAMED_RULES[] = {
    {"life", "B3/S23"},
    {"conway", "B3/S23"},
    {"conwayslife", "B3/S23"},
    {"gameoflife", "B3/S23"},
    {"conwaysgameoflife", "B3/S23"},
    {"2x2", "B36/S125"},
    {"34life", "B34/S34"},
    {"amoeba", "B357/S1358"},
    {"anneal", "B4678/S35678"},
    {"antilife", "B0123478/S01234678"},
    {"assimilation", "B345/S4567"},
    {"coagulations", "B378/S235678"},
    {"coral", "B3/S45678"},
    {"dayandnight", "B3678/S34678"},
    {"daynight", "B3678/S34678"},
    {"diamoeba", "B35678/S5678"},
    {"dotlife", "B3/S023"},
    {"drylife", "B37/S23"},
    {"eightlife", "B3/S238"},
    {"flock", "B3/S12"},
    {"fredkin", "B1357/S02468"},
    {"gnarl", "B1/S1"},
    {"highlife", "B36/S23"},
    {"honeylife", "B38/S238"},
    {"lifewithoutdeath", "B3/S012345678"},
    {"livefreeordie", "B2/S0"},
    {"longlife", "B345/S5"},
    {"maze", "B3/S12345"},
    {"mazectric", "B3/S1234"},
    {"morley", "B368/S245"},
    {"move", "B368/S245"},
    {"pedestrianlife", "B38/S23"},
    {"replicator", "B1357/S1357"},
    {"seeds", "B2/S"},
    {"serviettes", "B234/S"},
    {"stains", "B3678/S235678"},
    {"walledcities", "B45678/S2345"},
};

span rule_named(span text) {
    char key[NAME_SIZE] = "";
    size_t length = 0;
    for (const char *at = text.start; at < text.end && length < NAME_SIZE - 1; at++) {
        if (!is_one_of((uint8_t)*at, " -_&'")) {
            key[length++] = is_letter((uint8_t)*at) ? (char)(*at | 0x20) : *at;
        }
    }
    span counts = text;
    for (size_t i = 0; i < sizeof NAMED_RULES / sizeof *NAMED_RULES; i++) {
        counts = strcmp(key, NAMED_RULES[i].name) == 0 ? span_of(NAMED_RULES[i].counts) : counts;
    }
    return counts;
}
