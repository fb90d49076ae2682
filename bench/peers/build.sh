#!/bin/sh
# Builds the native and the WebAssembly halves of the benchmark against peers, and fetches the rest.
# Usage: bench/peers/build.sh FOLDER
set -eu
here=$(dirname "$0")

(cd "$here" && { npm ls >/dev/null 2>&1 || npm ci; })

# Debian's Emscripten keeps its modules where only Debian's own Node.js looks.
export NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"

options="-G Ninja --log-level=WARNING -DFRISKET_BUILD_PEERS=ON"
# shellcheck disable=SC2086
test -f "$1/native/build.ninja" || cmake -S "$here/../.." -B "$1/native" $options
# shellcheck disable=SC2086
test -f "$1/web/build.ninja" || emcmake cmake -S "$here/../.." -B "$1/web" $options \
    -DFRISKET_BUILD_TOOLS=OFF -DCMAKE_BUILD_TYPE=Release
cmake --build "$1/native" --target frisket-peers
cmake --build "$1/web" --target frisket-peers
