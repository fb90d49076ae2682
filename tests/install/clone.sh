#!/bin/sh
# Cloned from a git URL and installed, frisket works once the clone is gone and the prefix has moved.
. "$(dirname "$0")/common.sh"

url=$(publish)
git clone -q "$url" clone
make -C clone install PREFIX=/opt/frisket DESTDIR="$work/staged"
mv staged/opt/frisket moved
rm -rf clone origin
rmdir staged/opt staged || fail "something was installed outside the prefix"

check_command "$work/moved"
check_libraries "$work/moved"
build_consumer vulkan -DCMAKE_PREFIX_PATH="$work/moved" -DCOMPONENTS=vulkan
[ -f moved/include/frisket/vulkan.h ] || fail "vulkan.h is missing"
