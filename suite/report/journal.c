#include "suite/report/journal.h"

#include "suite/core/files.h"

#include <unistd.h>

static void write_line(struct journal *j, json_t *object)
{
    char *line = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(10));

    fprintf(j->file, "%s\n", line);
    flush_file(j->file, j->path);
    free(line);
    json_decref(object);
}

void journal_check_directory(const char *directory)
{
    char *path = format_string("%s/" RESULTS_FILE, directory);

    make_directory(directory);
    if (access(path, F_OK) == 0)
        fatal("%s holds earlier results; name another directory, or remove them", path);
    free(path);
}

struct journal journal_create(const char *directory, const struct plan *plan)
{
    struct journal j = { .path = format_string("%s/" RESULTS_FILE, directory) };
    json_t *head = json_pack("{ss si ss}", "type", "run", "format", RESULTS_FORMAT, "version",
                             PACKAGE_VERSION);
    json_t *devices = json_array();

    j.file = create_file(j.path);
    json_set_seed(head, plan->settings->seed);
    json_set_string(head, "profile", profile_names[plan->settings->shapes.profile]);
    for (size_t d = 0; d < plan->survey->count; d++)
        json_array_append_new(devices, device_to_json(&plan->survey->devices[d]));
    json_object_set_new(head, "devices", devices);
    write_line(&j, head);
    return j;
}

void journal_case(struct journal *j, const struct result *result)
{
    j->statuses[result->status]++;
    if (j->file)
        write_line(j, result_to_json(result));
}

void journal_notice(struct journal *j, const char *message, bool problem)
{
    char *clean = clean_text(message, strlen(message));

    if (j->file)
        write_line(j,
                   json_pack("{ss sb ss}", "type", "notice", "problem", problem, "message", clean));
    free(clean);
}

void journal_close(struct journal *j, bool complete)
{
    if (!j->file)
        return;
    json_t *counts = json_object();
    for (size_t s = 0; s < STATUS_COUNT; s++)
        if (j->statuses[s])
            json_set_count(counts, status_names[s], j->statuses[s]);
    write_line(j, json_pack("{ss sb so}", "type", "end", "complete", complete, "counts", counts));
    close_file(j->file, j->path);
    free(j->path);
}
