package oracle

import (
	"slices"

	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
)

// recordEvent applies an event to its pair's state, and reports whether the event is a duplicate.
func (o *Oracle) recordEvent(e world.Event, st stream) (repeat bool) {
	s := o.tracked.find(e.Pair)
	if s == nil {
		return false
	}
	entered := e.Transition == world.Enter
	repeat = s.has(st.entered()) == entered
	s.set(st.entered(), entered)
	return repeat
}

// checkRows checks every tracked pair.
func (o *Oracle) checkRows() {
	for observers := range slices.Chunk(o.tracked.observers, len(o.selections)) {
		for _, s := range o.selectSubjects(observers) {
			row, disclosed := o.tracked.rows[s.player], o.disclosedTo(s.player)
			o.updateVisible(&s.viewer, row, s.subjects)
			for _, subject := range s.subjects {
				o.checkPair(world.Pair{Observer: s.player, Subject: subject}, &row[subject], &disclosed)
			}
		}
	}
	for rest := o.tracked.carriedOver; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].pair.Observer == rest[0].pair.Observer {
			n++
		}
		o.checkCarriedOver(rest[:n])
		rest = rest[n:]
	}
}

// checkCarriedOver checks the carried-over pairs of one player. They may depend on the player's
// other pairs, through a parent or a cap. Those pairs are no longer tracked, so they are unknown.
func (o *Oracle) checkCarriedOver(pairs []carriedOverPair) {
	v := o.newViewer(pairs[0].pair.Observer)
	row := slices.Repeat([]pairState{unknown}, len(o.locations))
	var subjects []world.Slot
	for _, p := range pairs {
		row[p.pair.Subject] = p.state
		subjects = append(subjects, p.pair.Subject, o.rootOf(p.pair.Subject))
	}
	if v.cap > 0 {
		subjects = o.subjectsToCheck(nil, &v, row)
	}
	slices.Sort(subjects)
	o.updateVisible(&v, row, slices.Compact(subjects))
	disclosed := o.disclosedTo(v.player)
	for i := range pairs {
		p := &pairs[i]
		p.state = row[p.pair.Subject]
		o.checkPair(p.pair, &p.state, &disclosed)
	}
}

// checkPair compares what the events said about a pair with the true range and visibility.
func (o *Oracle) checkPair(pair world.Pair, s *pairState, disclosed *disclosure) {
	inRange := o.inRange(pair)
	if *s == 0 && !inRange {
		return
	}
	for c := range o.channels {
		if st := stream(c); s.has(st.entered()) != inRange || s.has(st.wrong()) {
			o.updateFinding(pair, s, st, s.has(st.entered()), inRange)
		}
	}
	entered, want := s.has(aoiStream.entered()), s.has(visible)
	if s.has(unknown) {
		want = entered
	} else if entered && want {
		// An extra field is reported as a ghost, and a missing field as a miss.
		if extra, missing := o.fieldErrors(pair, disclosed); extra|missing != 0 {
			entered, want = extra != 0, extra == 0
		}
	}
	if entered != want || s.has(aoiStream.wrong()) {
		o.updateFinding(pair, s, aoiStream, entered, want)
	}
}

// disclosure is the subjects that the interest stage shows to one player, in Slot order, with their fields.
type disclosure struct {
	subjects []world.Slot
	fields   []world.FieldSet
	next     int // the subjects before this index have been passed
}

func (o *Oracle) disclosedTo(player world.Slot) disclosure {
	if o.evidence.Fields == nil {
		return disclosure{}
	}
	return disclosure{subjects: o.evidence.Visible(player), fields: o.evidence.Fields(player)}
}

// find returns the fields that were disclosed of a subject. The calls must come in Slot order.
func (d *disclosure) find(subject world.Slot) (fields world.FieldSet, found bool) {
	for ; d.next < len(d.subjects); d.next++ {
		if d.subjects[d.next] >= subject {
			return d.fields[d.next], d.subjects[d.next] == subject
		}
	}
	return 0, false
}

// fieldErrors compares the fields that were disclosed for a pair with the permitted fields. The
// calls that share a disclosure must come in the Slot order of their subjects.
func (o *Oracle) fieldErrors(pair world.Pair, d *disclosure) (extra, missing world.FieldSet) {
	disclosed, found := d.find(pair.Subject)
	if !found {
		return 0, 0
	}
	permitted := o.permittedFields(pair)
	return disclosed &^ permitted, permitted &^ disclosed
}

// initRow fills in the row of a player that starts to be tracked in the middle of a run. It reads
// the current sets, because the player's earlier events were not recorded.
func (o *Oracle) initRow(player world.Slot, row []pairState) {
	for c := range o.channels {
		for _, subject := range o.evidence.Entered(ranges.Channel(c), player) {
			row[subject].set(stream(c).entered(), true)
		}
	}
	for _, subject := range o.evidence.Visible(player) {
		row[subject].set(aoiStream.entered(), true)
	}
	v := o.newViewer(player)
	subjects := o.subjectsToCheck(nil, &v, row)
	for _, subject := range subjects {
		row[subject].set(unknown, true)
	}
	o.updateVisible(&v, row, subjects)
	// This tick is not checked, so nothing says why a pair is wrong now, or whether that is tolerated.
	// Its band is unknown, and the next tick reports it if it is wrong both with and without the band.
	for _, subject := range subjects {
		if s := &row[subject]; s.has(visible) != s.has(aoiStream.entered()) {
			s.setTruth(false, true)
		}
	}
}
