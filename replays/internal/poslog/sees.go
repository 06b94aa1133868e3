package poslog

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/rowkind"
	"aoiviz/replays/internal/varint"
)

// A sees row gives an observer's whole set. The parser packs the set into row.payload, and
// the builder turns the changes between an observer's sets into Enter and Leave events.

// isSeesRow reports whether a record gives a set. In a table, every row has the column, so
// an empty field is an empty set only in a row that has no other purpose, or if the server
// writes its sets with its positions.
func (p *rowParser) isSeesRow(rec record) bool {
	switch text := rec[role.Sees]; {
	case text == "":
		return false
	case text != rowformat.Blank:
		p.seesWithPositions = p.seesWithPositions || hasPosition(rec)
		return true
	case hasPosition(rec):
		return p.seesWithPositions
	}
	kind, _ := p.events.Parse(rec[role.Event])
	return kind == rowkind.Move && rec[role.Subject] == "" && (rec[role.Observer] != "" || rec[role.ID] != "" && rec[role.Event] == "")
}

func (p *rowParser) parseSees(rec record, r *row) (err error) {
	if r.When, err = p.parseWhen(rec); err != nil {
		return err
	}
	observer, ids := cmp.Or(rec[role.Observer], rec[role.ID]), role.SplitIDs(rec[role.Sees])
	switch {
	case observer == "":
		return errors.New("no observer")
	case len(observer) > textio.MaxNameBytes, slices.ContainsFunc(ids, func(id string) bool { return len(id) > textio.MaxNameBytes }):
		return fmt.Errorf("an id in %v is %w", role.Sees, textio.ErrLongName)
	}
	p.packBuffer = p.packBuffer[:0]
	for _, id := range ids {
		p.packBuffer.Uint(int(p.internID(id)))
	}
	r.Kind, r.ID, r.Payload, r.Layer = rowkind.Sees, p.internID(observer), string(p.packBuffer), rowkind.ParseLayer(rec[role.Layer])
	p.own.Events[r.Layer] = true
	return nil
}

// visibleSet is an observer's latest sees row.
type visibleSet struct {
	ids []int32 // sorted
	row row
	// despawns is commandBuilder.despawnRows when the row came.
	despawns int
}

// replaceSet emits the events that turn an observer's last set into the set of a sees row.
func (b *commandBuilder) replaceSet(r *row) error {
	set := visibleSet{row: *r, despawns: b.despawnRows}
	for packed := (&varint.Reader{Rest: []byte(r.Payload)}); len(packed.Rest) > 0; {
		set.ids = append(set.ids, int32(packed.Uint()))
	}
	slices.Sort(set.ids)
	set.ids, set.row.Payload = slices.Compact(set.ids), ""

	old := b.sets[r.ID]
	if b.state.settings.Log.DespawnLeaves { // the despawn row was the Leave
		old.ids = slices.DeleteFunc(old.ids, func(id int32) bool { return int(id) < len(b.entities) && b.entities[id].lastDespawnRow > old.despawns })
	}
	b.sets[r.ID] = set
	return cmp.Or(b.emitMissing(rowkind.Leave, r, old.ids, set.ids), b.emitMissing(rowkind.Enter, r, set.ids, old.ids))
}

// emitMissing emits an event for each of the ids that is not among the others.
func (b *commandBuilder) emitMissing(kind rowkind.Kind, sees *row, ids, others []int32) error {
	for _, id := range ids {
		if _, found := slices.BinarySearch(others, id); !found {
			if err := b.emitEvent(&row{Kind: kind, Detail: sees.ID, ID: id, Layer: sees.Layer, File: sees.File, Line: sees.Line}); err != nil {
				return err
			}
		}
	}
	return nil
}

// clearSet empties the set of an observer that despawns. A server that logs whole sets has
// no reason to log an empty set for an observer that is gone.
func (b *commandBuilder) clearSet(observer int32) error {
	set, ok := b.sets[observer]
	if !ok {
		return nil
	}
	defer delete(b.sets, observer)
	return b.replaceSet(&set.row)
}
