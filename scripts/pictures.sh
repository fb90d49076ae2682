#!/bin/sh
# Redraws every picture in the manual, with frisket itself.
# Usage: scripts/pictures.sh BUILD
set -eu
frisket=$(realpath "$1/frisket")
cd "$(dirname "$0")/.."
out=docs/pictures
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for scene in examples/scenes/*.json; do
    "$frisket" render "$scene" -o "$out/$(basename "$scene" .json).png"
done

"$frisket" render docs/hunt.json -o $out/hunt.png
"$frisket" render docs/hunt.json -o $out/hunt-stencil.png --show-stencil
sed -e 's/Ref 2/Ref 1/' -e '/#e8ecf5/s/},$/}]},/' -e '/#4be38f/s/}$/},/' -e '/^    ]},$/d' \
    docs/hunt.json >"$work/found.json"
"$frisket" render "$work/found.json" -o $out/hunt-found.png

# Four methods across, and four models down.
nodes=
x=0
for method in exact scale normals hull; do
    nodes="$nodes${nodes:+,} {\"fill\": {\"text\": \"$method\", \"at\": [$((x + 75)), 28], \"size\": 16},
        \"color\": \"#aab2c8\"}"
    y=36
    for model in box examples/scenes/models/key.obj examples/scenes/models/leaf.obj torus; do
        "$frisket" outline $model -o "$work/$x-$y.png" --size 400x400 --width 8 --method $method \
            --color '#4be3ff' --background '#14161f'
        nodes="$nodes, {\"fill\": {\"rect\": [$x, $y, 200, 200]}, \"image\": \"$x-$y.png\"}"
        y=$((y + 200))
    done
    x=$((x + 200))
done
echo "{\"size\": [$x, $y], \"background\": \"#14161f\", \"draw\": [$nodes]}" >"$work/methods.json"
"$frisket" render "$work/methods.json" -o $out/methods.png

awk -f scripts/chart.awk docs/performance.md >"$work/chart.json"
"$frisket" render "$work/chart.json" -o $out/chart.png
