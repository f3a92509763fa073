/* For caller.cl. */
uint halved(uint x)
{
    return x / 2;
}
