package oracle

import (
	"maps"
	"slices"

	"aoiviz/engine/internal/wire"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
)

// tap is what the oracle has overheard of one client.
type tap struct {
	subjects []overheard
	index    map[int32]int // by Serial
}

// overheard is what was sent to a client about one id, and what it applied.
type overheard struct {
	sent         wire.Visit
	live         bool
	granted      world.FieldSet
	leaked, late bool // reported already, for as long as it lasts

	applied replication.Visit
	ended   bool
}

func (t *tap) of(serial int32) *overheard {
	i, ok := t.index[serial]
	if !ok {
		i = len(t.subjects)
		t.index[serial] = i
		t.subjects = append(t.subjects, overheard{sent: wire.Visit{Serial: serial}})
	}
	return &t.subjects[i]
}

func (t *tap) clone() *tap { return &tap{slices.Clone(t.subjects), maps.Clone(t.index)} }

func (t *tap) prune(listings []wire.Listing) {
	listed := map[int32]wire.Listing{}
	for _, l := range listings {
		listed[l.Serial] = l
	}
	for i := range t.subjects {
		h := &t.subjects[i]
		l := listed[h.sent.Serial]
		h.live = h.live && l.Generation == h.sent.Generation
		h.granted &= l.Granted
	}
}
