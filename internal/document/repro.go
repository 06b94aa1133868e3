package document

import "aoiviz/engine"

// Repro is a small run that reproduces a finding. Package replays writes it as a scenario.
type Repro struct {
	Title, About string
	Config       engine.Config
	Ticks        [][]engine.Change // from tick 0
	Expectations []Expectation
}
