package solver

// Read returns the Pose that the jobs of the last Step used, which is the Pose of the tick before.
func (b *Block) Read() Pose { return b.read }
