#!/usr/bin/env bash
# Builds a book like the built-in one: what people play, the engine's best deviations from that,
# and its best lines after every opening of six moves that has been played.
#
# Usage: book/build.sh BOOK GAMES...
#
# These variables set its size and depth:
#   PLAYED     positions taken from the games (20000)
#   POSITIONS  positions in all (95800)
#   DEPTH      the depth along the best lines (24), and half as much again after those openings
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

positions=${POSITIONS:-95800} played=${PLAYED:-20000} depth=${DEPTH:-24}
least=${MIN_DEPTH:-$((depth > 16 ? depth - 8 : (depth + 1) / 2))}
effort=(--min-depth "$least")
[[ -z ${THREADS:-} ]] || effort+=(--threads "$THREADS")

# extend PERCENT DEPTH FLAGS...: grows the book to that share of its positions.
extend() {
  "$outflank" book extend "$book" --positions $((positions * $1 / 100)) \
    --depth $(($2 > least ? $2 : least)) "${@:3}" "${effort[@]}"
}

# best_lines PERCENT PERCENT: after 36 moves a search of depth 24 is a proof, so these end in exact scores.
best_lines() {
  extend "$1" "$depth" --moves 36
  # The Diagonal opening seems to lose a disc or two until it is followed that far, and is then level.
  extend "$2" "$depth" --moves 36 --from f5f6
}

"$outflank" book build "$book" "$@" --positions "$played" --depth "$depth" "${effort[@]}"
best_lines 63 76

# Matches and human opponents start games where the best lines never go.
"$outflank" book build "$book" "$@" --positions "$played" --moves 6 --depth "$least" "${effort[@]}"
# A line's last search is thrown away when it grows, so these grow first and are deepened later.
extend 91 $((depth - 2)) --moves 20 --dealt 6
extend 95 $((depth - 2)) --moves 20 --dealt 8
extend 97 "$depth" --moves 20 --dealt 8
# To be worth playing, these must see as far as a search in a game does. That takes most of the time.
extend 98 $((depth * 3 / 2)) --moves 22 --dealt 6

# Some of the new lines seem better than the old ones, until they are followed as far.
best_lines 99 100
