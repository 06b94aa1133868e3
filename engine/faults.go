package engine

// Fault is a common bug that can be switched on, to teach it and to prove that the oracle
// detects it. A Fault changes the real mechanism, and the oracle does not know that it is on.
type Fault uint8

// The faults.
const (
	CentreOnly     Fault = iota // candidates ignore extents, so a large entity appears late
	SkipExact                   // candidates are sent without the exact checks
	CrossingOnly                // pairs are checked again only when an entity moves to another cell
	LazyRevoke                  // a lost permission takes effect only at the leave radius
	NoGenerations               // the client applies every message, even from an old generation
	CoalesceEvents              // rewards share the position queue
	ChildFirst                  // a child is sent without its parent; it is not in Faults, so use Config.Fault
)

func (f Fault) String() string {
	return [...]string{"center-only", "skip-exact", "crossing-only", "lazy-revoke", "no-generations", "coalesce-events", "child-first"}[f]
}

// Faults says which of the faults before ChildFirst are on, indexed by Fault.
type Faults [ChildFirst]bool

// Fault returns the field of the Config that switches a fault on.
func (c *Config) Fault(f Fault) *bool {
	if f == ChildFirst {
		return &c.Net.ChildFirst
	}
	return &c.Faults[f]
}
