/* The other device, whose outputs stand in for the right answers that a case lacks. Without one, a
 * capture's own outputs do, and the tested device shows how far they may be missed. */
#ifndef COMPARE_PEER_H
#define COMPARE_PEER_H

#include "suite/exec/runner.h"

struct peer;

/* `tested` is the device under test. Both must outlive the peer. */
struct peer *peer_open(const struct device *tested, const struct settings *settings);
/* For cases that Oclgrind has found free of races. Oclgrind is the other device if there is none.
 */
struct peer *peer_open_for_checked_cases(const struct device *tested,
                                         const struct settings *settings);
/* It may be NULL. */
void peer_close(struct peer *peer);
const char *peer_name(const struct peer *peer);

/* Takes the result of the job on the tested device, with its outputs, and makes it the final one.
 */
void peer_compare(struct peer *peer, const struct job *job, const json_t *outputs,
                  struct result *result);
/* Gives the job's case the answers and the sets by which that has judged it. */
void peer_complete(struct peer *peer, const struct job *job, struct test_case *c);

/* ---- The same in steps, for a case that is at hand ---- */

/* Runs it there. If it passes, its open outputs get their answers. */
struct result peer_answer(struct peer *peer, struct test_case *c, double launch_seconds);
/* These two are for the case that was answered last. The result of the first is to be freed. */
struct result peer_judge(struct peer *peer, const struct test_case *c, const json_t *outputs);
void peer_widen(struct peer *peer, struct test_case *c, const json_t *outputs);
/* Whether that judgement found outputs that the specification leaves open. */
bool peer_met_open_values(const struct peer *peer);

#endif
