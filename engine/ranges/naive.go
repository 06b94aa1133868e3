package ranges

// relocateNaive promises nothing. Between its sync and its publish another
// worker may do the same, and each then judges the other's entity by the cell
// that it has already left.
func relocateNaive(w *worker, a action) {
	w.sync(a)
	w.fire(a, (*worker).deliver)
	w.publish(a)
}
