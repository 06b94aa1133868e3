package nav

// queue is a binary min-heap of nodes. It does not use container/heap, whose interface calls and
// allocations would take most of a search's time.
type queue []queued

type queued struct {
	estimate float64 // of the whole path through the node
	node     int32
}

func (q *queue) push(item queued) {
	heap := append(*q, item)
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].estimate > item.estimate; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], *q = item, heap
}

func (q *queue) pop() int32 {
	heap := *q
	top, n := heap[0], len(heap)-1
	last, i := heap[n], 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if child+1 < n && heap[child+1].estimate < heap[child].estimate {
			child++
		}
		if heap[child].estimate >= last.estimate {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], *q = last, heap[:n]
	return top.node
}
