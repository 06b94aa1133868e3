#!/usr/bin/env bash
# Makes the manual's pictures again. The screenshot needs xvfb, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -r "$scratch"' EXIT
aoiviz=$scratch/aoiviz
go build -o "$aoiviz" ./cmd/aoiviz

Xvfb -displayfd 1 -screen 0 1280x800x24 >"$scratch/display" &
until [ -s "$scratch/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
"$aoiviz" tour --strategy naive &
window=$(xdotool search --sync --name ' - aoiviz$')
xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 1 key Home sleep 0.3 key n sleep 0.3 \
	mousemove 640 668 sleep 0.3 click 1 sleep 0.3 mousemove 90 600 sleep 1
import -window root -strip assets/window.png
