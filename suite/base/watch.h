/* Files that every new worker reads again, so that they must stay as they are during a run. */
#ifndef BASE_WATCH_H
#define BASE_WATCH_H

/* Only before there are threads. NULL is ignored. */
void watch_file(const char *path);
/* Ends the program if one has changed. */
void require_files_unchanged(void);

#endif
