AC_PREREQ([2.69])
AC_INIT([clcheck], [0.2.0])
AC_CONFIG_SRCDIR([suite/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_AWK
AC_SUBST([ARFLAGS], [cr])
AM_PROG_AR
AC_PROG_RANLIB

m4_ifndef([PKG_PROG_PKG_CONFIG],
          [m4_fatal([pkg-config is missing. Install it (Debian: pkg-config; Fedora: pkgconf).])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [CLCHECK_MISSING([pkg-config], [pkg-config], [pkgconf])])
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [],
                  [CLCHECK_MISSING([Check 0.13 or later], [check], [check-devel])])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11], [],
                  [CLCHECK_MISSING([Jansson], [libjansson-dev], [jansson-devel])])
AC_ARG_ENABLE([relay-only],
              [AS_HELP_STRING([--enable-relay-only], [build only clcheck-relay, which needs no MPFR])],
              [], [enable_relay_only=no])
AM_CONDITIONAL([RELAY_ONLY], [test "$enable_relay_only" = yes])
AS_IF([test "$enable_relay_only" != yes],
      [PKG_CHECK_MODULES([MPFR], [mpfr >= 4.2], [],
                         [CLCHECK_MISSING([MPFR 4.2 or later], [libmpfr-dev], [mpfr-devel])])])
AC_SEARCH_LIBS([ldexp], [m])
AC_SEARCH_LIBS([dlopen], [dl])
AC_CHECK_FUNC([dlvsym])
AM_CONDITIONAL([HAVE_DLVSYM], [test "$ac_cv_func_dlvsym" = yes])
CLCHECK_OPENCL

CLCHECK_FLAGS([WARNING_CFLAGS],
              [-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
               -Wmissing-prototypes -Wold-style-definition -Wformat=2 -Wundef -Wvla
               -Wwrite-strings -Wno-overlength-strings])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])],
              [], [enable_werror=no])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])],
              [], [enable_sanitizers=no])
AS_IF([test "$enable_sanitizers" = yes],
      [SANITIZER_FLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_SUBST([SANITIZER_FLAGS])

AC_CONFIG_FILES([Makefile clcheck.pc])
AC_OUTPUT

AC_MSG_RESULT([
  $PACKAGE_STRING
  prefix:      $prefix
  compiler:    $CC $CFLAGS
  werror:      $enable_werror
  sanitizers:  $enable_sanitizers
])
