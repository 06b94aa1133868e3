package interest

import (
	"slices"

	"aoiviz/engine/internal/pool"
	"aoiviz/engine/world"
)

// outlook is what one player sees.
type outlook struct {
	visible []world.Slot     // ascending
	fields  []world.FieldSet // of each; or none, if all are the usual ones

	enterCm, heldCm, leaveCm int32
}

// lists is the memory of every outlook.
type lists struct {
	slots  pool.Pool[world.Slot]
	fields pool.Pool[world.FieldSet]
	usual  []world.FieldSet // those for all nearby, as many times as anyone needs
}

func (l *lists) expect(players int) {
	l.slots.SetListCount(players)
	l.fields.SetListCount(players)
}

func (l *lists) cover(visible int) {
	for len(l.usual) < visible {
		l.usual = append(l.usual, l.usual[0])
	}
}

// at returns the grant of the subject at an index of visible.
func (l *lists) at(o *outlook, i int) grant {
	if len(o.fields) == 0 {
		return grant{true, l.usual[0]}
	}
	return grant{true, o.fields[i]}
}

// put changes the grant of one subject, which is at an index of visible or belongs there.
func (l *lists) put(o *outlook, i int, subject world.Slot, was bool, is grant) {
	unusual := is.visible && is.fields != l.usual[0]
	if unusual && len(o.fields) == 0 {
		o.fields = l.fields.Resize(o.fields, len(o.visible))
		for i := range o.fields {
			o.fields[i] = l.usual[0]
		}
	}
	switch own := unusual || len(o.fields) > 0; {
	case was && is.visible && own:
		o.fields[i] = is.fields
	case is.visible && !was:
		o.visible = l.slots.Insert(o.visible, i, subject)
		if own {
			o.fields = l.fields.Insert(o.fields, i, is.fields)
		}
	case was && !is.visible:
		o.visible = l.slots.Delete(o.visible, i)
		if own {
			o.fields = l.fields.Delete(o.fields, i)
		}
	}
}

// replace changes all the grants.
func (l *lists) replace(o *outlook, visible []world.Slot, fields []world.FieldSet) {
	if !slices.ContainsFunc(fields, func(f world.FieldSet) bool { return f != l.usual[0] }) {
		fields = nil
	}
	o.visible = l.slots.Replace(o.visible, visible)
	o.fields = l.fields.Replace(o.fields, fields)
}
