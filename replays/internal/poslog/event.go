package poslog

import (
	"strings"

	"aoiviz/internal/document"
)

// Event is what a row reports.
type Event uint8

// The events that an audit judges, in the order of [document.EventKind].
const (
	Leave Event = iota + eventNone + 1
	Enter
	Spawn
	Despawn
)

const (
	eventMove Event = iota
	eventTeleport
	eventNone // such as an empty frame: only that the tick was run
)

const emptyFrame = "(empty frame)"

func (e Event) ofPair() bool   { return e == Enter || e == Leave }
func (e Event) ofEntity() bool { return e != eventNone && !e.ofPair() }
func (e Event) reported() bool { return e > eventNone }

var eventWords = func() map[string]Event {
	all := map[string]Event{emptyFrame: eventNone}
	for event, names := range map[Event]string{
		eventMove: "move moved pos position update", eventTeleport: "teleport teleported", eventNone: "reward resync",
		Spawn: "spawn spawned", Despawn: "despawn despawned",
		Enter: "enter entered onenter aoienter enteraoi enterview entersight appear",
		Leave: "leave left exit exited onleave onexit aoileave aoiexit leaveaoi leaveview leavesight disappear",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = event
		}
	}
	return all
}()

func parseEvent(text string) (event Event, known bool) {
	if text == "" {
		return eventMove, true
	}
	if event, known = eventWords[text]; !known {
		event, known = eventWords[strings.Join(strings.FieldsFunc(strings.ToLower(text), isPunctuation), "")]
	}
	return event, known
}

// parseLayer takes a word that it does not know for a server's own use of "layer".
func parseLayer(text string) document.Layer {
	switch text {
	case "range":
		return document.RangeLayer
	case "aoi":
		return document.AOILayer
	case "client":
		return document.ClientLayer
	}
	return document.NoLayer
}
