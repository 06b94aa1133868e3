package poslog

import (
	"math"
)

// interned numbers the distinct values of something.
type interned[T comparable] struct {
	values []T
	index  map[T]int32
}

// of returns the number of v. Clone parts a new value from the line that it is in.
func (in *interned[T]) of(v T, clone func(T) T) int32 {
	i, ok := in.index[v]
	if !ok {
		if in.index == nil {
			in.index = map[T]int32{}
		}
		v, i = clone(v), int32(min(len(in.values), math.MaxInt32))
		in.values, in.index[v] = append(in.values, v), i
	}
	return i
}
