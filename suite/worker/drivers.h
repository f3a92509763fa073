/* Finds the libraries of this machine's drivers, without loading any. */
#ifndef WORKER_DRIVERS_H
#define WORKER_DRIVERS_H

#include "suite/base/json.h"

/* Takes the files of --icd, or none for the installed drivers. Returns an array of objects, each
 * with its "library" and the "origin" that named it. If there is none, one empty object stands for
 * whatever the loader finds. File names are as json_of_text gives them. */
json_t *find_drivers(const json_t *icds);

#endif
