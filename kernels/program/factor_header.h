/* Reaches the driver as factor.h. */
#define FACTOR 3

uint scaled(uint x)
{
    return FACTOR * x;
}
