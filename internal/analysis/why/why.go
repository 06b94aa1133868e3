// Package why runs a document up to one tick, to explain one pair.
package why

import (
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/document"
	"aoiviz/internal/explain"
)

// Run runs doc to the end of a tick, and explains whether observer sees subject.
func Run(doc *document.Document, tick world.Tick, observer, subject string, progress analysis.Progress) (*explain.Answer, error) {
	last, err := doc.StepOf(tick)
	if err != nil {
		return nil, err
	}
	if err := analysis.CheckIDs(doc, observer, subject); err != nil {
		return nil, err
	}

	config := doc.Settings.Engine
	_, recorded := doc.Recorded()
	// The oracle is not needed, but a recording is shown as recorded only under its own settings.
	config.Oracle.Enabled = config.Oracle.Enabled && recorded
	for t := range analysis.Simulate(doc, config, func(done, _ int) { progress(done, last+1) }) {
		if t.Step < last {
			continue
		}
		progress(last+1, last+1)
		answer, computed := explain.Ask(t.View, observer, subject), explain.Ask(t.Engine, observer, subject)
		if answer.Client = computed.Client; answer.Visible == computed.Visible {
			answer.Rules = computed.Rules // these include the client's values, which are not recorded
		}
		return answer, nil
	}
	return nil, doc.Err()
}
