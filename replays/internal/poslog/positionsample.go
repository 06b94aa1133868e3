package poslog

import (
	"slices"

	"aoiviz/engine/geom"
)

// positionSample is an evenly spaced sample of the positions, with a bounded size. When
// the sample is full, it drops half of its positions and doubles its interval.
type positionSample struct {
	sample         []geom.Point
	interval, skip int
}

func (s *positionSample) add(p geom.Point) {
	const maxSize = 20000
	if s.skip--; s.skip >= 0 {
		return
	}
	if s.sample, s.skip = append(s.sample, p), s.interval; len(s.sample) == maxSize {
		for i := range maxSize / 2 {
			s.sample[i] = s.sample[2*i+i%2] // alternate the offset, or every second entity could be dropped completely
		}
		s.sample, s.interval = s.sample[:maxSize/2], 2*s.interval+2
	}
}

// percentiles returns the 2nd and the 98th percentile on each axis.
func (s *positionSample) percentiles() (lo, hi geom.Point) {
	if len(s.sample) == 0 {
		return lo, hi
	}
	var xs, ys, zs []int32
	for _, p := range s.sample {
		xs, ys, zs = append(xs, p.X), append(ys, p.Y), append(zs, p.Z)
	}
	slices.Sort(xs)
	slices.Sort(ys)
	slices.Sort(zs)
	at := func(i int) geom.Point { return geom.Point{X: xs[i], Y: ys[i], Z: zs[i]} }
	return at(len(xs) / 50), at(len(xs) - 1 - len(xs)/50)
}
