#!/bin/sh
# Both libraries cross-compile for Windows with no warning, and a program links with each.
. "$(dirname "$0")/common.sh"

toolchain=$root/cmake/mingw-w64.cmake
build "$root" library --toolchain "$toolchain" -DFRISKET_BUILD_TOOLS=OFF -DFRISKET_WERROR=ON
cmake --install library --prefix "$work/prefix"
build_consumer static --toolchain "$toolchain" -DCMAKE_PREFIX_PATH="$work/prefix"
build_consumer shared --toolchain "$toolchain" -DCMAKE_PREFIX_PATH="$work/prefix" -DFRISKET_SHARED=ON

dll_exports() {
    x86_64-w64-mingw32-objdump -p "$1" | sed -n '/Name Pointer\] Table/,/^$/s/.*[0-9]\] //p' | sort
}
dll_imports() {
    x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p'
}

declared_in prefix/include/frisket/*.h >declared
dll_exports prefix/bin/libfrisket.dll | diff declared - || fail "the DLL exports another API"
! dll_imports prefix/bin/libfrisket.dll | grep -viE '^(kernel32|msvcrt)\.dll$' ||
    fail "the DLL needs more than Windows has"
dll_imports shared/tiny.exe | grep -q libfrisket || fail "the program does not use the DLL"
! dll_imports static/tiny.exe | grep libfrisket || fail "the static program uses the DLL"
[ "$(dll_exports static/libplugin.dll)" = main ] || fail "the user's DLL exports frisket's symbols"
x86_64-w64-mingw32-nm -u prefix/lib/libfrisket.a | grep -q __mingw_vsnprintf ||
    fail "messages go through Microsoft's printf, which may not know %zu"
