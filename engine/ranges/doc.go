// Package ranges tells players when they enter and leave the ObservableRange of
// an entity. The work is shared among workers, and each worker owns a replica of
// the grid.
//
// Workers exchange their moves through one ordered queue, the depot. A replica
// holds exactly the depot's actions up to its worker's SyncIndex. The worker that
// moves an entity fires the events of both sides, using its own replica. So if
// two workers both fire before either publishes, they can repeat an event, fire
// a wrong event or lose an event.
//
// Each [Strategy] handles that race in a different way. Each has a source file
// with its whole algorithm, its promise and its cost: naive.go, a1.go, a2.go,
// b.go and mixed.go.
//
// The same strategy code runs in two ways. A [System] is given the whole world
// on each tick, and interleaves its workers' steps in an order that the caller
// controls. A [Server] is given moves as they happen, and runs them on its own
// goroutines.
package ranges
