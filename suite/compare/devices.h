/* Finds the devices that help to judge the user's own kernels: that of --against, and Oclgrind. */
#ifndef COMPARE_DEVICES_H
#define COMPARE_DEVICES_H

#include "suite/case/device.h"
#include "suite/plan/settings.h"

/* Sets `peer` and `oclgrind`, which last as long as the process. Ends the program unless --against
 * selects exactly one device. */
void find_helpers(struct settings *settings);
/* The peer is under test only if --device selects it. */
bool device_is_under_test(const struct device *device, const struct settings *settings);
/* Takes the others out. Ends the program if none is left. */
void keep_devices_under_test(struct survey *survey, const struct settings *settings);

#endif
