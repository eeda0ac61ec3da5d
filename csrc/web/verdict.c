#include "web/verdict.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life_analysis.h"

enum { LINE_SIZE = 96 };

typedef struct {
    const verdict_request *request;
    const life_sink *sink;
    life_report *report;
    const life_rule *rule;
    life_int start;  // the universe's own generation
    bool has_objects;
    bool has_failed;  // to write
} verdict_writer;

// ---- Names ----

static bool has_apgcodes(const life_rule *rule) { return life_rule_describe(rule).has_apgcodes; }

// Whether an object goes through the same phases as it does in Life.
static bool acts_as_in_life(const life_rule *rule, const char *apgcode, int64_t period) {
    life_universe *twins[2] = {NULL, NULL};
    bool is_same = true;
    for (int n = 0; n < 2; n++) {
        life_request request = {.format = LIFE_FORMAT_APGCODE, .known_rule = n == 0 ? rule : NULL};
        is_same = is_same && life_load(apgcode, strlen(apgcode), &request, NULL, &twins[n], NULL) == LIFE_OK;
    }
    for (int64_t n = 0; is_same && period > 1 && n < period; n++) {
        bool is_stepped = life_advance(twins[0], life_int_of(1), NULL, NULL) == LIFE_OK &&
                          life_advance(twins[1], life_int_of(1), NULL, NULL) == LIFE_OK &&
                          life_same_cells(twins[0], twins[1], &is_same, NULL) == LIFE_OK;
        is_same = is_same && is_stepped;
    }
    life_free(twins[0]);
    life_free(twins[1]);
    return is_same;
}

// "" if it has none.
static void find_name(const verdict_writer *writer, const char *apgcode, int64_t period,
                      char name[LINE_SIZE]) {
    size_t length = strlen(apgcode);
    const char *line =
        life_rule_describe(writer->rule).is_isotropic ? strchr(writer->request->names, '\n') : NULL;
    while (line != NULL && (strncmp(line + 1, apgcode, length) != 0 || line[length + 1] != '\t')) {
        line = strchr(line + 1, '\n');
    }
    const char *found =
        line != NULL && acts_as_in_life(writer->rule, apgcode, period) ? line + length + 2 : "";
    snprintf(name, LINE_SIZE, "%.*s", (int)strcspn(found, "\n"), found);
}

// ---- Rows ----

static void write_column(verdict_writer *writer, const char *text, const char *ending) {
    const life_sink *sink = writer->sink;
    writer->has_failed = writer->has_failed || !sink->write(sink->context, text, strlen(text)) ||
                         !sink->write(sink->context, ending, 1);
}

// A fact with no value is left out.
static void write_fact(verdict_writer *writer, const char *label, const char *value) {
    if (value[0] != '\0') {
        write_column(writer, label, "\t");
        write_column(writer, value, "\n");
    }
}

static void write_count(verdict_writer *writer, const char *label, int64_t count) {
    char text[LINE_SIZE];
    snprintf(text, sizeof text, "%.0" PRId64, count);
    write_fact(writer, label, text);
}

static void write_generation(verdict_writer *writer, const char *label, int64_t later) {
    life_int sum = writer->start;
    uint64_t carry = (uint64_t)later;
    char text[LIFE_INT_TEXT_SIZE];
    for (int n = 0; n < LIFE_INT_WORDS; n++) {
        sum.words[n] += carry;
        carry = sum.words[n] < carry;
    }
    life_int_format(sum, text);
    write_fact(writer, label, text);
}

static bool write_objects(void *context, const life_object *object) {
    verdict_writer *writer = context;
    char text[LINE_SIZE];
    snprintf(text, sizeof text, "%" PRIu64, object->count);
    write_column(writer, text, "\t");
    find_name(writer, object->apgcode, object->period, text);
    write_column(writer, text, "\t");
    write_column(writer, object->apgcode, "\n");
    writer->has_objects = true;
    return !writer->has_failed;
}

static void write_facts(verdict_writer *writer, const life_identity *found) {
    char text[LINE_SIZE];
    write_fact(writer, "Verdict", life_identity_kind(found));
    if (found->apgcode[0] != '\0' && has_apgcodes(writer->rule)) {
        find_name(writer, found->apgcode, found->period, text);
        write_fact(writer, "Name", text);
        write_fact(writer, "apgcode", found->apgcode);
    }
    write_count(writer, "Period", found->period);
    life_tiling tiling = life_rule_describe(writer->rule).tiling;
    life_speed_format(found->dx, found->dy, found->period, tiling, text);
    write_fact(writer, "Speed", text);
    life_speed_format(found->tail_dx, found->tail_dy, found->period, tiling, text);
    write_fact(writer, "Speed of its tail", text);
    if (found->verdict == LIFE_VERDICT_UNKNOWN || found->verdict == LIFE_VERDICT_TOO_BIG) {
        write_generation(writer, "No proof by generation", found->generation);
    } else if (found->verdict == LIFE_VERDICT_SETTLES || found->generation > 0) {
        write_generation(writer, "From generation", found->generation);
    }
    write_count(writer, "Population", found->population);
    if (found->verdict == LIFE_VERDICT_GROWS && writer->has_objects) {
        write_fact(writer, "Objects", "those that it makes in each period");
    }
    if (found->verdict == LIFE_VERDICT_TOO_BIG) {
        snprintf(text, sizeof text, "%d cells, and %d across", LIFE_ANALYSIS_MAX_POPULATION,
                 LIFE_ANALYSIS_MAX_SIDE);
        write_fact(writer, "Limit", text);
    }
}

