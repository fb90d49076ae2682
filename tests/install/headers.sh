#!/bin/sh
# Each public header compiles alone, and twice over, as C and as C++.
# Usage: headers.sh CXX
. "$(dirname "$0")/common.sh"

hosts=$(pkg-config --cflags-only-I sdl2 imgui)
flags="-fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Wundef -Werror"
flags="$flags $(echo "$hosts" | sed 's/-I/-isystem /g')"

# shellcheck disable=SC2086 # the flags are words
for path in "$root"/include/frisket/*.h "$root"/include/frisket/hosts/*.h; do
    header=${path#"$root/include/"}
    printf '#include <%s>\n#include <%s>\nint main(void) { return 0; }\n' "$header" "$header" >alone
    "$1" -x c++ -std=c++11 $flags -I"$root/include" alone || fail "$header as C++"
    [ "$header" != frisket/hosts/imgui.h ] || continue # Dear ImGui is C++
    "$CC" -x c -std=c11 $flags -I"$root/include" alone || fail "$header as C"
done
