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
	faultCount
)

func (f Fault) String() string {
	return [...]string{"center-only", "skip-exact", "crossing-only", "lazy-revoke", "no-generations", "coalesce-events"}[f]
}

// Faults says which faults are on, indexed by Fault. To send a child without its
// parent, set Config.Net.ChildFirst.
type Faults [faultCount]bool
