// Package ranges tells players when they enter and leave the ObservableRange of
// an entity, on workers that each own a replica of the grid.
//
// A replica is exactly the depot's actions up to its worker's SyncIndex. The
// worker that moves an entity fires the events of both sides, judged on that
// replica, so two workers that fire before either publishes can repeat, invent
// or lose an event. Each [Strategy] is one answer to that, in a file of its
// own: naive.go, a1.go, a2.go, b.go and mixed.go.
//
// The strategies are written once and run in two ways. A [System] takes a whole
// world each tick, and interleaves its workers as told. A [Server] takes moves
// as they come, on goroutines of its own.
package ranges
