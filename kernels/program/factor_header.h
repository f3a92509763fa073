/* Reaches the driver as factor.h. */
#ifndef FACTOR
#define FACTOR 3

uint scaled(uint x)
{
    return FACTOR * x;
}
#endif
