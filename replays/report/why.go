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
	last, err := doc.StepOf(tick)
	if err != nil {
		return nil, err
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
	upTo.Steps, config.Oracle.Enabled = last+1, false
	var answer *why.Answer
	for e := range run(&upTo, config, progress) {
		if e.Frame().Tick == doc.Tick(last) {
			answer = why.Ask(e, observer, subject)
		}
	}
	return answer, nil
}
