#!/bin/sh
# The libraries show their API and no more, and need only the C library.
# Usage: symbols.sh SHARED STATIC HAS_VULKAN
. "$(dirname "$0")/common.sh"

cp -R "$root/include/frisket" headers
[ "$3" = 1 ] || rm headers/vulkan.h
declared_in headers/*.h >declared
exports_of "$1" | diff declared - || fail "the exports (>) are not the declarations (<)"

! needed_by "$1" | grep -vE '^lib[cm]\.so' || fail "the shared library needs more than libc and libm"
ldd -r "$1" >loaded
! grep undefined loaded || fail "libc and libm do not have all that it calls"
readelf -d "$1" | grep -qF "[libfrisket.so.${VERSION%.*}]" || fail "the soname is wrong"
! readelf -rW "$1" | grep ' fsk_' || fail "the shared library calls itself through the PLT"

nm -g --defined-only "$2" >globals
! awk 'NF == 3 { print $3 }' globals | grep -vE '^fski?_' ||
    fail "those names in the static library could clash with a user's"
