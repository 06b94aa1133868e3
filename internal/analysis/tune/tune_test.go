package tune_test

import (
	"errors"
	"strings"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/internal/analysis/tune"
	"aoiviz/internal/history"
	"aoiviz/replays"
)

const crowd = "ticks: 20\ncrowds: [{count: 40, area: [-60, -60, 60, 60], players: 0.2, speed: 6}]\n"

func open(t *testing.T, text string) *history.History {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return history.New(doc, doc.Settings.Engine, 0)
}

func search(t *testing.T, text string, options tune.Options) *tune.Result {
	t.Helper()
	r, err := tune.Run(open(t, text), options, func(int, int) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestCheckConfirmsEveryPoint(t *testing.T) {
	log := "tick,id,x,y,player\n0,a,0,0,1\n0,b,10,0,0\n0,c,30,0,0\n0,d,70,0,0\n1,a,1,0,1\n1,b,11,0,0\n1,c,60,0,0\n1,d,45,0,0\n"
	for _, text := range []string{crowd, log, crowd + "aoi: {cap: 9}\nnet: {loss: 0.2, latency: 2}"} {
		budget := search(t, text, tune.Options{}).Current.BytesP99Worst * 3 / 4
		r := search(t, text, tune.Options{Budget: budget})
		if r.Best == nil || r.Best.BytesP99Worst > budget || r.Best.Cap != r.Current.Cap || r.BestCapped == nil || r.BestCapped.BytesP99Worst > budget {
			t.Fatalf("within %d bytes: %+v, or %+v", budget, r.Best, r.BestCapped)
		}
		for _, p := range append(r.Points, r.CappedPoints...) {
			doc := open(t, text).Document()
			var err error
			if doc.Settings, err = doc.Settings.With(p.Assignments()...); err != nil {
				t.Fatal(err)
			}
			if m := check.Run(doc, func(int, int) {}).Metrics; m.BytesP99Worst != p.BytesP99Worst || m.WorstClient != p.WorstClient || m.Churn != p.Churn {
				t.Errorf("%#v, but check has %d bytes for %s, and a churn of %d", p, m.BytesP99Worst, m.WorstClient, m.Churn)
			}
			if p.Cap == r.Current.Cap && p.Enter > r.Best.Enter && p.BytesP99Worst <= budget {
				t.Errorf("%v fits, and is wider than %v", p, r.Best)
			}
		}
	}
}

func TestTheSearchFindsTheEdge(t *testing.T) {
	const line = "ticks: 3\nentities: [{id: hero, player: true}, {id: a, at: [5, 0]}, {id: b, at: [33.5, 0]}, {id: c, at: [140.5, 0]}]\n"
	cost := func(enter string) int {
		return search(t, line+"aoi: {enter: "+enter+", leave: "+enter+"}", tune.Options{}).Current.BytesP99Worst
	}
	for budget, want := range map[int]tune.Length{cost("10"): 3300, cost("50"): 14000, cost("200"): 14800} {
		if r := search(t, line, tune.Options{Budget: budget}); r.Best == nil || r.Best.Enter != want {
			t.Errorf("within %d bytes: got %v, want an enter radius of %v", budget, r.Best, want)
		}
	}
	if r := search(t, line, tune.Options{Budget: 1}); r.Best != nil || r.BestCapped != nil {
		t.Errorf("within 1 byte: %v, or %v", r.Best, r.BestCapped)
	}
	r := search(t, line+"grid: {range: 3}", tune.Options{Budget: 1e6})
	if s, err := open(t, line+"grid: {range: 3}").Document().Settings.With(r.Best.Assignments()...); err != nil || s.Warnings() != nil || r.Best.Enter <= 5000 {
		t.Errorf("with a fixed range: %v, %v, %v", r.Best, s.Warnings(), err)
	}
}

// The wolf goes out to 53 m and back to 49 m five times.
func TestAWiderBandStopsTheChurn(t *testing.T) {
	r := search(t, `
ticks: 30
entities: [{id: hero, player: true}, {id: wolf, at: [49, 0]}, {id: far, at: [0, 50.5]}]
script: [{tick: 1, entity: wolf, drag: [[49, 0], [53, 0]], loop: 5}]`, tune.Options{})
	bands := 0
	for _, p := range r.Points {
		if p.Enter == 5000 {
			if bands++; (p.Churn == 0) != (p.Leave >= 5300) || p.BytesP99Worst == 0 {
				t.Errorf("%#v", p)
			}
		}
	}
	if bands != 5 {
		t.Errorf("%d leave radii were tried at 50 m: %v", bands, r.Points)
	}
}

func TestAWiderBandIsRecommendedOnlyIfItSavesChurn(t *testing.T) {
	point := func(leave tune.Length, churn int) tune.Point {
		return tune.Point{Setting: tune.Setting{Enter: 5000, Leave: leave}, Churn: churn}
	}
	for churnAt60, want := range map[int]tune.Length{9: 5500, 8: 6000} {
		r := tune.Result{Current: point(5500, 9), Points: []tune.Point{point(5100, 9), point(5500, 9), point(6000, churnAt60), point(7000, churnAt60)}}
		if got := r.Widest(1).Leave; got != want {
			t.Errorf("with a churn of %d from 60 m on: got %v, want %v", churnAt60, got, want)
		}
	}
}

func TestKnownRunsAreNotRepeated(t *testing.T) {
	first, calls := search(t, crowd, tune.Options{}), 0
	again, err := tune.Run(open(t, crowd), tune.Options{Known: first}, func(int, int) error { calls++; return nil })
	if err != nil || calls != 1 || *again.Best != *first.Best {
		t.Errorf("%d calls, %v, %v", calls, again, err)
	}
}

func TestErrors(t *testing.T) {
	stop := errors.New("stop")
	_, err := tune.Run(open(t, crowd), tune.Options{}, func(done, _ int) error { return map[bool]error{true: stop}[done == 50] })
	if !errors.Is(err, stop) {
		t.Errorf("after cancelling: %v", err)
	}
	if _, err = tune.Run(open(t, "entities: [{id: rock}]"), tune.Options{}, func(int, int) error { return nil }); err == nil || !strings.Contains(err.Error(), "no players") {
		t.Errorf("with no players: %v", err)
	}
}
