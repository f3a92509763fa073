#include "suite/remote/transport.h"

#include "suite/base/files.h"
#include "suite/base/output.h"
#include "suite/worker/protocol.h"

void transport_start(struct transport *c, const char *remote, const char *library,
                     const struct settings *settings)
{
    *c = (struct transport){ .is_open = true,
                             .is_remote = remote,
                             .dump_directory = settings->dump_directory };
    if (!remote) {
        process_start(&c->process, library, settings);
        return;
    }
    c->link = link_take(remote, settings);
    link_send(c->link,
              typed(MESSAGE_START, json_pack("{so so so}", "library", json_of_text(library),
                                             "wrapper", json_of_text(settings->wrapper), "cache",
                                             json_of_text(settings->cache_directory))));
}

void transport_send(struct transport *c, json_t *message)
{
    if (c->is_remote)
        link_send(c->link, message);
    else
        process_send(&c->process, message);
}

enum wait_event transport_wait(struct transport *c, struct countdown *limit, json_t **message)
{
    if (!c->is_remote)
        return process_wait(&c->process, limit, message);
    const enum wait_event event = link_wait(c->link, limit, message);
    if (type_of(*message) != MESSAGE_ENDED)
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

static struct ending stop_remote_worker(const struct transport *c, double grace, char **output)
{
    json_t *answer = link_ask(c->link, typed(MESSAGE_STOP, json_pack("{sf}", "grace", grace)));
    const json_t *dumps = json_object_get(answer, "dumps");
    const char *printed = json_get_string(answer, "output");
    const struct ending ending = { !answer                           ? BY_DROPPED_LINK
                                   : json_get_flag(answer, "signal") ? BY_SIGNAL
                                                                     : BY_EXIT,
                                   (int)json_get_count(answer, "number") };

    if (output)
        *output = printed ? clean_text(printed, strlen(printed)) : NULL;
    for (size_t i = 0; c->dump_directory && i < json_array_size(dumps); i++)
        store_dump(c->dump_directory, json_array_get(dumps, i));
    json_decref(answer);
    link_give_back(c->link);
    return ending;
}

struct ending transport_stop(struct transport *c, double grace, char **output)
{
    const struct ending ending = c->is_remote ? stop_remote_worker(c, grace, output)
                                              : process_stop(&c->process, grace, output);

    *c = (struct transport){ 0 };
    return ending;
}
