/* What a driver's build log gives as the reason for a refusal. Logs have no standard form. */
#ifndef RESULT_BUILD_LOG_H
#define RESULT_BUILD_LOG_H

/* Stands in a message for the part of a long log that is left out. */
#define LOG_GAP "\n[...]\n"

/* The line that best says why, from its "error: " on if it has that. It is never a warning, a
 * heading or quoted source. To be freed; NULL if there is none. */
char *reason_in_log(const char *log);
/* The same, for the message of a refused build, whose first line is clcheck's own. */
char *reason_for_refusal(const char *message);
/* Its start, and its reason if that comes later. To be freed. */
char *shortened_log(const char *log);

#endif
