package poslog_test

import (
	"slices"
	"testing"

	"aoiviz/engine"
	"aoiviz/replays/internal/replaytest"
)

func TestAChildIsAttachedAgainToAParentThatHasRespawned(t *testing.T) {
	// The horse is away on tick 1, and is replaced within tick 4. Ann's id sorts before the horse's, and the rider's after it.
	doc := replaytest.MustRead(t, `tick=0 id=horse x=0 y=0
tick=0 id=ann x=0 y=0 parent=horse
tick=0 id=the-rider x=0 y=0 parent=horse
tick=1 id=horse event=despawn
tick=2 id=horse x=0 y=0
tick=2 id=ann x=0 y=0 parent=horse
tick=3 id=the-rider x=0 y=0 parent=horse
tick=4 id=horse event=despawn
tick=4 id=horse event=spawn x=0 y=0
tick=4 id=ann x=0 y=0 parent=horse
tick=4 id=the-rider x=0 y=0 parent=horse
`)
	e := engine.New(doc.Settings.Engine)
	var attached []int
	for step := range doc.Steps() {
		children := 0
		for _, entity := range e.StepPositions(doc.Tick(step), doc.Commands(step)).World.Entities {
			if entity.Parent == "horse" {
				children++
			}
		}
		attached = append(attached, children)
	}
	if want := []int{2, 0, 1, 2, 2}; !slices.Equal(attached, want) {
		t.Errorf("the horse has %v children, want %v", attached, want)
	}
}
