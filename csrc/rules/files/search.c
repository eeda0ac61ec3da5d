#include "rules/files/search.h"

#include <errno.h>
#include <stdio.h>

#include "base/report.h"
#include "rules/definition.h"
#include "rules/files/compile.h"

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
    list text;
    life_status status;
} file_copy;

static bool keep_bytes(void *context, const char *bytes, size_t size) {
    file_copy *copy = context;
    bool fits = size <= MOST_RULE_FILE_BYTES - copy->text.count;
    bool is_kept = fits && copy->status == LIFE_OK && list_append(&copy->text, bytes, size);
    copy->status = is_kept ? LIFE_OK : fits ? LIFE_NO_MEMORY : LIFE_TOO_BIG;
    return is_kept;
}

static span text_in(const list *text) {
    const char *start = text->count > 0 ? text->items : "";
    span whole = {start, start + text->count};
    return whole;
}

// Gives an errno, as the caller's function does.
static int copy_file(const char *path, const rule_sources *sources, file_copy *copy, life_report *report) {
    const life_rule_options *options = &sources->options;
    copy->text.count = 0;
    int error = options->read != NULL ? options->read(options->context, path, &(life_sink){keep_bytes, copy})
                                      : ENOENT;
    if (copy->status == LIFE_TOO_BIG) {
        report_error(report, copy->status, 0, "%s is over the limit of %d MiB for a rule file", path,
                     MOST_RULE_FILE_BYTES >> 20);
    } else if (copy->status == LIFE_NO_MEMORY) {
        report_error(report, copy->status, 0, "out of memory while reading %s", path);
    } else if (error != 0 && error != ENOENT && error != ENOTDIR && error != ENAMETOOLONG) {
        copy->status = report_error(report, LIFE_BAD_RULE, 0, "cannot read %s: %s", path, strerror(error));
    }
    return error;
}

// ---- Searching ----

typedef struct {
    const rule_sources *sources;
    life_report *report;
    file_copy file;
    list looks;  // the text of the files that give only colours and names
    char path[PATH_SIZE];
} search;

// With no slash left in it, the name cannot lead out of the folder.
static bool write_path(const char *folder, span name, const char *ending, char path[PATH_SIZE]) {
    int length = snprintf(path, PATH_SIZE, "%s/%.*s%s", folder, (int)span_length(name), name.start, ending);
    bool fits = length < PATH_SIZE && span_length(name) <= LONGEST_NAME && !span_has(name, '\0');
    for (char *at = path + strlen(folder) + 1; fits && *at != '\0'; at++) {
        *at = *at == '/' || *at == '\\' ? '_' : *at;
    }
    return fits;
}

static void keep_looks(search *job) {
    if (!data_append(&job->looks, text_in(&job->file.text))) {
        job->file.status =
            report_error(job->report, LIFE_NO_MEMORY, 0, "out of memory while reading %s", job->path);
    } else {
        ((char *)job->looks.items)[job->looks.count - 1] = '\n';
    }
}

// The number of the first folder whose file has transitions, which is then in `job`; -1 if there is none.
static int find(search *job, span name, const char *ending) {
    const char *const *folders = job->sources->options.folders;
    int found = -1;
    for (int n = 0; folders != NULL && folders[n] != NULL && found < 0 && job->file.status == LIFE_OK; n++) {
        bool exists = write_path(folders[n], name, ending, job->path) &&
                      copy_file(job->path, job->sources, &job->file, job->report) == 0 &&
                      job->file.status == LIFE_OK;
        if (exists && rule_file_has_transitions(text_in(&job->file.text))) {
            found = n;
        } else if (exists && span_is_empty(rule_file_name(text_in(&job->file.text)))) {
            job->file.status =
                report_error(job->report, LIFE_BAD_RULE, 0, "%s, line 1: " NOT_A_RULE_FILE, job->path);
        } else if (exists) {
            keep_looks(job);
        }
    }
    return found;
}

// Up to the last hyphen; the whole name if it has none.
static span family_name(span name) {
    span prefix = name;
    while (!span_is_empty(prefix) && *--prefix.end != '-') {
    }
    return span_is_empty(prefix) ? name : prefix;
}

life_status define_by_search(span name, const rule_sources *sources, rule_definition *out,
                             life_report *report) {
    const list empty = list_of(&sources->allocator, 1);
    search own = {sources, report, {empty, LIFE_OK}, empty, ""};
    search shared = own;
    int folder = find(&own, name, ".rule");
    life_status status = own.file.status;
    if (folder >= 0 && status == LIFE_OK) {
        find(&shared, family_name(name), "-shared.rule");
        status = shared.file.status;
    }
    if (folder >= 0 && status == LIFE_OK) {
        rule_origin origin = {name,
                              own.path,
                              {text_in(&own.looks), text_in(&own.file.text), text_in(&shared.looks)},
                              folder < sources->options.users_folders,
                              0};
        status = define_by_file(&origin, &sources->allocator, out, report);
    }
    list_free(&own.file.text);
    list_free(&own.looks);
    list_free(&shared.file.text);
    list_free(&shared.looks);
    return status;
}

life_status define_by_embedded(span name, const rule_sources *sources, rule_definition *out,
                               life_report *report) {
    span own = rule_file_name(sources->embedded);
    bool is_named = !span_is_empty(own) && same_text(own, name);
    rule_origin origin = {name,
                          "the rule's own text",
                          {span_of(""), sources->embedded, span_of("")},
                          true,
                          sources->embedded_line};
    return is_named && rule_file_has_transitions(sources->embedded)
               ? define_by_file(&origin, &sources->allocator, out, report)
               : LIFE_OK;
}

life_status define_by_path(span path, const rule_sources *sources, rule_definition *out,
                           life_report *report) {
    char terminated[PATH_SIZE];
    snprintf(terminated, sizeof terminated, "%.*s", (int)span_length(path), path.start);
    file_copy file = {list_of(&sources->allocator, 1), LIFE_OK};
    int error = copy_file(terminated, sources, &file, report);
    life_status status = file.status;
    if (status == LIFE_OK && error != 0) {
        status = report_error(report, LIFE_BAD_RULE, 0, "cannot read %s: %s", terminated, strerror(error));
    } else if (status == LIFE_OK) {
        span text = text_in(&file.text);
        rule_origin origin = {rule_file_name(text), terminated, {span_of(""), text, span_of("")}, true, 0};
        status = define_by_file(&origin, &sources->allocator, out, report);
    }
    list_free(&file.text);
    return status;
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
