#!/bin/sh
# Installs the Debian or Ubuntu packages that a job needs, if any are missing.
# Usage: scripts/setup.sh JOB...   where JOB is build, deb, test, web, format, lint or peers
# With FRISKET_SETUP=no in the environment it does nothing.
set -eu
[ "${FRISKET_SETUP:-}" != no ] || exit 0

packages_for() {
    case $1 in
    build)
        echo gcc libc6-dev cmake ninja-build pkg-config \
            libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri \
            libassimp-dev libcglm-dev libfontconfig-dev libharfbuzz-dev libjansson-dev libpng-dev \
            libdeflate-dev libturbojpeg0-dev fonts-dejavu-core libglfw3-dev \
            libvulkan-dev mesa-vulkan-drivers glslang-tools
        ;;
    deb) echo dpkg-dev file ;;
    test)
        echo g++ git make groff-base libcairo2-dev libcmocka-dev vulkan-validationlayers \
            xvfb xauth xdotool gcc-mingw-w64-x86-64-win32 x11-xserver-utils clang libclang-rt-dev
        echo libsdl2-dev libimgui-dev libstb-dev libx11-dev chromium
        packages_for deb
        packages_for web
        ;;
    web) echo cmake ninja-build emscripten ;;
    format) echo clang-format ;;
    lint) echo clang-format clang-tidy qt6-base-dev libqt6opengl6-dev ;;
    peers)
        echo g++ qt6-base-dev libqt6opengl6-dev qt6-qpa-plugins
        echo libcairo2-dev emscripten chromium f3d xvfb xauth
        command -v npm >/dev/null || echo npm # Node.js from elsewhere brings its own
        ;;
    *)
        echo "setup.sh: unknown job '$1'; use build, deb, test, web, format, lint or peers" >&2
        exit 2
        ;;
    esac
}

wanted=
for job in "$@"; do
    wanted="$wanted $(packages_for "$job")"
done

if ! command -v dpkg-query >/dev/null; then
    echo "Not Debian or Ubuntu. If the build fails, install your system's versions of:$wanted" >&2
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

echo "Installing:$missing" >&2
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
