package poslog

import (
	"errors"
	"fmt"
	"slices"

	"aoiviz/engine"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/role"
	"aoiviz/replays/internal/poslog/rowkind"
)

var (
	errTooFar          = errors.New("past the coordinate limit of ±10,000 km; if the unit is not the metre, pass --set log.scale")
	errTooManyEntities = errors.New("past the limit of 1,000,000 entities alive")
	errTooManyEvents   = errors.New("past the limit of 20,000,000 event rows on one tick")
)

func isPastLimit(err error) bool {
	return errors.Is(err, errTooFar) || errors.Is(err, errTooManyEntities) || errors.Is(err, textio.ErrLongName)
}

// MaxFiles is the most files that one log may have.
const MaxFiles = 1000

const maxEventsPerTick = 20_000_000 // the events of one tick are all in memory at once

// nameRoles lists the roles whose text is kept in memory. An optional role is checked by parseProperty.
var nameRoles = slices.DeleteFunc(slices.Clone(role.All), func(r role.Role) bool {
	return r != role.ID && r != role.Observer && r != role.Subject && (!r.IsLabel() || r.IsOptional())
})

func checkNameLengths(rec record) error {
	for _, r := range nameRoles {
		if len(rec[r]) > textio.MaxNameBytes {
			return fmt.Errorf("%v is %w", r, textio.ErrLongName)
		}
	}
	return nil
}

// newIDCounter counts the new ids in consecutive rows that have the same time. It lets the
// parser refuse the common case of too many entities early, before the whole file has been
// stored.
type newIDCounter struct {
	when            int64
	knownIDs, count int
}

func (c *newIDCounter) add(r *row, knownIDs int) error {
	if r.When != c.when {
		c.when, c.count = r.When, 0
	}
	if r.Kind == rowkind.Despawn {
		c.count--
	} else if r.HasPos && knownIDs > c.knownIDs {
		c.count++
	}
	if c.knownIDs = knownIDs; c.count > engine.MaxEntities {
		return errTooManyEntities
	}
	return nil
}
