/* Every kernel of this family makes a * x + b of each item's x, with an a and a b of its own. So
 * the result tells whose code ran. Each item has its own element of `in` and `out`. */

#define PARAMETERS global const uint *in, global uint *out
#define X in[get_global_id(0)]
#define RESULT out[get_global_id(0)]
