// Any bytes are a checkpoint or get a printable error. A search that resumes can go on, and be saved.
#include <string.h>

#include "fuzz.h"
#include "search/checkpoint.h"

enum { LONGEST_INPUT = 1 << 16, MEMORY = 2 << 20, TALLEST = 8 };

// write_corpus.py saves the same searches.
static const life_ship_request REQUESTS[] = {{4, 2, 5, LIFE_SHIP_ASYMMETRIC},
                                             {4, 2, 5, LIFE_SHIP_GLIDE},
                                             {3, 1, 7, LIFE_SHIP_MIRRORED},
                                             {2, 2, 5, LIFE_SHIP_GUTTER}};

static bool stop(void *context, const life_int *generation) {
    (void)context;
    (void)generation;
    return false;
}

static bool discard(void *context, const char *bytes, size_t size) {
    (void)context;
    (void)bytes;
    return size > 0;
}

static void resume(const life_rule *rule, const life_ship_request *request, const uint8_t *bytes,
                   size_t size) {
    life_report report = {0};
    life_ship_search *search = NULL;
    const life_options options = {.threads = 1, .memory = MEMORY};
    if (life_ships_resume(rule, request, (const char *)bytes, size, &options, &search, &report) == LIFE_OK) {
        for (int turn = 0; turn < 3; turn++) {
            life_ships_advance(search, &(life_monitor){stop, NULL}, NULL);
        }
        for (size_t ship = 0; ship < life_ships_progress(search).ships; ship++) {
            uint64_t rows[TALLEST];
            life_ships_rows(search, ship, rows, TALLEST);
        }
        life_status saved = life_ships_save(search, &(life_sink){discard, NULL}, NULL);
        assert(saved == LIFE_OK);
    } else {
        assert(search == NULL && is_printable(report.error));
    }
    life_ships_free(search);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t bytes[LONGEST_INPUT];
    life_rule *rule = NULL;
    if (size <= sizeof bytes && life_rule_parse("B3/S23", NULL, NULL, &rule, NULL, NULL) == LIFE_OK) {
        memcpy(bytes, data, size);
        if (size >= CHECKSUM_BYTES) {
            checkpoint_seal(bytes, size);  // or next to nothing would get past it
        }
        for (size_t index = 0; index < sizeof REQUESTS / sizeof *REQUESTS; index++) {
            resume(rule, &REQUESTS[index], bytes, size);
        }
    }
    life_rule_free(rule);
    return 0;
}
