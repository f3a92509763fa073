/* The remote end of a link. It starts and stops workers on its own machine, and passes their
 * messages on. It never calls OpenCL, so it lives to say how a worker has ended. Its own messages:
 *
 *   to the relay            from the relay
 *   drivers                 drivers, with those of its machine and their devices
 *   start                   ended, once the worker has
 *   stop                    stop, with how the worker ended, its output and its dumps
 *   script                  script, with its status and its output
 *                           heartbeat, several times a second while the host waits
 *
 * A heartbeat tells a slow or dead link from a silent driver. It has the "bytes" and the "requests"
 * that the relay has read, and the seconds of "silence" of a worker that owes an answer. */
#ifndef REMOTE_RELAY_H
#define REMOTE_RELAY_H

/* A relay's first line has this, its number of processors, and its release. */
#define GREETING "clcheck relay: "

/* The two ends describe the same cases only if they are built from the same source, and cases
 * travel in the byte order of their machine. To be freed. */
char *own_release(void);
int relay_main(void);

#endif
