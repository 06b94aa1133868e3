package churn

import (
	"maps"
	"strings"
	"testing"

	"aoiviz/engine/ranges"
	"aoiviz/internal/history"
	"aoiviz/replays"
)

// Wolf goes out to 53 m and back to 49 m five times.
func jittering(t *testing.T, settings string) *history.History {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(settings+`
ticks: 30
entities: [{id: hero, player: true}, {id: wolf, at: [49, 0]}]
script: [{tick: 1, entity: wolf, drag: [[49, 0], [53, 0]], loop: 5}]`))
	if err != nil {
		t.Fatal(err)
	}
	return history.New(doc, doc.Settings.Engine, 0)
}

func noProgress(int, int) error { return nil }

func TestChurnWithAndWithoutTheBand(t *testing.T) {
	if with, without, err := CountEvents(jittering(t, ""), "wolf", 1, 20, noProgress); with != 0 || without != 10 || err != nil {
		t.Errorf("%d with and %d without, %v", with, without, err)
	}
}

func TestHeatIsWhereTheSubjectWas(t *testing.T) {
	heat, err := Hotspots(jittering(t, "aoi: {leave: 50}"), noProgress)
	if err != nil || !maps.Equal(heat.Counts, map[ranges.Cell]int{{X: 49}: 5, {X: 53}: 5}) {
		t.Errorf("%+v, %v", heat, err)
	}
}
