/* The functions of floats that a tree can call, one row each: its name in reference/math, which is
 * that of OpenCL C, and whether it is monotone in the sense of reals.h. It is included where
 * REAL_FUNCTION is defined. */

/* clang-format off */
REAL_FUNCTION(REAL_FMA, "fma", true)
REAL_FUNCTION(REAL_SQRT, "sqrt", true)
REAL_FUNCTION(REAL_FABS, "fabs", true)
REAL_FUNCTION(REAL_FLOOR, "floor", true)
REAL_FUNCTION(REAL_CEIL, "ceil", true)
REAL_FUNCTION(REAL_TRUNC, "trunc", true)
REAL_FUNCTION(REAL_RINT, "rint", true)
REAL_FUNCTION(REAL_ROUND, "round", true)
REAL_FUNCTION(REAL_FMIN, "fmin", true)
REAL_FUNCTION(REAL_FMAX, "fmax", true)
REAL_FUNCTION(REAL_FDIM, "fdim", true)
REAL_FUNCTION(REAL_COPYSIGN, "copysign", true)
REAL_FUNCTION(REAL_LDEXP, "ldexp", true)
REAL_FUNCTION(REAL_FMOD, "fmod", false)
REAL_FUNCTION(REAL_MAXMAG, "maxmag", false)
REAL_FUNCTION(REAL_MINMAG, "minmag", false)
REAL_FUNCTION(REAL_NEXTAFTER, "nextafter", false)
REAL_FUNCTION(REAL_ISNAN, "isnan", true)
REAL_FUNCTION(REAL_ISINF, "isinf", true)
REAL_FUNCTION(REAL_ISFINITE, "isfinite", true)
REAL_FUNCTION(REAL_SIGNBIT, "signbit", true)
REAL_FUNCTION(REAL_ISNORMAL, "isnormal", false)
#undef REAL_FUNCTION
/* clang-format on */