// ---- Finding out ----

static int64_t work_allowed(const verdict_writer *writer) {
    return writer->request->work /
           (life_rule_describe(writer->rule).is_table ? 1 : writer->request->cost_of_states);
}

static life_status examine(verdict_writer *writer, life_universe *plane, int64_t generations,
                           bool lists_objects, life_identity *found) {
    life_identify_request request = {.generations = generations, .work = work_allowed(writer)};
    life_object_sink objects = {write_objects, writer};
    bool lists = lists_objects && has_apgcodes(writer->rule);
    return life_identify(plane, &request, found, lists ? &objects : NULL, NULL, writer->report);
}

// Whether the field's edges make no difference to its cells for so long. Both are advanced.
static bool keep_step(life_universe *plane, life_universe *field, int64_t generations) {
    life_universe *wrapped = NULL;
    bool is_same = life_copy(field, &wrapped, NULL) == LIFE_OK;
    for (int64_t n = 0; is_same && n < generations; n++) {
        bool is_stepped = life_advance(plane, life_int_of(1), NULL, NULL) == LIFE_OK &&
                          life_advance(field, life_int_of(1), NULL, NULL) == LIFE_OK &&
                          life_clear(wrapped, NULL) == LIFE_OK &&
                          life_place(wrapped, plane, &(life_transform){0}, NULL) == LIFE_OK &&
                          life_same_cells(wrapped, field, &is_same, NULL) == LIFE_OK;
        is_same = is_same && is_stepped;
    }
    life_free(wrapped);
    return is_same;
}

// A field's cycle has objects if it is the same on the plane. It has none that lie across an edge.
static life_status add_objects_of_field(verdict_writer *writer, life_universe *field, life_identity *found) {
    life_report *report = writer->report;
    life_universe *cycle = NULL;
    life_universe *plane = NULL;
    life_identity opened = {0};
    life_status status = life_copy(field, &cycle, report);
    status = status == LIFE_OK ? life_advance(cycle, life_int_of(found->generation), NULL, report) : status;
    status = status == LIFE_OK
                 ? life_create(writer->rule, &(life_grid){.edges = LIFE_EDGES_PLANE}, NULL, &plane, report)
                 : status;
    status = status == LIFE_OK ? life_place(plane, cycle, &(life_transform){0}, report) : status;
    status = status == LIFE_OK ? examine(writer, plane, found->period, false, &opened) : status;
    bool has_settled = opened.generation == 0 &&
                       (opened.verdict == LIFE_VERDICT_RECURS || opened.verdict == LIFE_VERDICT_SETTLES);
    if (status == LIFE_OK && has_settled &&
        keep_step(plane, cycle, opened.period > 0 ? opened.period : found->period)) {
        status = examine(writer, plane, found->period, true, &opened);
        if (found->generation == 0 && opened.period == found->period) {
            memcpy(found->apgcode, opened.apgcode, sizeof opened.apgcode);
        }
    }
    life_free(cycle);
    life_free(plane);
    return status;
}

static life_status find_out(verdict_writer *writer, life_universe *universe, life_identity *found) {
    life_rule_info rule = life_rule_describe(writer->rule);
    bool is_plane = life_get_info(universe).grid.edges == LIFE_EDGES_PLANE;
    life_status status =
        is_plane && rule.has_objects
            ? examine(writer, universe, LIFE_ANALYSIS_MAX_GENERATIONS, true, found)
            : life_identify_whole(universe, (uint64_t)writer->request->generations,
                                  (uint64_t)work_allowed(writer), found, NULL, writer->report);
    bool may_have_objects = !is_plane && found->period > 0 && has_apgcodes(writer->rule) && !rule.has_b0 &&
                            found->population <= LIFE_ANALYSIS_MAX_POPULATION;
    return status == LIFE_OK && may_have_objects ? add_objects_of_field(writer, universe, found) : status;
}

life_status verdict_write(life_universe *universe, const verdict_request *request, const life_sink *sink,
                          life_report *report) {
    life_universe *plain = NULL;
    life_identity found = {.verdict = LIFE_VERDICT_UNKNOWN};
    life_status status = life_copy_plain(universe, &plain, report);
    life_universe *subject = plain != NULL ? plain : universe;
    verdict_writer writer = {
        request, sink, report, life_get_info(subject).rule, life_get_info(universe).generation, false, false};
    status = status == LIFE_OK ? find_out(&writer, subject, &found) : status;
    if (status == LIFE_OK) {
        write_facts(&writer, &found);
    }
    life_free(plain);
    return writer.has_failed ? LIFE_WRITE_FAILED : status;
}
