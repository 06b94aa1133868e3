package ranges

// recipeNaive promises nothing. Between its sync and its publish another
// worker may do the same, and each then judges the other's entity by the cell
// that it has already left.
var recipeNaive = recipe{steps: []StepKind{Sync, Fire, Publish}}
