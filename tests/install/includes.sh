#!/bin/sh
# Includes follow the architecture's arrows, and the check notices those that do not.
. "$(dirname "$0")/common.sh"

"$root/scripts/check-includes.sh"

copy_sources wrong
mkdir wrong/src/unlisted
while read -r file name; do
    echo "#include $name" >>"wrong/$file"
    echo "$file"
done <<'END' | sort >planted
src/mask/wrong.c "effect/outline.h"
src/mask/relative.c "../effect/outline.h"
src/command/wrong.h <mask/frame.h>
src/shape/wrong.c "command/pool.h"
src/stencil/wrong.c "base/area.h"
src/effect/wrong.c <GL/gl.h>
src/effect/public.c <frisket/vulkan.h>
src/backend/gl/wrong.c "base/library.h"
src/backend/vulkan/wrong.c "backend/gl/api.h"
src/unlisted/wrong.c "base/area.h"
include/frisket/wrong.h "base/area.h"
cli/wrong.c "mask/frame.h"
examples/wrong.cpp "../src/base/area.h"
bench/wrong.c "shape/store.h"
END
! "$root/scripts/check-includes.sh" wrong 2>found || fail "the check passed wrong includes"
cut -d: -f1 found | sort | diff planted - || fail "the check missed (<) or invented (>) some"
