package replays_test

import (
	"testing"

	"aoiviz/replays/internal/replaytest"
)

// FuzzOpenLevel also places a player on the level and runs it, which the parser's own target does not.
func FuzzOpenLevel(f *testing.F) {
	f.Add("g a b\n" + square + "f 1/1 2 \\\n 3 -1\n")
	f.Fuzz(func(t *testing.T, text string) { replaytest.RunsOrNamesFile(t, "file.obj", text) })
}
