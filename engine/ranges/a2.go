package ranges

// recipeA2 is never wrong, because it takes its place in the depot's order
// first and fires only once its replica holds every earlier move. It costs the
// spin on slots that are reserved but not written, and a depot that every
// worker contends for.
var recipeA2 = recipe{steps: []StepKind{Reserve, CatchUp, Fire, Write}}
