#include "rules/files/search.h"

#include <errno.h>
#include <stdio.h>

#include "base/listed_text.h"
#include "base/report.h"
#include "rules/files/rule_file.h"

enum { PATH_SIZE = 4096 + LONGEST_NAME };

rule_sources rule_sources_of(const life_rule_options *rules, const life_options *options) {
    rule_sources sources = {.options = rules != NULL ? *rules : (life_rule_options){0},
                            .allocator = allocator_of(options),
                            .may_be_path = true};
    sources.embedded = span_of(sources.options.text != NULL ? sources.options.text : "");
    return sources;
}

// ---- Reading one file ----

typedef struct {
    const rule_sources *sources;
    life_report *report;
    life_status status;
    char path[PATH_SIZE];
    list text;    // of the file at that path
    list styles;  // the text of the files before it that give only colours and names
} search;

static search search_of(const rule_sources *sources, life_report *report) {
    search job = {.sources = sources, .report = report};
    job.text = job.styles = list_of(&sources->allocator, 1);
    return job;
}

static bool keep_bytes(void *context, const char *bytes, size_t size) {
    search *job = context;
    if (job->status == LIFE_OK && size > MOST_RULE_FILE_BYTES - job->text.count) {
        job->status =
            report_error(job->report, LIFE_TOO_BIG, 0, "%s is over the limit of %d MiB for a rule file",
                         job->path, MOST_RULE_FILE_BYTES >> 20);
    } else if (job->status == LIFE_OK && !list_append(&job->text, bytes, size)) {
        job->status =
            report_error(job->report, LIFE_NO_MEMORY, 0, "out of memory while reading %s", job->path);
    }
    return job->status == LIFE_OK;
}

// Whether it has read the file at the job's path.
static bool read_file(search *job, bool must_exist) {
    const life_rule_options *options = &job->sources->options;
    life_sink sink = {keep_bytes, job};
    job->text.count = 0;
    int error = options->read != NULL ? options->read(options->context, job->path, &sink) : ENOENT;
    // EINVAL is for a name that no file may have, such as one with a ? on Windows.
    bool is_missing = error == ENOENT || error == ENOTDIR || error == ENAMETOOLONG || error == EINVAL;
    if (job->status == LIFE_OK && error != 0 && (must_exist || !is_missing)) {
        job->status =
            report_error(job->report, LIFE_BAD_RULE, 0, "cannot read %s: %s", job->path, strerror(error));
    }
    return job->status == LIFE_OK && error == 0;
}

// ---- Searching ----

// With no slash left in it, the name cannot lead out of the folder.
static bool write_path(const char *folder, span name, const char *ending, char path[PATH_SIZE]) {
    int length = snprintf(path, PATH_SIZE, "%s/%.*s%s", folder, (int)span_length(name), name.start, ending);
    bool fits = length < PATH_SIZE && span_length(name) <= LONGEST_NAME && !span_has(name, '\0');
    for (char *at = path + strlen(folder) + 1; fits && *at != '\0'; at++) {
        *at = *at == '/' || *at == '\\' ? '_' : *at;
    }
    return fits;
}

// The number of the first folder whose file has transitions, which is then in `job`; -1 if there is none.
static int find(search *job, span name, const char *ending) {
    const char *const *folders = job->sources->options.folders;
    int found = -1;
    for (int n = 0; folders != NULL && folders[n] != NULL && found < 0 && job->status == LIFE_OK; n++) {
        bool exists = write_path(folders[n], name, ending, job->path) && read_file(job, false);
        span text = span_of_list(&job->text);
        if (exists && rule_file_has_transitions(text)) {
            found = n;
        } else if (exists && span_is_empty(rule_file_name(text))) {
            job->status =
                report_error(job->report, LIFE_BAD_RULE, 0, "%s, line 1: " NOT_A_RULE_FILE, job->path);
        } else if (exists && !(list_append(&job->styles, text.start, span_length(text)) &&
                               list_append(&job->styles, "\n", 1))) {
            job->status =
                report_error(job->report, LIFE_NO_MEMORY, 0, "out of memory while reading %s", job->path);
        }
    }
    return found;
}

// Up to the last hyphen; the whole name if it has none.
static span shared_name(span name) {
    span prefix = name;
    while (!span_is_empty(prefix) && *--prefix.end != '-') {
    }
    return span_is_empty(prefix) ? name : prefix;
}

life_status define_by_search(span name, const rule_sources *sources, rule_definition *out,
                             life_report *report) {
    search own = search_of(sources, report);
    search shared = own;
    int folder = find(&own, name, ".rule");
    if (folder >= 0) {
        find(&shared, shared_name(name), "-shared.rule");
        rule_origin origin = {
            .name = name,
            .place = own.path,
            .texts = {span_of_list(&shared.styles), span_of_list(&own.text), span_of_list(&own.styles)},
            .is_users_own = folder < sources->options.users_folders};
        own.status = shared.status == LIFE_OK ? define_by_file(&origin, &sources->allocator, out, report)
                                              : shared.status;
    }
    list_free(&own.text);
    list_free(&own.styles);
    list_free(&shared.text);
    list_free(&shared.styles);
    return own.status;
}

life_status define_by_embedded(span name, const rule_sources *sources, rule_definition *out,
                               life_report *report) {
    rule_origin origin = rule_origin_of(sources->embedded, "the rule's own text");
    origin.seed_line = sources->embedded_line;
    bool is_named = !span_is_empty(name) && same_text(origin.name, name);
    return is_named && rule_file_has_transitions(sources->embedded)
               ? define_by_file(&origin, &sources->allocator, out, report)
               : LIFE_OK;
}

life_status define_by_path(span path, const rule_sources *sources, rule_definition *out,
                           life_report *report) {
    search job = search_of(sources, report);
    snprintf(job.path, sizeof job.path, "%.*s", (int)span_length(path), path.start);
    if (read_file(&job, true)) {
        rule_origin origin = rule_origin_of(span_of_list(&job.text), job.path);
        job.status = define_by_file(&origin, &sources->allocator, out, report);
    }
    list_free(&job.text);
    return job.status;
}

life_status refuse_unfound(span name, const rule_sources *sources, life_report *report) {
    const char *const *folders = sources->options.folders;
    char places[LIFE_MESSAGE_SIZE / 2] = "";
    for (int n = 0; folders != NULL && folders[n] != NULL; n++) {
        size_t used = strlen(places);
        snprintf(places + used, sizeof places - used, "%s%s", n > 0 ? ", " : "", folders[n]);
    }
    return report_error(report, LIFE_BAD_RULE, 0,
                        "'%.*s' is an unknown name, and no %.*s.rule with a table or tree is in %s",
                        quoted_length(name), name.start, quoted_length(name), name.start,
                        places[0] != '\0' ? places : "any folder that was given");
}
