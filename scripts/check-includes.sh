#!/bin/sh
# Checks that includes follow the architecture's arrows, and lists those that do not.
# Usage: scripts/check-includes.sh [ROOT]
set -euf
cd "${1:-$(dirname "$0")/..}"

# What each part may include besides its own folder. A word is a folder, a file, or one of these:
#   api       a public header that names no graphics API
#   libc      a header of standard C
#   built     a header that the build generates
#   external  anything from outside the project
arrows() {
    core="api libc src/base"
    helpers="src/base/area.h src/base/count.h" # header only, and with no state
    case $1 in
    src/context.c) echo "$core src/mask" ;;
    src/effect/*) echo "$core src/mask src/command src/shape" ;;
    src/mask/*) echo "$core src/command src/shape" ;;
    src/command/*) echo "$core built" ;;
    src/mesh/*) echo "$core src/shape/store.h" ;; # to reach a context's allocator
    src/shape/* | src/shaderlab/* | src/base/*) echo "$core" ;;
    src/stencil/*) echo "include/frisket/stencil.h" ;;
    src/backend/gl/*) echo "api libc $helpers include/frisket/gl.h" ;;
    src/backend/vulkan/*) echo "api libc $helpers include/frisket/vulkan.h built" ;;
    include/frisket/hosts/* | include/frisket/vulkan.h) echo "include libc external" ;;
    include/frisket/stencil.h) echo "include/frisket/export.h libc" ;;
    include/*) echo "api libc" ;;
    cli/*) echo "include libc external built cli" ;;
    examples/*) echo "include libc external examples" ;;
    bench/*) echo "include libc external built bench cli/gpu cli/support.h tests/oracles" ;;
    esac
}

# Sets `target` to the file that $1 means by $2, or to a word of the table.
resolve() {
    for folder in "${1%/*}" "${1%%/*}" include src cli tests; do
        target=$folder/$2
        [ -f "$target" ] || continue
        case $2 in *./*) target=$(realpath --relative-to=. "$target") ;; esac
        return
    done
    case ${2%.h} in
    assert | ctype | float | inttypes | limits | math | string) target=libc ;;
    stdalign | stdarg | stdbool | stddef | stdint | stdio | stdlib) target=libc ;;
    shaders | spirv) target=built ;;
    *) target=external ;;
    esac
}

# Whether the file $1 may include $2.
allows() {
    own=${1%/*}
    case $own in src | include/*) own= ;; esac
    for allowed in $own $(arrows "$1"); do
        case $allowed:$2 in
        api:*/gl.h | api:*/vulkan.h | api:*/hosts/*) ;;
        api:include/*) return 0 ;;
        esac
        case $2 in "$allowed" | "$allowed"/*) return 0 ;; esac
    done
    return 1
}

includes=$(grep -rnE '^\s*#\s*include\s*["<]' include src cli examples bench \
    --include='*.[ch]' --include='*.cpp' --include='*.def' --exclude-dir=node_modules)
echo "$includes" | sed -E 's/:([0-9]+):[^"<]*["<]([^">]*).*/ \1 \2/' | {
    status=0
    while read -r file line name; do
        resolve "$file" "$name"
        allows "$file" "$target" && continue
        echo "$file:$line: may not include $name; the arrows are in scripts/check-includes.sh" >&2
        status=1
    done
    exit $status
}
