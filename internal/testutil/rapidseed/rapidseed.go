// Package rapidseed fixes the seed of the property tests that import it, so that
// a run repeats. Pass -rapid.seed=N to try other cases, or 0 for fresh ones.
package rapidseed

import (
	"flag"

	_ "pgregory.net/rapid" // declares the flag
)

func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
