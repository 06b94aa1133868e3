package ranges

// relocateA2 is never wrong, because it takes its place in the depot's order
// first and fires only once its replica holds every earlier move. It costs the
// spin on slots that are reserved but not written, and a depot that every
// worker contends for.
func relocateA2(w *worker, a action) {
	index := w.reserve(a)
	w.catchUp(index, a)
	w.fire(a, (*worker).deliver)
	w.write(index, a)
}
