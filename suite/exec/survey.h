/* Finds the installed drivers and their devices, each driver in a process of its own. */
#ifndef EXEC_SURVEY_H
#define EXEC_SURVEY_H

#include "suite/case/device.h"
#include "suite/plan/settings.h"

/* The devices that the settings select. Names broken drivers on standard error, and ends the
 * program if no device is left. */
struct survey survey_devices(const struct settings *settings);
/* All devices, and there may be none. It says nothing of broken drivers. */
struct survey survey_quietly(const struct settings *settings);
/* Leaves only the devices that `is_wanted` accepts. */
void survey_keep(struct survey *survey,
                 bool (*is_wanted)(const struct device *, const struct settings *),
                 const struct settings *settings);
void survey_free(struct survey *survey);
/* Ends the program if one of the selectors matches no device. */
void survey_require(const struct survey *survey, const struct string_list *selectors);
/* Such as "1:0". */
bool is_device_id(const char *selector);
bool device_is_selected(const struct device *device, const struct string_list *selectors);

#endif
