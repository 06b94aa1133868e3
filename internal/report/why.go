package report

import (
	"fmt"
	"maps"
	"slices"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
	"aoiviz/internal/textio"
)

// Why runs doc to the end of a tick, and explains one pair.
func Why(doc *document.Document, tick world.Tick, observer, subject string, progress Progress) (*explain.Answer, error) {
	last, err := doc.StepOf(tick)
	if err != nil {
		return nil, err
	}
	ids := map[string]bool{}
	for step := range doc.Steps() {
		for _, c := range doc.Commands(step) {
			ids[c.Entity()] = true
		}
	}
	for _, id := range []string{observer, subject} {
		if !ids[id] {
			return nil, fmt.Errorf("%s has no entity %s; %s", doc.Name, textio.Quote(id), textio.Suggest(id, slices.Sorted(maps.Keys(ids))))
		}
	}

	config := doc.Settings.Engine
	_, recorded := doc.Recorded()
	config.Oracle.Enabled = config.Oracle.Enabled && recorded // which must keep the settings that it was made with
	for t := range compute(doc, config, func(done, _ int) { progress(done, last+1) }) {
		if t.Step < last {
			continue
		}
		progress(last+1, last+1)
		answer, computed := explain.Ask(t.View, observer, subject), explain.Ask(t.Engine, observer, subject)
		if answer.Client = computed.Client; answer.Visible == computed.Visible {
			answer.Rules = computed.Rules // with what the client believes, which is not recorded
		}
		return answer, nil
	}
	return nil, doc.Err()
}
