package history_test

import (
	"strings"
	"testing"

	"aoiviz/internal/history"
	"aoiviz/replays"
)

func TestARevisionRunsAgainFromItsFirstDifference(t *testing.T) {
	const text = `
ticks: 40
entities: [{id: hero, player: true}, {id: wolf, at: [40, 0]}]
script: [{tick: 10, entity: wolf, drag: [[70, 0], [40, 0]], loop: 5}]
expect: [{tick: 13, observer: hero, hides: [wolf]}]`
	for _, c := range []struct {
		from, to    string
		kept, unmet int
	}{{", loop: 5", "", 12, 1}, {"hides", "sees", 13, 1}, {"at: [40", "at: [41", 0, 0}, {"ticks", "# Only words.\nticks", 39, 0}} {
		doc, err := replays.Read("test", strings.NewReader(text))
		if err != nil {
			t.Fatal(err)
		}
		h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
		h.RunAheadTo(39)
		editable, _ := doc.Editable()
		if doc, err = editable.Revise(strings.Replace(text, c.from, c.to, 1), doc.Settings); err != nil {
			t.Fatal(err)
		}
		h.Revise(doc)
		kept := len(h.Timeline("").Steps)
		h.RunAheadTo(39)
		if timeline := h.Timeline(""); kept != c.kept || len(timeline.Unmet()) != c.unmet {
			t.Errorf("%+v: kept %d steps, and %v is unmet", c, kept, timeline.Unmet())
		}
	}
}
