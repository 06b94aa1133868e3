package recording

// predictor does the second-order delta coding of one entity's positions. It predicts
// that the entity repeats its last move, and the file stores only the residual, which
// is the difference from that prediction. A steady walk has a residual of zero.
type predictor struct {
	position, velocity [3]int64
	started            bool
}

func (p *predictor) advance(residual [3]int64) {
	for i := range residual {
		p.velocity[i] += residual[i]
		p.position[i] += p.velocity[i]
	}
	if !p.started { // the first position is not a move
		p.velocity, p.started = [3]int64{}, true
	}
}
