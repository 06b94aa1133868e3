package poslog

import "math"

// interner gives each distinct value a small integer index.
type interner[T comparable] struct {
	values []T
	index  map[T]int32
	// clone, if set, copies a new value, so that the value does not keep its line in memory.
	clone func(T) T
}

// intern returns the index of v in values, and appends v if it is new.
func (in *interner[T]) intern(v T) int32 {
	i, ok := in.index[v]
	if ok {
		return i
	}
	if in.index == nil {
		in.index = map[T]int32{}
	}
	if in.clone != nil {
		v = in.clone(v)
	}
	i = int32(min(len(in.values), math.MaxInt32))
	in.values, in.index[v] = append(in.values, v), i
	return i
}
