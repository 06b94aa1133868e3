// Bench races aoiviz against the libraries that a Go server would use instead, and
// prints a table of ratios from one run. Give it words to run only the trials that
// have one in their names. It is a module of its own, so that the product needs no peer.
package main

import (
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strings"
	"time"
)

// row is one figure, and what it must reach.
type row struct {
	what, goal, measured string
	met                  bool
}

var trials = []struct {
	name string
	run  func() []row
}{
	{"zones", zones}, {"upsets", upsets}, {"steady", steady}, {"solver", solving}, {"threads", twoThreads}, {"check", checking}, {"window", drawing},
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.Arg(0) == easelCommand {
		easel()
		return
	}

	fmt.Println("| what | goal | measured |\n|---|---|---|")
	for _, t := range trials {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), t.name) {
			continue
		}
		runtime.GOMAXPROCS(1) // so that nobody's garbage is collected for free
		for _, r := range t.run() {
			if r.goal != "" && !r.met {
				r.measured = "**short:** " + r.measured
			}
			fmt.Println("|", strings.Join([]string{r.what, r.goal, r.measured}, " | "), "|")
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

// ahead compares ours with a peer. A goal of 0 is none.
func ahead(what string, goal float64, ours time.Duration, peer string, theirs time.Duration) row {
	r := row{what: what, measured: fmt.Sprintf("%.3g×: %s, %s %s", ratio(theirs, ours), ms(ours), peer, ms(theirs)), met: ratio(theirs, ours) >= goal}
	if goal > 0 {
		r.goal = fmt.Sprintf("%g× %s", goal, peer)
	}
	return r
}
