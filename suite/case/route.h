/* The ways by which a program reaches a device. */
#ifndef CASE_ROUTE_H
#define CASE_ROUTE_H

#include "suite/case/capability.h"

enum route { ROUTE_SOURCE, ROUTE_SPIRV, ROUTE_SPIRV_OPT, ROUTE_BINARY, ROUTE_LINK, ROUTE_COUNT };

extern const char *const route_names[ROUTE_COUNT];

/* A set of routes has a bit for each. */
#define ROUTE_BIT(route) (1U << (route))
#define ALL_ROUTES (ROUTE_BIT(ROUTE_COUNT) - 1)
#define FOR_EACH_ROUTE(route, set)                                                                 \
    for (enum route route = next_route(set, 0); (route) < ROUTE_COUNT;                             \
         (route) = next_route(set, (route) + 1))
/* The first of the set from `from` on, or ROUTE_COUNT. */
enum route next_route(unsigned set, unsigned from);

/* Adds names that commas separate, or "all". Returns NULL, or what is wrong. */
const char *routes_parse(const char *names, unsigned *set);

bool route_is_spirv(enum route route);
/* Whether the driver is given a module that another compiler made. `own_compiler` says that the
 * user has named one. */
bool route_is_offline(enum route route, bool own_compiler);
uint64_t route_needs(enum route route, bool own_compiler);

/* A test's name for a reader, with " via ROUTE" unless that is the source. To be freed. */
char *routed_name(const char *test, enum route route);
/* The key "via", which is absent for the source. The getter gives -1 for an unknown name. */
void json_set_route(json_t *object, enum route route);
int json_get_route(const json_t *object);

#endif
