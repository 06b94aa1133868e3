package document

import (
	"aoiviz/engine"
	"aoiviz/internal/settings"
)

// Repro is a small run that reproduces a finding. Package replays writes it as a scenario.
type Repro struct {
	Title, About string
	Config       engine.Config
	Log          *settings.Log     // the rule for an audit of the run, or nil
	Ticks        [][]engine.Change // from tick 0
	Expectations []Expectation
}
