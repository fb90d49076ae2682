#!/bin/sh
# The .deb names what it needs, and what it unpacks to works.
# Usage: deb.sh BUILD
. "$(dirname "$0")/common.sh"

(umask 022 && cpack --config "$1/CPackConfig.cmake" -B "$work/package")
deb=$(echo "package/frisket_${VERSION}_"*.deb)

depends=$(dpkg-deb -f "$deb" Depends)
for package in libc6 libassimp libegl1 libglfw3 libgl1-mesa-dri fonts-dejavu-core; do
    case $depends in *"$package"*) ;; *) fail "no $package in Depends: $depends" ;; esac
done
dpkg-deb -c "$deb" >contents
! grep -vE '^(.rw.r-.r-.|lrwxrwxrwx) root/root .* \./usr/' contents ||
    fail "those files have the wrong mode, owner or place"

dpkg-deb -x "$deb" system
cmp system/usr/share/doc/frisket/copyright "$root/LICENSE"
check_command "$work/system/usr"
check_libraries "$work/system/usr"

# Debian links /lib to /usr/lib, and CMake may come upon the package that way.
ln -s usr/lib system/lib
build_consumer linked -DCMAKE_PREFIX_PATH="$work/system"
check_consumer linked static
