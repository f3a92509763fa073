#include "suite/remote/script.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/output.h"
#include "suite/remote/link.h"
#include "suite/worker/protocol.h"

static const struct field fields[] = { FIELD(struct script, line, BYTES),
                                       FIELD(struct script, name, BYTES),
                                       FIELD(struct script, text, BYTES),
                                       { 0 } };

static int run_here(const struct script *script, char **output)
{
    const char *directory = make_temporary_directory();
    struct text line AUTO(text_free) = { 0 };

    write_file(directory, script->name, script->text, strlen(script->text));
    text_add(&line, "set -- ");
    text_add_shell_word(&line, directory);
    text_printf(&line, "; %s", script->line);
    const int status = run_command_within(line.data, 0, OUTPUT_IN_RECORD, output);
    remove_temporary_directory(directory);
    return status;
}

json_t *answer_script(const json_t *request)
{
    struct script script;
    char *output AUTO_FREE = NULL;

    record_read(request, fields, &script);
    const int status = run_here(&script, &output);
    json_t *answer = json_pack("{ss si ss}", "type", "script", "status", status, "output", output);
    record_free(fields, &script);
    return answer;
}

int run_script(const struct script *script, const struct device *device,
               const struct settings *settings, char **output)
{
    if (!device->remote)
        return run_here(script, output);
    json_t *request AUTO_DECREF = record_write(message_new("script"), fields, script);

    link_pool_enter(settings->links, false);
    json_t *answer AUTO_DECREF = ask_relay(device->remote, settings, request);
    link_pool_leave(settings->links);

    const char *printed = json_get_string(answer, "output");
    const int status = printed ? (int)json_get_count(answer, "status") : COMMAND_CUT_SHORT;
    *output = copy_string(printed ? printed : "the link of --remote dropped");
    return status;
}
