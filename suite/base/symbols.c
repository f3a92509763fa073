#include "suite/base/symbols.h"

#include <dlfcn.h>
#include <link.h>
#include <stdatomic.h>
#include <stddef.h>

symbol_finder *real_dlsym(void)
{
    /* The first is that of today. Before it, each processor had its own. */
    static const char *const versions[] = {
        "GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.27",
        "GLIBC_2.4",  "GLIBC_2.3",   "GLIBC_2.2",  "GLIBC_2.0"
    };
    static symbol_finder *_Atomic found;

    for (size_t i = 0; !found && i < sizeof versions / sizeof *versions; i++)
        found = __extension__(symbol_finder *) dlvsym(RTLD_NEXT, "dlsym", versions[i]);
    return found;
}

void *library_with(const char *name)
{
    struct link_map *library = NULL;

    dlinfo(dlopen(NULL, RTLD_LAZY), RTLD_DI_LINKMAP, &library);
    for (; library; library = library->l_next) {
        void *handle = *library->l_name ? dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD) : NULL;
        const void *found = handle ? real_dlsym()(handle, name) : NULL;

        if (found)
            return handle;
        if (handle)
            dlclose(handle);
    }
    return NULL;
}
