package parallel

import (
	"testing"

	"go.uber.org/goleak"
)

func TestThreadsRunEachTaskOnceAndThenEnd(t *testing.T) {
	defer goleak.VerifyNone(t)
	var p Pool
	for round := range 3000 {
		var byThread [4]int // unguarded, for the race detector
		done := make([]int, round%40)
		p.Run(1+round%4, len(done), func(thread, i int) {
			done[i]++
			byThread[thread]++
		})
		for i, n := range done {
			if n != 1 {
				t.Fatalf("round %d: task %d ran %d times; by thread, %v", round, i, n, byThread)
			}
		}
	}
}
