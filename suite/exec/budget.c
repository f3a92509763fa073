#include "suite/exec/budget.h"

/* A task builds a second kernel after its first case, and some take longer than the mean. */
#define RESERVE 2

struct budget budget_of(double start, double seconds, size_t slots)
{
    return (struct budget){ .lock = PTHREAD_MUTEX_INITIALIZER,
                            .end = seconds > 0 ? start + seconds : 0,
                            .slots = slots };
}

bool budget_take(struct budget *b)
{
    pthread_mutex_lock(&b->lock);
    const bool has_time = b->end == 0 || now() < b->end;
    b->waiting -= b->waiting > 0;
    b->missed += !has_time;
    pthread_mutex_unlock(&b->lock);
    return has_time;
}

double budget_deadline(struct budget *b, double seconds)
{
    pthread_mutex_lock(&b->lock);
    b->begun++;
    b->seconds_to_begin += seconds;
    const double rounds = (double)b->waiting / (double)b->slots,
                 spare = b->end - now() - rounds * RESERVE * b->seconds_to_begin / (double)b->begun;
    pthread_mutex_unlock(&b->lock);
    return b->end == 0 ? 0 : now() + spare / (rounds + 1);
}
