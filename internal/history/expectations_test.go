package history_test

import (
	"strings"
	"testing"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/replays"
)

func TestASpanIsOneCheckThatFollowsEdits(t *testing.T) {
	read := func(script string) *document.Document {
		doc, err := replays.Read("test", strings.NewReader(`
ticks: 40
entities: [{id: hero, player: true, team: blue}, {id: wolf, at: [60, 0]}]
expect: [{tick: 0, until: 39, team: blue, hides: [wolf]}]
script: [`+script+"]"))
		if err != nil {
			t.Fatal(err)
		}
		return doc
	}
	doc := read("{tick: 20, entity: wolf, teleport: [9, 0]}")
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	h.RunAheadTo(10)
	early := h.Timeline("")
	h.RunAheadTo(39)
	failed := h.Timeline("")
	h.Revise(read(""))
	h.RunAheadTo(39)
	mended := h.Timeline("")
	h.Revise(read("{tick: 30, entity: wolf, teleport: [9, 0]}"))
	h.RunAheadTo(39)
	for i, timeline := range []history.Timeline{early, failed, mended, h.Timeline("")} {
		if want := []int{0, 20, 0, 30}[i]; len(timeline.Checks) != 1 || int(timeline.Checks[0].FailedTick) != want {
			t.Errorf("timeline %d has %+v, want one check with a FailedTick of %d", i, timeline.Checks, want)
		}
	}
}
