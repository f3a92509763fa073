#include "suite/remote/transport.h"

#include "suite/base/files.h"
#include "suite/worker/protocol.h"

void transport_start(struct transport *t, const char *remote,
                     const struct driver_environment *environment, const struct settings *settings)
{
    *t = (struct transport){ .is_open = true,
                             .is_remote = remote,
                             .link = remote ? link_take(remote, settings) : NULL,
                             .dump_directory = settings->dump_directory };
    if (remote)
        link_send(t->link,
                  record_write(message_new("start"), driver_environment_fields, environment));
    else
        process_start(&t->process, environment);
}

void transport_send(struct transport *t, json_t *message)
{
    if (t->is_remote)
        link_send(t->link, message);
    else
        process_send(&t->process, message);
}

enum wait_event transport_wait(struct transport *t, struct countdown *limit, json_t **message)
{
    if (!t->is_remote)
        return process_wait(&t->process, limit, message);
    const enum wait_event event = link_wait(t->link, limit, message);
    if (!message_is(*message, "ended"))
        return event;
    json_decref(*message);
    *message = NULL;
    return EVENT_ENDED;
}

static void store_dump(const char *directory, const json_t *file)
{
    char *name = text_of_json(json_object_get(file, "name")),
         *path = format_string("%s/%s", directory, name ? name : ""),
         *parent = path_beside(path, ".");
    struct text bytes = bytes_of_json(json_object_get(file, "bytes"));

    /* The remote machine has no say in what is written outside the directory. */
    if (name && bytes.data && !strstr(path + strlen(directory), "/../")) {
        make_directory(parent);
        write_file(parent, base_name(path), bytes.data, bytes.length);
    }
    text_free(&bytes);
    free(parent);
    free(path);
    free(name);
}

struct group_ending transport_stop(struct transport *t, double grace, char **output)
{
    t->is_open = false;
    if (!t->is_remote)
        return process_stop(&t->process, grace, output);

    json_t *answer = link_ask(t->link, json_pack("{ss sf}", "type", "stop", "grace", grace));
    const json_t *dumps = json_object_get(answer, "dumps");
    const char *printed = json_get_string(answer, "output");
    const struct group_ending ending = { json_get_flag(answer, "signal"),
                                         (int)json_get_count(answer, "number") };

    t->link_dropped = !answer;
    if (output)
        *output = printed ? clean_text(printed, strlen(printed)) : NULL;
    for (size_t i = 0; t->dump_directory && i < json_array_size(dumps); i++)
        store_dump(t->dump_directory, json_array_get(dumps, i));
    json_decref(answer);
    link_give_back(t->link);
    return ending;
}
