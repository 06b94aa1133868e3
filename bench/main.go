// Bench compares aoiviz with the libraries that a Go server would use instead, and
// prints a table of ratios from one run. Arguments select groups of benchmarks by
// name. It is a module of its own, so that the product does not depend on those libraries.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"time"
)

// row is one line of the table.
type row struct{ what, measured string }

var groups = []struct {
	name string
	run  func() []row
}{
	{"zones", benchZones}, {"variants", benchZoneVariants}, {"memory", benchMemory}, {"solver", benchSolver},
	{"aoi", benchFacade}, {"threads", benchThreads}, {"check", benchCheck}, {"rules", benchRules},
	{"scale", benchScale}, {"shard", benchShardThreads}, {"growth", benchGrowth}, {"window", benchWindow},
}

var baseline = flag.String("baseline", "", "the absolute path of an earlier aoiviz program, for the rules and scale groups to compare with")

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.Arg(0) == frameRateCommand {
		printFrameTimes()
		return
	}

	fmt.Println("| what | measured |\n|---|---|")
	for _, g := range groups {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), g.name) {
			continue
		}
		runtime.GOMAXPROCS(1) // so that garbage collection counts in the time of the code that caused it
		for _, r := range g.run() {
			fmt.Printf("| %s | %s |\n", r.what, r.measured)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ms(d time.Duration) string { return fmt.Sprintf("%.3g ms", d.Seconds()*1000) }

func ratio(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

// cost returns a row that says how many times as long a variant takes as the plain case.
func cost(what string, variant, plain time.Duration) row {
	return row{what, fmt.Sprintf("%.2f× the time: %s, from %s", ratio(variant, plain), ms(variant), ms(plain))}
}

// speedup returns a row that says how many times as fast aoiviz is as a peer.
func speedup(what string, ours time.Duration, peer string, theirs time.Duration) row {
	return row{what, fmt.Sprintf("%.3g×: %s, %s %s", ratio(theirs, ours), ms(ours), peer, ms(theirs))}
}
