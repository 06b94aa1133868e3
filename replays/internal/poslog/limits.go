package poslog

import (
	"errors"
	"fmt"

	"aoiviz/engine"
	"aoiviz/internal/textio"
)

var (
	errTooFar  = errors.New("past the coordinate limit of ±10,000 km; if the unit is not the metre, pass --set log.scale")
	errTooMany = errors.New("past the limit of 1,000,000 entities alive")
	errTooBusy = errors.New("past the limit of 20,000,000 event rows on one tick")
)

const maxReports = 20_000_000 // a tick's are held in memory

func checkNames(rec *record) error {
	for _, of := range [...]role{roleID, roleObserver, roleSubject, roleTeam, roleRegion, roleInstance} {
		if len(rec[of]) > textio.MaxNameBytes {
			return fmt.Errorf("%v is %w", of, textio.ErrLongName)
		}
	}
	return nil
}

// intake counts the new ids in a run of rows with one time. So the usual way to have
// too many is refused as it is read, and not only once every row has been stored.
type intake struct {
	when     int64
	ids, new int
}

func (in *intake) add(r *row, ids int) error {
	if r.when != in.when {
		in.when, in.new = r.when, 0
	}
	if r.event == Despawn {
		in.new--
	} else if r.placed && ids > in.ids {
		in.new++
	}
	if in.ids = ids; in.new > engine.MaxEntities {
		return errTooMany
	}
	return nil
}
