// Where rule files are sought: beside the seed, on the path list LIFE_RULES, among ours, and then Golly's.
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "standalone.h"

// ---- Reading one ----

static int copy_to_sink(int file, const life_sink *sink) {
    char bytes[BUFSIZ];
    ssize_t size = read(file, bytes, sizeof bytes);
    while (size > 0 && sink->write(sink->context, bytes, (size_t)size)) {
        size = read(file, bytes, sizeof bytes);
    }
    return size < 0 ? errno : 0;
}

// Anything but a regular file counts as missing: a pipe or a device could keep us waiting for ever.
static int read_rule_file(void *context, const char *path, const life_sink *sink) {
    (void)context;
    struct stat info;
    int error = stat(path, &info) != 0 ? errno : S_ISREG(info.st_mode) ? 0 : ENOENT;
    int file = error == 0 ? open(path, O_RDONLY | O_NONBLOCK) : -1;
    if (error == 0) {
        error = file >= 0 ? copy_to_sink(file, sink) : errno;
    }
    if (file >= 0) {
        close(file);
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
    char *name = NULL;
    folders->has_memory = folders->has_memory && asprintf(&name, "%.*s%s", (int)length, start, ending) >= 0;
    if (folders->has_memory) {
        folders->names[folders->count++] = name;
    }
}

static void add_folder_beside(folder_list *folders, const char *file, const char *ending) {
    const char *slash = strrchr(file, '/');
    add_folder(folders, slash != NULL ? file : ".", slash != NULL ? (size_t)(slash - file) : 1, ending);
}

// Empty entries are skipped.
static void add_path_list(folder_list *folders, const char *paths) {
    for (paths += strspn(paths, ":"); *paths != '\0'; paths += strspn(paths, ":")) {
        size_t length = strcspn(paths, ":");
        add_folder(folders, paths, length, "");
        paths += length;
    }
}

static void add_installed_folders(folder_list *folders) {
    char program[PATH_MAX];
    if (realpath("/proc/self/exe", program) != NULL || realpath(program_invocation_name, program) != NULL) {
        add_folder_beside(folders, program, "/life/_rules");
    }
    add_path_list(folders, "/usr/share/golly/Rules:/usr/local/share/golly/Rules");
    const char *home = getenv("HOME");
    if (home != NULL && home[0] != '\0') {
        add_folder(folders, home, strlen(home), "/.golly/Rules");
    }
}

life_status load_with_rule_files(const char *seed, size_t size, const life_request *request,
                                 const options *chosen, life_universe **out, life_report *report) {
    const char *listed = getenv("LIFE_RULES");
    const char *paths = listed != NULL ? listed : "";
    folder_list folders = {.names = calloc(FIXED_FOLDERS + strlen(paths) + 1, sizeof(char *))};
    folders.has_memory = folders.names != NULL;
    add_folder_beside(&folders, chosen->file != NULL ? chosen->file : "", "");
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
