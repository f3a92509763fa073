#include "suite/math/formulas.h"

#define OF_OPTIONS "OpenCL API 3.0, Optimization Options"
#define OF_PRAGMAS "OpenCL C 3.0, Floating-point Macros and Pragmas"
#define OF_DENORMALS "OpenCL C 3.0, INF, NaN and Denormalized Numbers"
#define OF_ULPS "OpenCL C 3.0, Relative Error as ULPs"

/* clang-format off */
const struct formula_kind formula_kinds[] = {
    { "grouping", OF_OPTIONS, .formulas = {
        "a = x + y; r = a - y", "a = x - y; r = a + y", "a = x + y; r = a + z", "a = y + z; r = x + a",
        "a = x + 1024; r = a - 1024", "a = x + 0x1.8p10; r = a + 0x1.4p-1", "a = x * y; r = a * z",
        "a = x * 3; r = a * 7", "a = x * x; b = a * x; r = b * x", "a = x + x; b = a + x; c = b + x; r = c + x",
        "a = x + y; r = a * z", "a = x + y; b = a - x; c = a - b; d = x - c; e = y - b; r = d + e",
        "a = x + y; b = a + z; r = b - x", "a = x + y; b = x + z; r = a - b", "r = x; r += y; r -= z; r *= y" } },
    { "contraction", OF_PRAGMAS, .formulas = {
        "r = x * y + z", "r = x * y - z" } },
    { "across-statements", OF_PRAGMAS, .formulas = {
        "a = x * y; r = a + z", "a = x * y; r = a - z", "a = x * y; r = z - a", "a = x * x; b = y * y; r = a - b",
        "a = x * z; b = y * z; r = a + b", "a = x * 3; r = a + y", "r = x; r *= y; r += z" } },
    { "contraction-off", OF_PRAGMAS, .formulas = {
        "r = x * y + z", "r = x * y - z", "r = x * x - y", "r = x * 3 + y", "a = x * y; r = a + z" }, .contraction_off = true },
    { "division", OF_ULPS, .formulas = {
        "r = x / 3", "r = x / 10", "r = x / 0x1.cp14", "r = x / 4", "r = 3 / x", "r = x / x", "r = x; r /= y",
        "a = x * y; r = a / y", "a = x / y; r = a * y", "a = x / y; r = a / z", "a = 1 / y; r = x * a",
        "a = x / z; b = y / z; r = a < b ? a : b", "a = sqrt x; r = a * a", "a = x * x; r = sqrt a",
        "a = sqrt x; r = 1 / a" } },
    { "zeros", OF_OPTIONS, .formulas = {
        "r = x + 0", "r = x + -0", "r = x - 0", "r = x - -0", "r = 0 - x", "r = -0 - x", "r = x * 0", "r = x * -1",
        "r = x - x", "a = x - y; r = - a", "a = x + y; r = - a", "a = - x; r = a - y", "a = x * y; r = - a",
        "a = - x; r = x < 0 ? a : x", "r = x == 0 ? 0 : x", "r = x == y ? y : x", "r = x > 0 ? x : 0" } },
    { "nan", OF_OPTIONS, .formulas = {
        "r = x == x ? y : z", "r = x != x ? y : z", "r = x <= x ? 1 : 2", "r = x < y ? x : y", "r = x > y ? x : y",
        "r = x >= y ? y : x", "a = x < y ? 1 : 0; r = x >= y ? 2 : a", "a = x - x; r = a == 0 ? 1 : 2",
        "a = x * 0; r = isnan a ? 1 : 2", "a = x * y; r = isinf a ? 1 : 2", "a = x + y; r = isfinite a ? a : z",
        "a = fabs x; r = a >= 0 ? 1 : 2", "a = x * x; r = a >= 0 ? 1 : 2", "a = x + 1; r = a > x ? 1 : 2",
        "a = fmax x 0; r = fmin a 1", "a = x < 0 ? 0 : x; r = a > 1 ? 1 : a", "a = x - y; r = a == 0 ? 1 : 2" } },
    { "denormals", OF_DENORMALS, .formulas = {
        "r = x", "r = x * 1", "r = x + x", "r = x * 0.5", "a = x * y; r = a * 4096", "a = x - y; r = a * 4096",
        "r = x > 0 ? 1 : 2", "r = x == 0 ? 1 : 2", "a = x * 0.25; r = a != 0 ? 1 : 2", "a = x * y; r = isnormal a ? 1 : 2" } },
    { "excess-precision", OF_ULPS, .formulas = {
        "a = x * 4096; r = a * 0x1p-12", "a = x * 0x1p-12; r = a * 4096", "a = x + y; r = a == x ? 1 : 2",
        "a = x * y; r = a == z ? 1 : 2", "a = x + y; r = a * 0.5", "a = x * y; r = floor a", "a = x + 0.5; r = floor a" } },
    { "literal-operand", OF_ULPS, .formulas = {
        "r = pow x 2", "r = pow x 0.5", "r = pow x -0.5", "r = pow x -1", "r = pow x 0", "r = pow x 3", "r = pow x 31",
        "r = pow 2 x", "r = pow 10 x", "r = pow 1 x", "r = powr x 2", "r = powr x 0", "r = powr x 0.5", "r = pown x 2",
        "r = pown x -3", "r = rootn x 2", "r = rootn x -2", "r = rootn x 3", "r = ldexp x -140", "r = fmod x 1",
        "r = remainder x 2", "r = hypot x 0" } },
    { "fma", OF_ULPS, .formulas = {
        "a = x * y; b = - a; r = fma x y b", "a = x * y; r = fma a z x", "r = fma x y 0", "r = fma x y -0", "r = fma x 0 z",
        "r = fma x 1 z", "a = - x; b = - z; r = fma a y b", "a = fma x y z; r = - a" } },
    { "sums", OF_OPTIONS, .formulas = {
        "r = x; loop; r += t; end", "r = x; loop; r -= t; end", "r = x; loop; r *= t; end",
        "r = x; loop; a = y + t; r += a; end", "r = x; loop; a = fabs t; r = a + r; end",
        "r = x; loop; a = t > 1 ? t : 0; r += a; end" } },
    { "loops", OF_OPTIONS, .formulas = {
        "r = x; loop; r += y; end", "r = x; loop; r += 0x1.998p-4; end", "r = x; loop; r *= 0x1.004p0; end",
        "r = x; c = 0; loop; a = t - c; b = r + a; c = b - r; c -= a; r = b; end",
        "r = x; loop; r = t < r ? t : r; end", "r = x; loop; r = r > t ? r : t; end",
        "r = x; loop; a = t + y; r = a > r ? a : r; end", "r = x; loop; r += -0; end" } },
    { "barrier", OF_ULPS, .formulas = {
        "a = fma x y z; m = - x; b = fma m y z; barrier; e = - x; c = fma x b a; d = fma e b a; r = c - d",
        "m = - x; a = m + y; barrier; r = m * a", "a = fabs x; b = a + y; barrier; r = a * b",
        "a = x + y; barrier; r = a - y", "a = x < y ? x : y; barrier; r = x < y ? z : a" } },
};
/* clang-format on */

const size_t formula_kind_count = COUNT(formula_kinds);
