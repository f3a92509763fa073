/* A case that can be changed without changing the one that it was made from. */
#ifndef CASE_VIEW_H
#define CASE_VIEW_H

#include "suite/case/case.h"
#include "suite/case/device.h"
#include "suite/case/provider.h"

/* It has lists of its own, and borrows all strings and bytes from the original. */
struct test_case *case_view(const struct test_case *original);
/* A view that another device can run, as far as that can be had: from source, in a version of
 * OpenCL C that the device has, and with buffers for shared virtual memory that it lacks. It is
 * judged by nothing, so every buffer is an open output. */
struct test_case *case_for_other_device(const struct test_case *original,
                                        const struct device *device);
/* Gives every unit these further options. */
void case_add_options(struct test_case *view, const char *options);
/* The same, and takes out `old`, which may be NULL. */
void case_replace_options(struct test_case *view, const char *old, const char *new);
/* A test whose only case is this one, which has one unit of source and must outlive the test. */
struct test test_of_case(const struct test_case *c);

#endif
