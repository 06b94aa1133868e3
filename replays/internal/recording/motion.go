package recording

// motion predicts a position: each moves as it did on the tick before.
type motion struct {
	at, by [3]int64
	alive  bool
}

func (m *motion) step(surprise [3]int64) {
	for i := range surprise {
		m.by[i] += surprise[i]
		m.at[i] += m.by[i]
	}
	if !m.alive { // its first position is no move
		m.by, m.alive = [3]int64{}, true
	}
}
