package timeline

import (
	"strconv"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
)

// lane is one row of the timeline.
type lane struct {
	name, tip string
	weight    float64
	draw      func(display.Rect)
}

// The relative heights of lanes.
const tallLane, shortLane = 2, 1.3

func (t *timeline) transitions(name, tip string, leave history.Kind) lane {
	return lane{name, tip, tallLane, t.events(
		series{leave + history.Kind(world.Enter), display.Mark{Shape: display.Up, Radius: 4}, assets.Seen, -1},
		series{leave, display.Mark{Shape: display.Down, Radius: 4}, assets.Muted, 1},
	)}
}

const findingsTip = "A bar is a ghost or a miss. A thin bar is a tolerated finding. A diamond is a single wrong event."

// lanes returns the lanes that apply to this run and mode, as far as there is room.
func (t *timeline) lanes() []lane {
	findings := lane{"findings", findingsTip, shortLane, t.findings(&t.RunView)}
	if t.Snapshot.Server != nil {
		return []lane{t.transitions("server", "The Enter ▲ and Leave ▼ rows that the server logged.", history.ReportedLeave), findings}
	}
	if t.Mode == view.ModeClient && !t.Snapshot.Focus.Recompute { // a recording's timeline has no packets
		return append(t.networkLanes(), findings)
	}
	strategy := t.Snapshot.Config.Ranges.Strategy
	lanes := []lane{t.transitions("range", "A player enters ▲ or leaves ▼ the cells around an entity. Races between workers happen in this layer.", history.RangeLeave)}
	if strategy == ranges.Mixed {
		lanes[0].name = "visual, by B"
		lanes[0].tip = "The range events that decide what is shown."
		lanes = append(lanes, t.transitions("combat, by A-2", "The range events that decide whether an attack hits.", history.CombatLeave))
	}
	if strategy.Channels()[ranges.Visual] == ranges.B {
		lanes = append(lanes, lane{"B's fixes", "A ring is a duplicate event that B suppressed. A dot is an event that B's scan fired as a repair.", shortLane, t.events(
			series{history.Suppressed, display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 4}, assets.Text, 0},
			series{history.Repaired, display.Mark{Shape: display.Round, Radius: 3}, assets.Player, 0},
		)})
	}
	lanes = append(lanes, t.transitions("aoi", "A subject becomes visible ▲ to a player, or stops being visible ▼.", history.AOILeave))
	if t.Snapshot.HasServerEvents {
		lanes = append(lanes, t.transitions("reported", "The Enter ▲ and Leave ▼ rows that the server logged. The lanes above show the events that aoiviz computes from the log's positions.", history.ReportedLeave))
	}
	if steps := len(t.Timeline.Steps); t.Timeline.Count(0, steps, history.Landed)+t.Timeline.Count(0, steps, history.Failed) > 0 {
		lanes = append(lanes, lane{"attacks", "A filled arrow is an attack that landed. A hollow arrow is an attack that failed.", shortLane, t.events(
			series{history.Failed, display.Mark{Shape: display.Right, Style: display.Hollow, Radius: 5}, assets.Muted, 0},
			series{history.Landed, display.Mark{Shape: display.Right, Radius: 5}, assets.Text, 0},
		)})
	}

	room := 6
	if t.track.Height() < 130 {
		room = 3
	} else if t.track.Height() < 160 {
		room = 5
	}
	net := t.Snapshot.Config.Net.Enabled && !t.Snapshot.HasServerEvents && !t.Snapshot.Recorded && !t.Snapshot.Focus.Recompute
	if net && len(lanes) < room-1 && t.Comparison == nil {
		lanes = append(lanes, t.clientLane())
	}
	lanes = append(lanes, findings)
	if t.Comparison != nil {
		lanes[len(lanes)-1].name = strategy.Title() + " findings"
		lanes = append(lanes, lane{t.Comparison.Snapshot.Config.Ranges.Strategy.Title() + " findings", findingsTip, shortLane, t.findings(t.Comparison)})
	}
	if net && len(lanes) < room {
		lanes = append(lanes, t.bytesLane())
	}
	if len(lanes) < room {
		alive := curve{name: "", colour: assets.Player, value: func(step int) int { return t.Timeline.Steps[step].Alive }}
		lanes = append(lanes, lane{"entities", "The number of entities in the world.", shortLane, t.plot(strconv.Itoa, alive)})
	}
	return lanes
}
