/* Checkers for sub-groups. The device decides which items form one, and tells in "map": a row each
 * for the sub-group's id, the lane, its size, the number of sub-groups, and their largest size. */
#ifndef REFERENCE_SUBGROUP_H
#define REFERENCE_SUBGROUP_H

#include "reference/checker.h"

#define MAP_ROWS 5

/* The ids and the lanes divide each group, and each sub-group has the results of the team reference
 * in the fact "kind". If the fact "rows" is not 0, only the rows of its bits are judged.
 *
 * The rest of the map is judged only under the fact "of_mapping", so that a wrong count does not
 * hide the results. Under "host_asks", "told" has the host's largest size and number. */
bool check_sub_groups(struct evidence *e);

#endif
