# CLCHECK_MISSING(WHAT, DEBIAN-PACKAGE, FEDORA-PACKAGE)
AC_DEFUN([CLCHECK_MISSING],
         [AC_MSG_ERROR([$1 is missing. Install $2 (Debian, Ubuntu) or $3 (Fedora).])])

# CLCHECK_OPENCL
# Requires the OpenCL 3.0 headers and a loader. Sets OPENCL_LIBS.
AC_DEFUN([CLCHECK_OPENCL], [
AC_CHECK_DECL([CL_DEVICE_OPENCL_C_FEATURES], [],
              [CLCHECK_MISSING([CL/cl.h for OpenCL 3.0], [opencl-headers], [opencl-headers])],
              [#define CL_TARGET_OPENCL_VERSION 300
               #include <CL/cl.h>])
AC_CHECK_LIB([OpenCL], [clGetPlatformIDs], [AC_SUBST([OPENCL_LIBS], [-lOpenCL])],
             [CLCHECK_MISSING([The OpenCL ICD loader], [ocl-icd-opencl-dev], [ocl-icd-devel])])
])

# CLCHECK_FLAGS(VARIABLE, FLAGS)
# Sets VARIABLE to those of FLAGS that the compiler knows.
AC_DEFUN([CLCHECK_FLAGS], [
clcheck_saved_cflags=$CFLAGS
for clcheck_flag in m4_normalize([$2]); do
    AC_MSG_CHECKING([whether $CC takes $clcheck_flag])
    CFLAGS="$clcheck_saved_cflags -Werror $clcheck_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
                      [AC_MSG_RESULT([yes]); $1="$$1 $clcheck_flag"], [AC_MSG_RESULT([no])])
done
CFLAGS=$clcheck_saved_cflags
AC_SUBST([$1])
])
