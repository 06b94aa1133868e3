package solver

// Read returns what the jobs of the last Step saw: the Pose of the tick before.
func (b *Block) Read() Pose { return b.read }
