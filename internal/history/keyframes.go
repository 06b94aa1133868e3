package history

import (
	"cmp"
	"slices"
)

// keyframe is the state before a step.
type keyframe struct {
	runner
	bytes int
}

// keyframes are evenly spaced. When they outgrow the budget the spacing
// doubles, so a run of any length fits, and only seeks get slower.
type keyframes struct {
	list   []keyframe // by step; the first is step 0, which is empty and always kept
	stride int
	budget int
}

func newKeyframes(empty runner, budget int) keyframes {
	const firstStride = 16
	return keyframes{list: []keyframe{{runner: empty}}, stride: firstStride, budget: budget}
}

// addIfDue keeps a copy of a runner, if its step needs a keyframe.
func (k *keyframes) addIfDue(r *runner) {
	if r.next%k.stride != 0 || r.next <= k.list[len(k.list)-1].next {
		return
	}
	size := r.size()
	if size > k.budget {
		return // the copy would only be thrown away
	}
	k.list = append(k.list, keyframe{r.clone(), size})
	for k.bytes() > k.budget {
		k.stride *= 2
		k.list = slices.DeleteFunc(k.list, func(f keyframe) bool { return f.next%k.stride != 0 })
	}
}

func (k *keyframes) bytes() (total int) {
	for _, f := range k.list {
		total += f.bytes
	}
	return total
}

// countUpTo returns how many keyframes are at or before step.
func (k *keyframes) countUpTo(step int) int {
	n, _ := slices.BinarySearchFunc(k.list, step+1, func(f keyframe, step int) int { return cmp.Compare(f.next, step) })
	return n
}

func (k *keyframes) atOrBefore(step int) *keyframe { return &k.list[k.countUpTo(step)-1] }

func (k *keyframes) dropAfter(step int) {
	k.list = slices.Delete(k.list, k.countUpTo(step), len(k.list))
}
