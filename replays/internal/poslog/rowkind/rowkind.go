// Package rowkind reads the event column of a log, which says what kind of row each row is.
package rowkind

import (
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
)

// Kind is what a row says. It comes from the row's event column.
type Kind uint8

// The kinds.
const (
	Move Kind = iota
	Teleport
	TickOnly // the row shows only that its tick was run, as an empty frame does
	Sees     // the row gives an observer's whole set

	// The rest are server events, in the order of [document.EventKind].
	Leave
	Enter
	Spawn
	Despawn
)

// EmptyFrame is the event word that the parser gives to a frame with no entities.
const EmptyFrame = "(empty frame)"

// IsPair reports whether the row has an observer and a subject.
func (k Kind) IsPair() bool { return k == Enter || k == Leave }

// HasLayer reports whether the row can name a layer.
func (k Kind) HasLayer() bool { return k.IsPair() || k == Sees }

// IsEntity reports whether the row changes one entity.
func (k Kind) IsEntity() bool { return k != TickOnly && k != Sees && !k.IsPair() }

// eventWords maps each known word, in lower case and without punctuation, to its kind.
var eventWords = func() map[string]Kind {
	all := map[string]Kind{EmptyFrame: TickOnly}
	for kind, names := range map[Kind]string{
		Move: "move moved pos position update", Teleport: "teleport teleported", TickOnly: "reward resync ignore",
		Spawn: "spawn spawned", Despawn: "despawn despawned",
		Enter: "enter entered onenter aoienter enteraoi enterview entersight appear",
		Leave: "leave left exit exited onleave onexit aoileave aoiexit leaveaoi leaveview leavesight disappear",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = kind
		}
	}
	return all
}()

// Parse is [Table.Parse] for only the usual words.
func Parse(text string) (kind Kind, known bool) {
	if text == "" {
		return Move, true
	}
	if kind, known = eventWords[text]; !known {
		kind, known = eventWords[normalizeEvent(text)]
	}
	return kind, known
}

func normalizeEvent(text string) string { return strings.Join(textio.Words(strings.ToLower(text)), "") }

// ParseLayer returns NoLayer for an unknown word, because a server may use a column named
// "layer" for something else.
func ParseLayer(text string) document.Layer {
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
