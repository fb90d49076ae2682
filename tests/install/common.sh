# shellcheck shell=sh
# What the scripts here share. Sourcing it enters a temporary folder, $work, which goes on exit.
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
root=$(dirname "$(dirname "$here")")
work=$(cd "$(mktemp -d)" && pwd -P)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"

# Rebuilds are unoptimised, to be quick, and take nothing from the make or git that runs the tests.
export CMAKE_BUILD_TYPE=None CMAKE_GENERATOR=Ninja FRISKET_SETUP=no LC_ALL=C
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
unset MAKEFLAGS MAKELEVEL BUILD DESTDIR PREFIX GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# build SOURCE FOLDER [CMAKE_OPTION...]
build() {
    source=$1 folder=$2
    shift 2
    cmake -S "$source" -B "$folder" --log-level=WARNING "$@"
    cmake --build "$folder"
}

# build_consumer FOLDER [CMAKE_OPTION...]
build_consumer() {
    [ -d "$work/consumer" ] || cp -R "$here/consumer" "$work"
    build "$work/consumer" "$@"
}

# copy_sources FOLDER: the sources as they are now, committed or not.
copy_sources() {
    mkdir "$1"
    tar -C "$root" -c --exclude=node_modules CMakeLists.txt LICENSE Makefile .gitignore \
        bench cli cmake docs examples include scripts src tests | tar -C "$1" -x
}

# Makes them a git repository, and prints its URL.
publish() {
    copy_sources "$work/origin"
    git -C "$work/origin" init -q -b main
    git -C "$work/origin" add .
    git -C "$work/origin" -c user.name=test -c user.email= commit -q -m "The working tree"
    echo "file://$work/origin"
}

needed_by() {
    readelf -d "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'
}

exports_of() {
    nm -D --defined-only "$1" | awk '{ print $3 }' | sort
}

# The functions that these headers declare.
declared_in() {
    sed -n 's/^FSK_API [^(]*\b\(fsk_[a-z0-9_]*\)(.*/\1/p' "$@" | sort
}

# check_linked PROGRAM static|shared: it runs, and with that kind of library.
check_linked() {
    "$1" || fail "$1 did not run"
    if needed_by "$1" | grep -q libfrisket; then kind=shared; else kind=static; fi
    [ $kind = "$2" ] || fail "$1 has the $kind library"
}

# check_consumer FOLDER static|shared
check_consumer() {
    check_linked "$1/draw" "$2"
    exports_of "$1/libplugin.so" >exports
    grep -q '^main$' exports || fail "the user's shared library lost its own symbols"
    ! grep fsk exports || fail "the user's shared library exports frisket's symbols"
}

# check_command PREFIX
check_command() {
    [ "$("$1/bin/frisket" --version)" = "frisket $VERSION" ] || fail "the version is wrong"
    cp "$root"/examples/scenes/models/robot.* .
    "$1/bin/frisket" outline robot.obj -o robot.png --size 320x240 --width 6 --color '#ff00ff'
    "$CHECK_OUTLINE" robot.png
    cmp "$1/share/man/man1/frisket.1" "$root/docs/frisket.1"
    cmp "$1/share/frisket/scene.schema.json" "$root/docs/scene.schema.json"
}

# check_libraries PREFIX: both kinds serve a consumer, through CMake and through pkg-config.
check_libraries() {
    build_consumer static -DCMAKE_PREFIX_PATH="$1"
    grep -q "^frisket_DIR:PATH=$1/" static/CMakeCache.txt || fail "CMake found another frisket"
    check_consumer static static
    build_consumer shared -DCMAKE_PREFIX_PATH="$1" -DFRISKET_SHARED=ON
    check_consumer shared shared

    pc=$(find "$1/" -name frisket.pc)
    [ "$(pkg-config --modversion "$pc")" = "$VERSION" ] || fail "frisket.pc has another version"
    # shellcheck disable=SC2046 # the flags are words
    {
        "$CC" consumer/draw.c -o pc-shared $(pkg-config --cflags --libs "$pc" egl opengl) \
            -Wl,-rpath,"$(pkg-config --variable=libdir "$pc")"
        "$CC" consumer/tiny.c -o pc-static -static $(pkg-config --static --cflags --libs "$pc")
    }
    check_linked ./pc-shared shared
    check_linked ./pc-static static
}

# check_needs_only_c FOLDER: configuring it looked for no other tool.
check_needs_only_c() {
    ! grep -E '^(CMAKE_CXX_COMPILER|GLSLANG|PKG_CONFIG_|Vulkan_)' "$1/CMakeCache.txt" ||
        fail "the library alone looks for more than a C compiler"
}
