# Turns the summary table of docs/performance.md into a scene: a bar for each row that has a ratio,
# on a logarithmic scale from 1x.
function label(text, x, y, color) {
    gsub(/["\\`]/, "", text)
    printf "{\"fill\": {\"text\": \"%s\", \"at\": [%d, %d], \"size\": 14}, \"color\": \"%s\"},\n",
        text, x, y, color
}

function position(ratio) {
    return AXIS + 110 * log(ratio) / log(2)
}

BEGIN { AXIS = 560; FS = " *[|] *"; y = 20; print "{\"background\": \"#14161f\", \"draw\": [" }

/^## / { in_summary = $0 == "## Summary" }

in_summary && $4 ~ /^[0-9.]+x$/ {
    end = position($4 + 0)
    left = end < AXIS ? end : AXIS
    right = end < AXIS ? AXIS : end
    label($2 ", against " $3, 16, y + 14, "#e8ecf5")
    printf "{\"fill\": {\"rect\": [%.1f, %d, %.1f, 18], \"radius\": 3}, \"color\": \"%s\"},\n",
        left, y, right - left, end < AXIS ? "#e0559b" : "#35b5a5"
    label($4, right + 8, y + 14, "#e8ecf5")
    y += 26
}

END {
    for (ratio = 1; ratio <= 8; ratio *= 2)
        label(ratio "x", position(ratio) - 8, y + 16, "#8a93ad")
    printf "{\"fill\": {\"rect\": [%d, 12, 1, %d]}, \"color\": \"#8a93ad\"}],\n", AXIS, y - 12
    printf "\"size\": [960, %d]}\n", y + 30
}
