/* --against: the other device, whose outputs stand in for the right answers that a case lacks. */
#ifndef COMPARE_PEER_H
#define COMPARE_PEER_H

#include "suite/exec/runner.h"

struct peer;

/* `tested` is the device under test. Both must outlive the peer. */
struct peer *peer_open(const struct device *tested, const struct settings *settings);
/* It may be NULL. */
void peer_close(struct peer *peer);

/* Runs the case there, with every buffer as an open output. */
struct result peer_carry_out(struct peer *peer, const struct test_case *c, json_t **outputs,
                             double launch_seconds);
/* Gives the job's case the other device's answers, for those open outputs that it gives alike in
 * two runs. */
void peer_complete(struct peer *peer, const struct job *job, struct test_case *c);
/* Takes the result of the job on the tested device, with its outputs, and makes it the final one.
 */
void peer_compare(struct peer *peer, const struct job *job, const json_t *outputs,
                  struct result *result);

#endif
