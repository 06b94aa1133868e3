package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/yamledit"
	"aoiviz/replays"
	"aoiviz/ui/internal/files"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

// BenchmarkEdit measures the time from a key that moves one of 5,000 listed entities, to the display list that shows the move.
func BenchmarkEdit(b *testing.B) {
	var text strings.Builder
	text.WriteString("entities:\n")
	for i := range 5000 {
		fmt.Fprintf(&text, "  - {id: e%d, at: [%d, %d], player: %t, team: t%d, shape: {kind: capsule, radius: 0.4, height: 1.8}}\n", i, i%71*14, i/71*14, i%50 == 0, i%3)
	}
	uitest.UseTempFolder(b)
	uitest.Must(b, os.WriteFile("scene.yaml", []byte(text.String()), 0o600))
	a := newApp(files.StartLoad("scene.yaml", replays.Options{}, nil), func(string) {})
	defer a.close()
	show := func(in input.State) {
		a.handleInput(in)
		a.advance()
		uitest.Poll(b, "the result", func() bool {
			time.Sleep(time.Millisecond)
			a.handleInput(input.State{})
			a.advance()
			return a.files.Idle() && a.current().CaughtUp()
		})
		a.draw()
	}
	show(input.State{})
	show(uitest.Press(ebiten.KeyB))
	a.current().Items().Select(yamledit.Ref{Section: yamledit.Entities, Index: 2500})
	for b.Loop() {
		show(uitest.Press(ebiten.KeyArrowRight))
	}
	if !a.current().Editor().Dirty() {
		b.Fatal("nothing has moved")
	}
}
