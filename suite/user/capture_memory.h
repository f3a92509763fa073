/* The buffers, arguments and steps of one captured launch. */
#ifndef USER_CAPTURE_MEMORY_H
#define USER_CAPTURE_MEMORY_H

#include "suite/case/describe.h"
#include "suite/case/options.h"
#include "suite/user/capture_file.h"

/* With `answering`, the memory after the launch is the right answer. Without, it is left open. */
void describe_captured_launch(struct trial *t, const struct capture *capture, const json_t *launch,
                              const struct case_options *answering);

#endif
