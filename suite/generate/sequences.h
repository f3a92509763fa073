/* Makes a sequence of host calls from a seed. */
#ifndef GENERATE_SEQUENCES_H
#define GENERATE_SEQUENCES_H

#include "reference/sequence.h"
#include "suite/case/device.h"
#include "suite/generate/constructs.h"

/* It is valid, and has nothing that the device lacks. */
struct sequence generate_sequence(uint64_t seed, const struct device *device);

/* ---- sequence_constructs.c ---- */
struct constructs constructs_of_call(const struct sequence *s, const struct host_call *c);

#endif
