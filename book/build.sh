#!/usr/bin/env bash
# Builds a book like the built-in one: what people play, then the engine's best deviations.
#
# Usage: book/build.sh BOOK GAMES...
#
# These variables set its size and depth:
#   PLAYED     positions taken from the games (20000)
#   POSITIONS  positions in all (72000)
#   DEPTH      the depth along the best lines (24)
#   MIN_DEPTH  the depth after bad moves (eight less)
#   THREADS    searches to run at once (one for each core)
#
# Ctrl-C leaves a usable book. Run it again to go on, or with higher numbers to improve the book.
#
# Example:
#   DEPTH=16 book/build.sh new.book wthor/*.wtb
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
usage 2 "$@"
outflank=$(find_outflank)
book=$1
shift

depth=${DEPTH:-24}
effort=(--depth "$depth" --min-depth "${MIN_DEPTH:-$((depth > 16 ? depth - 8 : (depth + 1) / 2))}")
[[ -z ${THREADS:-} ]] || effort+=(--threads "$THREADS")

"$outflank" book build "$book" "$@" --positions "${PLAYED:-20000}" "${effort[@]}"
# After 36 moves a search of depth 24 is a proof, so the best lines end in exact scores.
positions=${POSITIONS:-72000}
effort+=(--moves 36)
"$outflank" book extend "$book" --positions $((positions * 5 / 6)) "${effort[@]}"
# The Diagonal opening seems to lose a disc or two until it is followed that far, and is then level.
"$outflank" book extend "$book" --from f5f6 --positions "$positions" "${effort[@]}"
