package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	_ "aoiviz/internal/testutil/rapidseed"
	"aoiviz/replays"
)

const steps = 100

func open(t *testing.T) *document.Document {
	t.Helper()
	doc, err := replays.Read("test", strings.NewReader(fmt.Sprint("ticks: ", steps, `
net: {latency: 1, jitter: 2, loss: 0.1, budget: 60}
sync: {strategy: naive}
entities: [{id: hero, player: true}, {id: wolf, at: [70, 0]}]
crowds: [{count: 12, speed: 90, players: 0.5}]
script: [{tick: 40, despawn: wolf}, {tick: 50, spawn: {id: wolf}}]`)))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// state describes everything that a View shows after a step.
func state(e document.View) string {
	f := e.Frame()
	text := fmt.Sprint(f.Tick, f.World.Bodies, f.Range.Events, f.AOI, f.Oracle, f.Net.Changes)
	for _, sent := range f.Net.Sent {
		sent.Receiver = nil // it would print as an address
		text += fmt.Sprint(sent)
	}
	for s := range world.Slot(len(f.World.Bodies)) {
		text += fmt.Sprint(f.ID(s), e.Candidates(s), e.Visible(s))
	}
	return text
}

func contents(t history.Timeline) string {
	text := fmt.Sprint(t.Ended, t.Open)
	for step, s := range t.Steps {
		text += fmt.Sprint(s.Tick, s.Events, s.EndedFindings, slices.Collect(t.Events(step)))
	}
	return text
}

func runToEnd(h *history.History) {
	for more := true; more; {
		more = h.RunAhead()
	}
}

func TestSeekingEqualsPlayingStraightThrough(t *testing.T) {
	doc := open(t)
	for _, strategy := range ranges.Strategies() {
		config := doc.Settings.Engine
		config.Ranges.Strategy = strategy
		var straight []string
		e := engine.New(config)
		for step := range steps {
			e.Step(doc.Tick(step), doc.Commands(step))
			straight = append(straight, state(e))
		}
		for _, budget := range []int{0, 2 * e.Bytes(), history.DefaultBudget} {
			h := history.New(doc, config, budget)
			for _, step := range []int{0, 70, 69, 70, 16, 15, 99, 47, 48, 49, 50, 0, 64} {
				if state(h.Seek(step)) != straight[step] {
					t.Fatalf("%v, budget %d: step %d differs", strategy, budget, step)
				}
				if h.RunAhead(); h.KeyframeBytes() > budget {
					t.Fatalf("keyframes take %d bytes of %d", h.KeyframeBytes(), budget)
				}
			}
		}
	}
}

func TestEditsGiveTheSameRunHoweverTheyWereMade(t *testing.T) {
	doc := open(t)
	rapid.Check(t, func(t *rapid.T) {
		h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
		step := rapid.IntRange(0, steps-1)
		snapshot := h.Timeline("")
		held := contents(snapshot)
		for range 6 {
			h.Seek(step.Draw(t, "seek"))
			for range rapid.IntRange(0, 20).Draw(t, "run ahead") {
				h.RunAhead()
			}
			if contents(snapshot) != held {
				t.Fatal("an edit reached a history.Timeline that had been handed out")
			}
			snapshot = h.Timeline(rapid.SampledFrom([]string{"", "hero"}).Draw(t, "only"))
			held = contents(snapshot)
			h.Edit(step.Draw(t, "edit"), engine.Place("hero", geom.Point{X: rapid.Int32Range(-9000, 9000).Draw(t, "x")}))
		}

		fresh := h.WithConfig(h.Config())
		runToEnd(h)
		if state(h.Seek(steps-1)) != state(fresh.Seek(steps-1)) {
			t.Fatal("the last step differs")
		}
		for _, only := range []string{"hero", ""} {
			if contents(h.Timeline(only)) != contents(fresh.Timeline(only)) {
				t.Fatalf("the timeline of %q differs", only)
			}
		}
	})
}

func TestAnEditReplacesTheEntitysLaterOnes(t *testing.T) {
	doc := open(t)
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	h.Edit(20, engine.Place("hero", geom.Point{X: 20}))
	h.Edit(20, engine.Place("wolf", geom.Point{X: 21}))
	h.Edit(10, engine.Place("hero", geom.Point{X: 10}))
	if bodies := h.Seek(30).Frame().World.Bodies; bodies[0].Pos.X != 10 || bodies[1].Pos.X != 21 {
		t.Errorf("hero is at %v and wolf at %v", bodies[0].Pos, bodies[1].Pos)
	}
}

func TestAFilteredTimelineHoldsExactlyTheEntitysEvents(t *testing.T) {
	doc := open(t)
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	runToEnd(h)
	all, wolf := h.Timeline(""), h.Timeline("wolf")
	total := 0
	for step := range all.Steps {
		want := slices.DeleteFunc(slices.Collect(all.Events(step)), func(e history.Event) bool { return e.Subject != "wolf" })
		if got := slices.Collect(wolf.Events(step)); !slices.Equal(got, want) {
			t.Fatalf("step %d: got %v, want %v", step, got, want)
		}
		total += len(want)
	}
	for kind := range history.Kinds {
		total -= wolf.Count(0, steps, kind)
	}
	if total != 0 || wolf.Count(0, steps, history.AOIEnter) == 0 {
		t.Errorf("the totals are out by %d", total)
	}
}

func TestARunOnThreadsIsTheSameEachTimeItIsVisited(t *testing.T) {
	doc := open(t)
	config := doc.Settings.Engine
	config.Ranges.Schedule = ranges.Threads
	h := history.New(doc, config, history.DefaultBudget)
	visit := func(step int) string { return state(h.Seek(step)) + fmt.Sprint(h.Seek(step).Frame().Range.Steps) }
	var first []string
	for step := range steps {
		first = append(first, visit(step))
	}
	for step := steps - 1; step >= 0; step -= 3 {
		if visit(step) != first[step] {
			t.Fatalf("step %d differs", step)
		}
	}
	h.Edit(60, engine.Place("hero", geom.Point{X: 9000}))
	if visit(59) != first[59] || h.Seek(60).Frame().World.Bodies[0].Pos.X != 9000 {
		t.Error("an edit must keep the past, and change the future")
	}
}

func TestEditsPastTheEndLengthenTheRun(t *testing.T) {
	doc := open(t)
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	h.Edit(steps+4, engine.Place("hero", geom.Point{}))
	again := h.WithConfig(h.Config())
	if runToEnd(again); len(again.Timeline("").Steps) != steps+5 {
		t.Errorf("%d steps were run", len(again.Timeline("").Steps))
	}
}

func TestABusyTicksMessagesAreStillCountedForEachClient(t *testing.T) {
	doc, err := replays.Read("test", strings.NewReader("ticks: 1\ncrowds: [{id: c, count: 40, area: [0, 0, 9, 9], players: 1}]"))
	if err != nil {
		t.Fatal(err)
	}
	h := history.New(doc, doc.Settings.Engine, history.DefaultBudget)
	runToEnd(h)
	if all, one := h.Timeline(""), h.Timeline("c-7"); all.Count(0, 1, history.Applied) != 40*40 || one.Count(0, 1, history.Applied) != 40 {
		t.Errorf("%d snapshots were applied, %d of them by one client", all.Count(0, 1, history.Applied), one.Count(0, 1, history.Applied))
	}
}
