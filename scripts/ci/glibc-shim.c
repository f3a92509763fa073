/* For test-musl. Debian has no OpenCL driver for musl, so this lets a musl process load its PoCL,
 * which was built for glibc. It has what that needs beyond musl; test-musl adds the other names. */
#include <ctype.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Defines glibc's function `name`. */
#define GLIBC(type, name, ...)                                                                     \
    type shim_##name(__VA_ARGS__) __asm__(#name);                                                  \
    type shim_##name(__VA_ARGS__)

#define PRINTS(call)                                                                               \
    {                                                                                              \
        va_list list;                                                                              \
        va_start(list, format);                                                                    \
        const int length = call;                                                                   \
        va_end(list);                                                                              \
        return length;                                                                             \
    }
#define RETURNS(value)                                                                             \
    {                                                                                              \
        return value;                                                                              \
    }

/* clang-format off */
/* NOLINTBEGIN(misc-unused-parameters,clang-analyzer-*): the checks of _FORTIFY_SOURCE are left out */
GLIBC(int, __asprintf_chk, char **to, int flag, const char *format, ...) PRINTS(vasprintf(to, format, list))
GLIBC(int, __fprintf_chk, FILE *to, int flag, const char *format, ...) PRINTS(vfprintf(to, format, list))
GLIBC(int, __printf_chk, int flag, const char *format, ...) PRINTS(vprintf(format, list))
GLIBC(int, __sprintf_chk, char *to, int flag, size_t room, const char *format, ...) PRINTS(vsprintf(to, format, list))
GLIBC(int, __snprintf_chk, char *to, size_t most, int flag, size_t room, const char *format, ...)
    PRINTS(vsnprintf(to, most, format, list))
GLIBC(int, __vfprintf_chk, FILE *to, int flag, const char *format, va_list list) RETURNS(vfprintf(to, format, list))
GLIBC(int, __vsnprintf_chk, char *to, size_t most, int flag, size_t room, const char *format, va_list list)
    RETURNS(vsnprintf(to, most, format, list))
GLIBC(void *, __memcpy_chk, void *to, const void *from, size_t bytes) RETURNS(memcpy(to, from, bytes))
GLIBC(void *, __memmove_chk, void *to, const void *from, size_t bytes) RETURNS(memmove(to, from, bytes))
GLIBC(void *, __memset_chk, void *to, int byte, size_t bytes) RETURNS(memset(to, byte, bytes))
GLIBC(char *, __stpcpy_chk, char *to, const char *from) RETURNS(stpcpy(to, from))
GLIBC(char *, __strcat_chk, char *to, const char *from) RETURNS(strcat(to, from))
GLIBC(char *, __strcpy_chk, char *to, const char *from) RETURNS(strcpy(to, from))
GLIBC(char *, __strncpy_chk, char *to, const char *from, size_t most) RETURNS(strncpy(to, from, most))
GLIBC(ssize_t, __read_chk, int file, void *to, size_t bytes) RETURNS(read(file, to, bytes))
GLIBC(int, fcntl64, int file, int command, long argument) RETURNS(fcntl(file, command, argument))
GLIBC(void *, __sched_cpualloc, size_t count) RETURNS(calloc(count / 8 + 8, 1))
GLIBC(int, _dl_find_object, void) RETURNS(-1)
GLIBC(void *, __duplocale, void *locale) RETURNS(locale)
GLIBC(int, nothing, void) RETURNS(0)
GLIBC(void, never, void) { abort(); }
/* NOLINTEND(misc-unused-parameters,clang-analyzer-*) */
/* clang-format on */

const uint32_t shim_zeros[4];

const void *const *classes(void) __asm__("__ctype_b_loc");
const void *const *lower_case(void) __asm__("__ctype_tolower_loc");
const void *const *upper_case(void) __asm__("__ctype_toupper_loc");

/* libstdc++ reads three tables out of glibc's locale, after its 13 categories. */
GLIBC(void *, __newlocale, void)
{
    static const void *locale[29];

    locale[13] = *classes();
    locale[14] = *lower_case();
    locale[15] = *upper_case();
    return locale;
}

/* glibc's initialiser marks a mutex as recursive in its fifth word, and musl looks at the first. */
GLIBC(int, pthread_mutex_lock, int *words)
{
    if (words[0] == 0 && words[4] == 1 && words[5] == 0) {
        words[0] = 1;
        words[4] = 0;
    }
    return pthread_mutex_timedlock((pthread_mutex_t *)words, &(struct timespec){ INT32_MAX, 0 });
}
