package history

import (
	"strings"
	"testing"

	"aoiviz/internal/testutil/peakmem"
	"aoiviz/replays"
)

func zone(tb testing.TB, settings string) *replays.Document {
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
	h := New(doc, doc.Settings.Engine, budget)
	sees := len(h.Seek(3).Visible(player))
	if h.Seek(60); h.happened.bytes > budget || h.happened.dropped < 4 || h.happened.outcomes[60] == nil {
		t.Errorf("%d bytes are kept, after dropping %d", h.happened.bytes, h.happened.dropped)
	}
	if again := len(h.Seek(3).Visible(player)); again != sees || sees == 0 || len(h.happened.outcomes) != 61 {
		t.Errorf("the player sees %d, and then %d", sees, again)
	}
}

// BenchmarkAnHourPlayed is what the window holds after an hour of a zone.
func BenchmarkAnHourPlayed(b *testing.B) {
	doc := zone(b, "")
	defer peakmem.MB(b)()
	for b.Loop() {
		New(doc, doc.Settings.Engine, DefaultBudget).Seek(3600 * 20)
	}
}
