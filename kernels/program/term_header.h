/* Reaches the driver as deep/er/term.h. */
#define TERM (10 * FACTOR)
