package world

import "testing"

func TestObstacleNameDoesNotRepeatTheKind(t *testing.T) {
	for id, want := range map[string]string{"gate": "door gate", "door": "door", "Door-2": "Door-2", "doorway": "door doorway", "": "door 1"} {
		w := World{Obstacles: []Obstacle{{ID: id, Kind: Door}}}
		if got := w.ObstacleName(0); got != want {
			t.Errorf("the door %q is named %q, want %q", id, got, want)
		}
	}
}
