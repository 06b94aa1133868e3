package ranges

// relocateA1 is never wrong, because no two moves in a Region overlap: each
// runs whole on that Region's serial executor. It costs a hop and a queue.
// Regions still run in parallel.
func relocateA1(w *worker, a action) {
	w.onExecutor(a, func(host *worker, a action) {
		host.sync(a)
		host.fire(a, (*worker).deliver)
		host.publish(a)
	})
}
