#!/bin/sh
# Builds a CMake project with Emscripten.
# Usage: scripts/web.sh SOURCE BUILD [CMAKE_OPTION...]
set -eu
source=$1 build=$2
shift 2

# Debian's Emscripten needs Debian's Node modules, which a Node from elsewhere does not look for.
export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
emcmake cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release "$@"
cmake --build "$build"
