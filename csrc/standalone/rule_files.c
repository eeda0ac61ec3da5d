// Where rule files are sought: beside the seed, on the path list LIFE_RULES, among ours, and then Golly's.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "standalone.h"

static int read_rule_file(void *context, const char *path, const life_sink *sink) {
    (void)context;
    input_stream in = {0};
    int error = file_open_regular(path, &in.file);
    if (error == 0) {
        char bytes[sizeof in.buffer];
        size_t size = 0;
        do {
            size = input_some(&in, bytes, sizeof bytes);
        } while (size > 0 && sink->write(sink->context, bytes, size));
        error = in.error;
        file_close(in.file);
    }
    return error;
}

// ---- The folders ----

enum { FIXED_FOLDERS = 5 };  // the seed's, ours, and Golly's three

typedef struct {
    char **names;  // the last is NULL
    int count;
    bool has_memory;
} folder_list;

static void add_folder(folder_list *folders, const char *start, size_t length, const char *ending) {
    size_t size = length + strlen(ending) + 1;
    char *name = folders->has_memory ? malloc(size) : NULL;
    folders->has_memory = name != NULL;
    if (name != NULL) {
        snprintf(name, size, "%.*s%s", (int)length, start, ending);
        folders->names[folders->count++] = name;
    }
}

// Up to the file's own name, with the separator.
static size_t folder_length(const char *file) {
    size_t length = strlen(file);
    while (length > 0 && strchr(platform.folder_ends, file[length - 1]) == NULL) {
        length--;
    }
    return length;
}

// That of `glider.rle` is `.`, and on Windows that of `D:glider.rle` is `D:.`.
static void add_seeds_folder(folder_list *folders, const char *file) {
    size_t length = folder_length(file);
    bool is_current = length == 0 || file[length - 1] == ':';
    add_folder(folders, file, is_current ? length : length - 1, is_current ? "." : "");
}

// Empty entries are skipped.
static void add_path_list(folder_list *folders, const char *paths) {
    const char *separator = platform.list_separator;
    for (paths += strspn(paths, separator); *paths != '\0'; paths += strspn(paths, separator)) {
        size_t length = strcspn(paths, separator);
        add_folder(folders, paths, length, "");
        paths += length;
    }
}

static void add_installed_folders(folder_list *folders) {
    char program[PATH_SIZE];
    if (platform_program_path(program)) {
        add_folder(folders, program, folder_length(program), "life/_rules");
    }
    add_path_list(folders, platform.golly_folders);
    const char *home = getenv(platform.home_variable);
    if (home != NULL && home[0] != '\0') {
        add_folder(folders, home, strlen(home), platform.golly_home_folder);
    }
}

life_status load_with_rule_files(const char *seed, size_t size, const life_request *request,
                                 const options *chosen, life_universe **out, life_report *report) {
    const char *listed = getenv("LIFE_RULES");
    const char *paths = listed != NULL ? listed : "";
    folder_list folders = {.names = calloc(FIXED_FOLDERS + strlen(paths) + 1, sizeof(char *))};
    folders.has_memory = folders.names != NULL;
    add_seeds_folder(&folders, chosen->file != NULL ? chosen->file : "");
    add_path_list(&folders, paths);
    life_rule_options rules = {.drops_marks = chosen->drops_marks,
                               .folders = (const char *const *)folders.names,
                               .users_folders = folders.count,
                               .read = read_rule_file};
    add_installed_folders(&folders);
    life_request asked = *request;
    asked.rules = &rules;
    life_status status = folders.has_memory ? life_load(seed, size, &asked, &chosen->library, out, report)
                                            : explain(report, LIFE_NO_MEMORY, "out of memory");
    for (int n = 0; n < folders.count; n++) {
        free(folders.names[n]);
    }
    free(folders.names);
    return status;
}
