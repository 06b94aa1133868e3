package poslog

import (
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
)

// rowKind is what a row says. It comes from the row's event column.
type rowKind uint8

const (
	kindMove rowKind = iota
	kindTeleport
	kindTickOnly // the row shows only that its tick was run, as an empty frame does
	kindSees     // the row gives an observer's whole set

	// The rest are server events, in the order of [document.EventKind].
	kindLeave
	kindEnter
	kindSpawn
	kindDespawn
)

// emptyFrame is the event word that the parser gives to a frame with no entities.
const emptyFrame = "(empty frame)"

// isPair reports whether the row has an observer and a subject.
func (k rowKind) isPair() bool { return k == kindEnter || k == kindLeave }

func (k rowKind) hasLayer() bool { return k.isPair() || k == kindSees }

// isEntity reports whether the row changes one entity.
func (k rowKind) isEntity() bool { return k != kindTickOnly && k != kindSees && !k.isPair() }

// eventWords maps each known word, in lower case and without punctuation, to its kind.
var eventWords = func() map[string]rowKind {
	all := map[string]rowKind{emptyFrame: kindTickOnly}
	for kind, names := range map[rowKind]string{
		kindMove: "move moved pos position update", kindTeleport: "teleport teleported", kindTickOnly: "reward resync ignore",
		kindSpawn: "spawn spawned", kindDespawn: "despawn despawned",
		kindEnter: "enter entered onenter aoienter enteraoi enterview entersight appear",
		kindLeave: "leave left exit exited onleave onexit aoileave aoiexit leaveaoi leaveview leavesight disappear",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = kind
		}
	}
	return all
}()

// parseEvent is [eventTable.parse] for only the usual words.
func parseEvent(text string) (kind rowKind, known bool) {
	if text == "" {
		return kindMove, true
	}
	if kind, known = eventWords[text]; !known {
		kind, known = eventWords[normalizeEvent(text)]
	}
	return kind, known
}

func normalizeEvent(text string) string { return strings.Join(textio.Words(strings.ToLower(text)), "") }

// parseLayer returns NoLayer for an unknown word, because a server may use a column named
// "layer" for something else.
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
