/* For a library that is preloaded, and stands in for `dlsym`. It needs the GNU C library. */
#ifndef BASE_SYMBOLS_H
#define BASE_SYMBOLS_H

typedef void *symbol_finder(void *handle, const char *name);

/* The C library's own `dlsym`. */
symbol_finder *real_dlsym(void);
/* The handle of the first loaded library in which the name is found, or NULL. That library then
 * stays loaded. */
void *library_with(const char *name);

#endif
