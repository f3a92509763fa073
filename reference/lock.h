/* Checkers for locks. The device decides who holds a lock when. These check that its choice was
 * a possible one, then replay it to derive every read and the final record. */
#ifndef REFERENCE_LOCK_H
#define REFERENCE_LOCK_H

#include "reference/checker.h"

/* Locks that change hands in rounds: where any item waits for a free lock, exactly one gets it.
 * "log" has a holder's slot plus 1, or 0, for each lock and round. If the fact "shared" is set, all
 * groups share the locks; otherwise each has its own. */
bool check_lock_rounds(struct evidence *e);
/* The same, and each holder has printed a line. */
bool check_lock_printed(struct evidence *e);
/* A lock that is taken by trying: "turns" has each attempt's place among the holders, from 1, or 0
 * if it gave up. At least the fact "least_holders" of them must have succeeded. */
bool check_lock_turns(struct evidence *e);
/* A lock for one writer or many readers, in rounds: in each, either one waiting writer holds it, or
 * all waiting readers do. "turns" has each item's round plus 1, or 0. */
bool check_reader_writer(struct evidence *e);

#endif
