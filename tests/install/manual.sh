#!/bin/sh
# The man page has a section for each command, with exactly the long options of its --help.
# Usage: manual.sh FRISKET
. "$(dirname "$0")/common.sh"

groff -man -ww -z "$root/docs/frisket.1" 2>warnings
[ ! -s warnings ] || fail "$(cat warnings)"

long_options() {
    grep -oE -e '--[a-z][a-z-]*' | sort -u
}

sed 's/\\-/-/g' "$root/docs/frisket.1" >page
"$1" --help | sed -n 's/^  \([a-z]*\) .*/\1/p' >commands
sed -n 's/^\.SS //p' page | diff commands - || fail "the sections (>) are not the commands (<)"
while read -r name; do
    "$1" "$name" --help | long_options >options
    sed -n "/^\.SS $name\$/,/^\.S[SH]/p" page | long_options | diff options - ||
        fail "the options of $name differ between --help (<) and the man page (>)"
done <commands
