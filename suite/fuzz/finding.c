#include "suite/fuzz/finding.h"

#include "suite/base/files.h"
#include "suite/base/interrupt.h"
#include "suite/reproduce/header_file.h"

char *kernel_file_text(struct generated *kernel, const struct device *device,
                       const struct case_options *options)
{
    char *all = build_options(&kernel->test, device, &kernel->shape, options->build_options);
    char *text = header_file_text(generated_answer(kernel), generated_program(kernel), all);

    free(all);
    return text;
}

/* The report compares with the other CPU devices only, since this kernel may hang any device. */
enum proof finding_write(const struct finding *finding, struct fuzzer *fuzzer,
                         const struct survey *survey, const char *directory)
{
    struct generated *kernel = batch_subject(&finding->batch);
    struct failure failure = { .job = generated_job(kernel, finding->result.seed, fuzzer->route),
                               .result = finding->result,
                               .failed = 1,
                               .tries = 1 };
    const struct task own = { .test = &kernel->test,
                              .route = fuzzer->route,
                              .device = fuzzer->device };
    struct plan plan = { 0 };
    struct session *session = fuzzer_session(fuzzer);
    char *text = kernel_file_text(kernel, fuzzer->device, &fuzzer->settings.cases), *output = NULL;

    make_directory(directory);
    write_file(directory, FINDING_FILE, text, strlen(text));
    for (const struct device *d = survey->devices; d < survey->devices + survey->count; d++)
        if (may_launch(d, true))
            APPEND(plan.tasks, plan.task_count,
                   (struct task){ .test = own.test, .route = own.route, .device = d });

    const struct bundle bundle = {
        .directory = directory,
        .settings = &fuzzer->settings,
        .plan = &plan,
        .task = &own,
        .session = session,
        .failure = &failure,
        .replay = finding->result.replay,
        .risk = *fuzzer->hung ? ALL_MAY_HANG : VARIANTS_MAY_HANG,
    };
    enum proof proof = interrupted() ? PROOF_UNTRIED : bundle_write_program(&bundle, &output);
    if (!interrupted() && proof != PROOF_NO_MODULE)
        bundle_write_report(&bundle, proof, output);
    free(output);
    free(text);
    free(plan.tasks);
    return proof;
}
