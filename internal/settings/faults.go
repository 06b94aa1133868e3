package settings

import "aoiviz/engine"

// Fault is an item of the faults setting: an [engine.Fault], or ChildFirst.
type Fault engine.Fault

// ChildFirst is a switch of the replication stage, because the length of engine.Faults cannot change.
const ChildFirst = Fault(len(engine.Faults{}))

func (f Fault) String() string {
	if f == ChildFirst {
		return "child-first"
	}
	return engine.Fault(f).String()
}

// Faults returns whether each fault is on, indexed by Fault.
func (s Settings) Faults() []bool { return append(s.Engine.Faults[:], s.Engine.Net.ChildFirst) }

// faultList is like switches, for switches that are not in one array.
func faultList() accessor {
	a := switches[Fault]("fault", (*Settings).Faults)
	a.set = func(s *Settings, text string) error {
		on := s.Faults()
		err := parseSwitches[Fault]("fault", text, on)
		s.Engine.Faults, s.Engine.Net.ChildFirst = engine.Faults(on), on[ChildFirst]
		return err
	}
	return a
}
