package replays_test

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// read opens text under settings written as key=value.
func read(text string, sets ...string) (*document.Document, error) {
	var overrides []settings.Assignment
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, settings.Assign("--set", settings.Key(key), value))
	}
	return replays.Read("file", strings.NewReader(text), overrides...)
}

func mustRead(t *testing.T, text string, sets ...string) *document.Document {
	t.Helper()
	doc, err := read(text, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// story runs a Document and tells who was where on each tick. A later
// generation has a ', one that does not observe a -, and a teleport a !.
func story(doc *document.Document) string {
	var ticks []string
	e := engine.New(doc.Settings.Engine)
	for step := range doc.Steps() {
		f := e.Step(doc.Tick(step), doc.Commands(step))
		line := fmt.Sprint(f.Tick, ":")
		for s, b := range f.World.Bodies {
			if entity := f.World.Entities[s]; b.Alive {
				line += fmt.Sprintf(" %s%s%s%s@%s,%s", entity.ID, strings.Repeat("'", int(entity.Generation)-1),
					map[bool]string{false: "-"}[b.Player], map[bool]string{true: "!"}[b.Teleported],
					geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y))
			}
		}
		ticks = append(ticks, line)
	}
	return strings.Join(ticks, " | ")
}

func wantStory(t *testing.T, doc *document.Document, want string) {
	t.Helper()
	if got := story(doc); got != want {
		t.Errorf("\n got %s\nwant %s\n%s", got, want, strings.Join(doc.Notes, "\n"))
	}
}

func wantError(t *testing.T, text, want string, sets ...string) {
	t.Helper()
	if _, err := read(text, sets...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
	}
}
