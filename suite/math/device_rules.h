/* The rules of floating point that hold for a device and for a case. */
#ifndef MATH_DEVICE_RULES_H
#define MATH_DEVICE_RULES_H

#include "reference/math/rules.h"
#include "suite/case/device.h"

/* By what the device advertises, and by these build options, which may be NULL. */
struct float_rules float_rules_of(const struct device *device, const char *options);
/* With the test's own options and those of --build-options. What makes them strict for the types of
 * these TYPE_BITs is added to the case's needs, so that a reproducer asks for it. */
struct float_rules trial_rules(struct trial *t, unsigned types);

#endif
