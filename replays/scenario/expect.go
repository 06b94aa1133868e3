package scenario

import (
	"fmt"

	"aoiviz/engine"
	"aoiviz/engine/world"
	"aoiviz/replays/internal/yamlx"
	"aoiviz/replays/settings"
)

// Expectation is that one player does, or does not, see one subject at the end
// of a tick.
type Expectation struct {
	Tick              world.Tick
	Observer, Subject string
	Sees              bool
	Line              int
}

func (p *parser) expect(item yamlx.Value) {
	common := Expectation{Line: item.Place().Line}
	var expectations []Expectation
	subjects := func(sees bool) func(yamlx.Value) {
		return func(v yamlx.Value) {
			ids := []yamlx.Value{v}
			if v.IsList() {
				ids = v.List()
			}
			for _, id := range ids {
				expectations = append(expectations, Expectation{Subject: p.id(id), Sees: sees})
			}
		}
	}
	item.Read(yamlx.Fields{
		"tick":     func(v yamlx.Value) { common.Tick = world.Tick(v.Int(0, settings.MaxTicks)) },
		"observer": func(v yamlx.Value) { common.Observer = p.id(v) },
		"sees":     subjects(true),
		"hides":    subjects(false),
	})
	if common.Observer == "" || len(expectations) == 0 {
		item.Fail("needs an observer, and something that it sees or hides")
	}
	for _, e := range expectations {
		if e.Sees && e.Subject == common.Observer {
			item.Fail("nothing observes itself")
		}
		common.Subject, common.Sees = e.Subject, e.Sees
		p.Expectations = append(p.Expectations, common)
	}
}

// Check returns why the expectation fails in an Engine that has just run its
// tick, or "" if it holds.
func (x Expectation) Check(e *engine.Engine) (cause string) {
	observer, alive := e.Lookup(x.Observer)
	if !alive || !e.Frame().World.Bodies[observer].Player {
		return x.Observer + " is not a live player"
	}
	subject, alive := e.Lookup(x.Subject)
	if !alive {
		if x.Sees {
			return x.Subject + " is not in the world"
		}
		return ""
	}
	switch v := e.Explain(world.Pair{Observer: observer, Subject: subject}); {
	case v.Visible() == x.Sees:
		return ""
	case x.Sees:
		return fmt.Sprintf("it fails the %v stage, %.2f m away", v.Passed, v.DistanceCm/100)
	default:
		return fmt.Sprintf("it is visible, %.2f m away", v.DistanceCm/100)
	}
}
