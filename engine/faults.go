package engine

// Fault is a classic mistake, which can be switched on to teach it and to prove
// that the oracle can fail. It changes the real mechanism, and the oracle is not told.
type Fault uint8

// The faults.
const (
	CentreOnly     Fault = iota // candidates ignore extents, so a boss pops in late
	SkipExact                   // candidates are sent unchecked
	CrossingOnly                // pairs are checked again only on a cell crossing
	LazyRevoke                  // a lost permission waits for the leave radius
	NoGenerations               // the client applies whatever arrives
	CoalesceEvents              // rewards share the position queue
	faultCount
)

func (f Fault) String() string {
	return [...]string{"center-only", "skip-exact", "crossing-only", "lazy-revoke", "no-generations", "coalesce-events"}[f]
}

// Faults says which are on, indexed by Fault. Its length may grow.
type Faults [faultCount]bool
