package ranges

// recipeA1 is never wrong, because no two moves in a Region overlap: each
// runs whole on that Region's serial executor. It costs a hop and a queue.
// Regions still run in parallel.
var recipeA1 = recipe{
	steps:      []StepKind{Hop, Await},
	onExecutor: []StepKind{Sync, Fire, Publish},
}
