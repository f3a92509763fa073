#include "suite/remote/proof.h"

#include "suite/base/command.h"
#include "suite/base/files.h"
#include "suite/base/output.h"
#include "suite/remote/link.h"
#include "suite/worker/protocol.h"

static bool compiles(const char *directory, const char *text, char **output)
{
    struct text quoted = { 0 };

    write_file(directory, "repro.c", text, strlen(text));
    text_add_shell_word(&quoted, directory);
    /* A compiler that is killed leaves its temporary files behind. */
    char *line = format_string("TMPDIR=%s " C_COMPILER " %s/repro.c -lOpenCL -o %s/repro",
                               quoted.data, quoted.data, quoted.data);
    int status = run_command_within(line, 0, OUTPUT_IN_RECORD, output);
    free(line);
    text_free(&quoted);
    return status == 0;
}

/* Whether it is the machine that is lacking, and not repro.c. */
static enum proof explain_refusal(const char *directory, char **output)
{
    static const char least[] = "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/cl_ext.h>\n"
                                "cl_name_version version;\n"
                                "int main(void) { return clGetPlatformIDs(0, 0, 0); }\n";
    char *said;
    bool able = compiles(directory, least, &said);

    if (!able) {
        free(*output);
        *output =
            format_string("that needs a C compiler, the OpenCL headers and libOpenCL:\n%s", said);
    }
    free(said);
    return able ? PROOF_BROKEN : PROOF_UNTRIED;
}

static enum proof prove_here(const char *text, const struct device *device,
                             const struct settings *settings, bool in_place, char **output)
{
    const char *directory = make_temporary_directory();
    struct text quoted = { 0 }, line = { 0 };
    enum proof proof;

    if (compiles(directory, text, output)) {
        free(*output);
        text_add_shell_word(&quoted, directory);
        add_driver_prefix(&line, device->library, settings);
        text_printf(&line, "%s/repro %u:%u %s", quoted.data, device->platform_index,
                    device->device_index, in_place ? "." : quoted.data);
        int status = run_command_within(line.data, 0, OUTPUT_IN_RECORD, output);
        proof = status == EXIT_UNEXPECTED         ? PROOF_SHOWN
                : status == EXIT_EXPECTED         ? PROOF_FAILED
                : status == REPRODUCER_NO_OVERLAP ? PROOF_NO_OVERLAP
                                                  : PROOF_BROKEN;
    } else {
        proof = explain_refusal(directory, output);
    }
    text_free(&line);
    text_free(&quoted);
    remove_temporary_directory(directory);
    return proof;
}

json_t *answer_proof(const json_t *order)
{
    struct device device = device_from_json(json_object_get(order, "device"));
    char *text = text_of_json(json_object_get(order, "text")),
         *wrapper = text_of_json(json_object_get(order, "wrapper")), *output;

    device.library = text_of_json(json_object_get(order, "library"));
    const enum proof proof =
        prove_here(text, &device, &(struct settings){ .wrapper = wrapper }, false, &output);
    json_t *answer = json_pack("{si so}", "proof", (int)proof, "output", json_of_text(output));
    free(output);
    free(wrapper);
    free(text);
    device_free(&device);
    return typed(MESSAGE_PROVE, answer);
}

enum proof prove_program(const char *text, const struct device *device,
                         const struct settings *settings, bool in_place, char **output)
{
    if (!device->remote)
        return prove_here(text, device, settings, in_place, output);

    json_t *order = json_pack("{so so so so}", "text", json_of_text(text), "device",
                              device_to_json(device), "library", json_of_text(device->library),
                              "wrapper", json_of_text(settings->wrapper));
    links_enter(false);
    json_t *answer = ask_relay(device->remote, settings, typed(MESSAGE_PROVE, order));
    links_leave();

    const char *said = json_get_string(answer, "output");
    const enum proof proof =
        said ? (enum proof)MIN(json_get_count(answer, "proof"), PROOF_BROKEN) : PROOF_BROKEN;
    *output = said ? format_string(
                         "%s%s", proof == PROOF_UNTRIED ? "on the machine of --remote, " : "", said)
                   : copy_string("the link of --remote dropped");
    json_decref(answer);
    return proof;
}
