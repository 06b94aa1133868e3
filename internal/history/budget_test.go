package history_test

import (
	"strings"
	"testing"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/testutil/peakmem"
	"aoiviz/replays"
)

func zone(tb testing.TB, settings string) *document.Document {
	tb.Helper()
	doc, err := replays.Read("zone", strings.NewReader(settings+"\ncrowds: [{count: 1000, area: [-316, -316, 316, 316], speed: 5, players: 0.1}]"))
	if err != nil {
		tb.Fatal(err)
	}
	return doc
}

func TestWhatThreadsDidIsKeptWithinTheBudget(t *testing.T) {
	const budget, player = 100_000, 4
	doc := zone(t, "sync: {schedule: threads}\nnet: {enabled: false}\noracle: {full: 0}")
	h := history.New(doc, doc.Settings.Engine, budget)
	sees := len(h.Seek(3).Visible(player))
	h.Seek(60)
	if _, dropped, bytes, hasLast := h.ThreadLog(); bytes > budget || dropped < 4 || !hasLast {
		t.Errorf("%d bytes are kept, after dropping %d", bytes, dropped)
	}
	again := len(h.Seek(3).Visible(player))
	if steps, _, _, _ := h.ThreadLog(); again != sees || sees == 0 || steps != 61 {
		t.Errorf("the player sees %d, and then %d", sees, again)
	}
}

// BenchmarkAnHourPlayed measures the memory that the window holds after an hour of a zone.
func BenchmarkAnHourPlayed(b *testing.B) {
	doc := zone(b, "")
	defer peakmem.MB(b)()
	for b.Loop() {
		history.New(doc, doc.Settings.Engine, history.DefaultBudget).Seek(3600 * 20)
	}
}
