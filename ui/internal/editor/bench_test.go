package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/internal/yamledit"
	"aoiviz/replays"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/session"
	"aoiviz/ui/internal/uitest"
)

// BenchmarkEdit measures the time from an edit of a scene that lists 5,000 entities, to the result that shows the edit.
func BenchmarkEdit(b *testing.B) {
	var text strings.Builder
	text.WriteString("entities:\n")
	for i := range 5000 {
		fmt.Fprintf(&text, "  - {id: e%d, at: [%d, %d], player: %t, team: t%d, shape: {kind: capsule, radius: 0.4, height: 1.8}}\n", i, i%71*14, i/71*14, i%50 == 0, i%3)
	}
	doc, err := replays.Read("scene", strings.NewReader(text.String()))
	uitest.Must(b, err)
	s := session.Start(doc)
	defer s.Close()
	e := editor.New(doc, s)
	e.Scenario()
	for i := 0; b.Loop(); i++ {
		uitest.Must(b, e.EditInitialState(func(text *yamledit.Editor) {
			text.Set(yamledit.Ref{Section: yamledit.Entities, Index: 2500}, "at", fmt.Sprintf("[%d, 3]", i))
		}))
		s.Send(session.Request{})
		uitest.Poll(b, "the result", func() bool { s.Poll(); return s.Answered() })
	}
}
