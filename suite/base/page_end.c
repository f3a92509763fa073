#include "suite/base/page_end.h"

#include <string.h>
#ifdef __unix__
#include <sys/mman.h>
#endif

void *copy_to_page_end(const void *bytes, size_t size)
{
    enum { ROOM = 1 << 20 };
#ifdef __unix__
    static unsigned char *start = MAP_FAILED;

    if (start == MAP_FAILED) {
        void *made = mmap(NULL, 2 * (size_t)ROOM, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

        if (made == MAP_FAILED || mprotect(made, ROOM, PROT_READ | PROT_WRITE) != 0)
            return NULL;
        start = made;
    }
#else
    static _Alignas(128) unsigned char start[ROOM];
#endif
    return size <= ROOM ? memcpy(start + ROOM - size, bytes, size) : NULL;
}
