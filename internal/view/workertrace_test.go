package view

import (
	"fmt"
	"slices"
	"testing"

	"aoiviz/engine/ranges"
)

// raceSnapshot captures tick 1, when two workers race to fire the same Enter.
func raceSnapshot(t *testing.T, sync string) *Snapshot {
	t.Helper()
	return captureStep(t, `
sync: {workers: 2, schedule: lockstep, `+sync+`}
entities: [{id: hero, player: true}, {id: wolf, at: [100, 0]}]
script: [{tick: 1, entity: hero, place: [25, 0]}, {tick: 1, entity: wolf, place: [99, 0]}]`, 1)
}

func TestStepLabelsOfEachStrategy(t *testing.T) {
	for sync, want := range map[string][]string{
		"strategy: naive": {"0 sync #2", "1 sync #2", "0 fire enter", "1 fire enter", "0 publish #3", "1 publish #4", "0 idle #4", "1 idle #4"},
		"strategy: a1": {"0 hop", "1 hop", "0 await", "0 sync #2", "0 fire enter", "0 publish #3",
			"0 sync #3", "0 fire nothing", "0 publish #4", "1 await 6", "0 idle #4", "1 idle #4"},
		"strategy: a2": {"0 reserve #3", "1 reserve #4", "0 catch up #2", "0 fire enter", "0 write #3",
			"1 spin 3, catch up #3", "1 fire nothing", "1 write #4", "0 idle #4", "1 idle #4"},
		"strategy: b, scan_every: 1": {"0 sync #2", "1 sync #2", "0 fire enter", "1 fire suppressed", "0 publish #3", "1 publish #4",
			"0 idle #4", "1 idle #4", "0 scan nothing", "1 scan nothing"},
	} {
		snap := raceSnapshot(t, sync)
		var got []string
		for i, s := range snap.Workers.Steps {
			got = append(got, fmt.Sprint(s.Worker, " ", snap.StepLabel(i+1)))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", sync, got, want)
		}
	}
}

func TestCauseStepIsTheStaleRead(t *testing.T) {
	snap := raceSnapshot(t, "strategy: naive")
	n := snap.CauseStep(&snap.Findings[0])
	if got, want := snap.DescribeStep(n), "Worker 1 checks wolf's move against its replica at #2, and fires enter hero → wolf."; got != want {
		t.Errorf("step %d: %s", n, got)
	}
	scene := Scene{RunView: RunView{Snapshot: snap}, WorkerStep: n}
	if stale := scene.Replica().Unapplied; len(stale) != 1 || snap.ID(stale[0].Entity) != "hero" || stale[0].From.Cell != (ranges.Cell{}) {
		t.Errorf("the replica lacks %+v, want hero in its old cell", stale)
	}
}

func TestDepotSlotsAreReservedThenWritten(t *testing.T) {
	snap := raceSnapshot(t, "strategy: a2")
	var got []SlotState
	for n := range snap.WorkerSteps() + 1 {
		state, _ := snap.Workers.Slot(ranges.Visual, 4, n)
		got = append(got, state)
	}
	want := slices.Concat(slices.Repeat([]SlotState{SlotUnused}, 2), slices.Repeat([]SlotState{SlotReserved}, 6), slices.Repeat([]SlotState{SlotWritten}, 3))
	if !slices.Equal(got, want) {
		t.Errorf("slot 4 was %v, want %v", got, want)
	}
}
