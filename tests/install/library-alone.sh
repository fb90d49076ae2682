#!/bin/sh
# Without the tools, the library needs only a C compiler, and installs nothing that it lacks.
. "$(dirname "$0")/common.sh"

build "$root" library -G "Unix Makefiles" -DFRISKET_BUILD_TOOLS=OFF -DFRISKET_WERROR=ON \
    -DFRISKET_SHARED=ON -DCMAKE_INSTALL_LIBDIR="lib/$("$CC" -print-multiarch)"
check_needs_only_c library
cmake --install library --prefix "$work/first"
mv first moved

for file in include/frisket/vulkan.h bin share/man; do
    [ ! -e moved/$file ] || fail "$file was installed"
done
check_libraries "$work/moved"
! cmake -S consumer -B vulkan -DCMAKE_PREFIX_PATH="$work/moved" -DCOMPONENTS=vulkan 2>log ||
    fail "the package claims to have Vulkan"
grep -q 'no component "vulkan"' log || fail "$(cat log)"
