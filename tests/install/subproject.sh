#!/bin/sh
# Through FetchContent or add_subdirectory, frisket adds one library to a build, and nothing else.
. "$(dirname "$0")/common.sh"

# check_subproject FOLDER static|shared
check_subproject() {
    check_consumer "$1" "$2"
    check_needs_only_c "$1"
    [ "$(cat "$1/frisket-targets")" = frisket ] || fail "it added $(cat "$1/frisket-targets")"
    grep '"command".*/draw\.c' "$1/compile_commands.json" >flags
    ! grep -E ' -(W|f|D|std)|/src ' flags || fail "frisket's flags reached the consumer"
    cmake --install "$1" --prefix "$work/prefix"
    [ ! -e prefix ] || fail "it added install rules"
}

url=$(publish)
build_consumer fetched -DGIT_URL="$url"
check_subproject fetched static

build_consumer added -DSOURCE_FOLDER="$work/origin" -DBUILD_SHARED_LIBS=ON
check_subproject added shared
