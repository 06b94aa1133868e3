#!/usr/bin/env bash
# Makes the manual's pictures again. The screenshot needs xvfb, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null; rm -r "$scratch"' EXIT
aoiviz=$scratch/aoiviz
go build -o "$aoiviz" ./cmd/aoiviz
export XDG_CONFIG_HOME=$scratch

"$aoiviz" render docs/ghost.yaml -o assets/ghost.gif --size 880x500 --compare naive,a2 --fps 10
"$aoiviz" render ghost-enter -o assets/stale-read.png --size 1100x580
"$aoiviz" render ghost-enter -o assets/a2-spin.png --size 1100x580 --strategy a2 --tick 24 --step 6 --subject bat
"$aoiviz" render wrong-hit -o assets/wrong-hit.png --size 1100x620 --tick 26 --compare b,mixed
"$aoiviz" render door -o assets/door.png --size 1100x720 --tick 30 --subject giant
"$aoiviz" render reorder -o assets/client.png --size 1100x620 --tick 27 --subject wolf --client
"$aoiviz" render solver -o assets/solver.png --size 1100x720 --tick 70 --subject crate --solver
go test ./ui -run BuildingARaid -pictures "$PWD/assets"

Xvfb -displayfd 1 -screen 0 1280x900x24 >"$scratch/display" &
until [ -s "$scratch/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
"$aoiviz" tour --strategy naive &
tour=$!
window=$(xdotool search --sync --name ' - aoiviz$')
xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 1 key Home sleep 0.3 key n sleep 0.3 \
	mousemove 600 19 sleep 1
import -window root -crop 1280x800+0+0 +repage -strip assets/window.png
kill "$tour"
wait "$tour" || true

go run ./internal/testutil/toyserver -clock -bug teleport -ticks 300 -entities 24 -seed 2 >"$scratch/match.csv"
"$aoiviz" "$scratch/match.csv" &
window=$(xdotool search --sync --name '8 findings - aoiviz$')
click() { xdotool mousemove "$1" "$2" sleep 0.4 mousedown 1 sleep 0.25 mouseup 1 mousemove 760 19 sleep 1; }
xdotool windowmove "$window" 0 0 windowfocus "$window" sleep 1
click 60 181 # the incident
import -window root -crop 1280x800+0+0 +repage -strip assets/server.png
click 60 329 # its first finding, which is the ticket's
xdotool keydown ctrl sleep 0.2 keydown g sleep 0.2 keyup g keyup ctrl sleep 0.5 type --delay 120 10:03:04
xdotool sleep 0.5 keydown Return sleep 0.2 keyup Return sleep 1
import -window root -crop 1280x800+0+0 +repage -strip assets/server-pair.png
click 1030 57 # back to the lists
click 160 127 # the Boundary tab
import -window root -crop 300x480+0+38 +repage -strip assets/server-boundary.png
