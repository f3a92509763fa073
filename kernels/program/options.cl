/* What its options define gives the factor and the term. Its own names are none of theirs. */
#if defined(SHORT_NAMES)
#define FACTOR (x + y + z + p + a + b)
#define TERM (c + i + n + T + N)
#elif defined(COMMON_NAMES)
#define FACTOR (size + count + value + offset)
#define TERM (image + coord + data + mask)
#else
#define FACTOR (BARE + FIRST * SECOND EMPTY)
#define TERM (EARLIER + LATER)
#endif

kernel void of_options(global const uint *given, global uint *made)
{
    made[get_global_id(0)] = FACTOR * given[get_global_id(0)] + min(TERM, 1000);
}
