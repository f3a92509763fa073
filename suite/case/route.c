#include "suite/case/route.h"

#include <strings.h>

const char *const route_names[ROUTE_COUNT] = { "source", "spirv", "spirv-opt", "binary", "link" };

enum route next_route(unsigned set, unsigned from)
{
    while (from < ROUTE_COUNT && !(set & ROUTE_BIT(from)))
        from++;
    return (enum route)from;
}

const char *routes_parse(const char *names, unsigned *set)
{
    FOR_EACH_FIELD(name, names, ',') {
        const int route = find_name(route_names, ROUTE_COUNT, name = trim(name));
        if (route < 0 && strcasecmp(name, "all") != 0)
            return "a route is source, spirv, spirv-opt, binary, link or all";
        *set |= route < 0 ? ALL_ROUTES : ROUTE_BIT(route);
    }
    return NULL;
}

bool route_is_spirv(enum route route)
{
    return route == ROUTE_SPIRV || route == ROUTE_SPIRV_OPT;
}

bool route_is_offline(enum route route, bool own_compiler)
{
    return route_is_spirv(route) || (route == ROUTE_BINARY && own_compiler);
}

uint64_t route_needs(enum route route, bool own_compiler)
{
    if (route_is_offline(route, own_compiler))
        return route_is_spirv(route) ? NEED(SPIRV) : 0;
    return NEED(COMPILER) | (route == ROUTE_LINK ? NEED(LINKER) : 0);
}

char *routed_name(const char *test, enum route route)
{
    return route == ROUTE_SOURCE ? copy_string(test)
                                 : format_string("%s via %s", test, route_names[route]);
}

void json_set_route(json_t *object, enum route route)
{
    json_set_string(object, "via", route == ROUTE_SOURCE ? NULL : route_names[route]);
}

int json_get_route(const json_t *object)
{
    if (!json_object_get(object, "via"))
        return ROUTE_SOURCE;
    return find_name(route_names, ROUTE_COUNT, json_get_string(object, "via"));
}
