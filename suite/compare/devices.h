/* Finds the devices that give a second opinion on the user's own kernels: that of --against, and
 * Oclgrind. */
#ifndef COMPARE_DEVICES_H
#define COMPARE_DEVICES_H

#include "suite/plan/settings.h"

struct other_devices {
    struct survey oclgrind, peers[2];
};

/* Sets `peer`, `oclgrind` and `second_opinions`. The devices last until what is returned is freed.
 * Ends the program unless --against selects exactly one device. */
struct other_devices install_second_opinions(struct settings *settings);
void other_devices_free(struct other_devices *others);
/* The peer is under test only if --device selects it. */
bool device_is_under_test(const struct device *device, const struct settings *settings);
/* Takes the others out. Ends the program if none is left. */
void keep_devices_under_test(struct survey *survey, const struct settings *settings);

#endif
