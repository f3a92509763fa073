/* Counts by label, as results hold them: "label=count" words with blanks between. */
#ifndef RESULT_HISTOGRAM_H
#define RESULT_HISTOGRAM_H

#include "suite/base/json.h"

/* Adds the words to an object from label to count, which may still be NULL. So may the words. */
void histogram_add(json_t **histogram, const char *words);
/* Its words, each after a blank. */
void histogram_print(struct text *text, json_t *histogram);
/* Replaces `words`, which may be NULL, by the sum of the two. */
void histogram_add_words(char **words, const char *more);
uint64_t histogram_total(json_t *histogram);

#endif
