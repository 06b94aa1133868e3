package report

import (
	"fmt"
	"maps"
	"slices"

	"aoiviz/engine/world"
	"aoiviz/replays"
	"aoiviz/replays/internal/input"
	"aoiviz/replays/why"
)

// Why runs doc to the end of a tick, and explains one pair.
func Why(doc *replays.Document, tick world.Tick, observer, subject string, progress Progress) (*why.Answer, error) {
	if first, last := doc.Tick(0), doc.Tick(doc.Steps-1); tick < first || tick > last {
		return nil, fmt.Errorf("--tick: %s runs from tick %d to %d, and has no tick %d", doc.Name, first, last, tick)
	}
	ids := map[string]bool{}
	for step := range doc.Steps {
		for _, c := range doc.Commands(step) {
			ids[c.Entity()] = true
		}
	}
	for _, id := range []string{observer, subject} {
		if !ids[id] {
			return nil, fmt.Errorf("%s has no entity %s; %s", doc.Name, input.Quote(id), input.Suggest(id, slices.Sorted(maps.Keys(ids))))
		}
	}

	upTo, config := *doc, doc.Settings.Engine
	upTo.Steps, config.Oracle.Enabled = doc.StepAt(tick)+1, false
	var answer *why.Answer
	for e := range run(&upTo, config, progress) {
		if e.Frame().Tick == upTo.Tick(upTo.Steps-1) {
			answer = why.Ask(e, observer, subject)
		}
	}
	return answer, nil
}
