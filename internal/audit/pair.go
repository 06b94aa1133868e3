package audit

import (
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
)

// pair is what the rows have said of one observer and one subject.
type pair struct {
	subject  int32
	told     bool // its events have it entered
	unknown  bool // it may have entered before the log began, so it is not judged
	lenient  bool // so its next event may be a Leave
	stranded bool // it is dormant because one of them vanished while it was entered

	outside int // for how many steps an unknown one has been out
	excused int // the step of the last despawn that was allowed for
	line    int // of its last row

	wrong  *Finding   // the ghost or miss that stands
	blamed Cause      // for the last one that was not tolerated, until its next event
	origin world.Tick // of that one
}

// judge goes through one observer's pairs, with its rows of this tick.
func (a *Auditor) judge(observer int32, rows []heard) {
	o := &a.entities[observer]
	for i := range o.pairs {
		a.places[o.pairs[i].subject] = int32(i + 1)
	}
	if o.observes = o.observes || len(rows) > 0; o.present() && (a.body(o).Player || a.step <= 2) {
		a.index.near(a.body(o), func(subject int32) {
			if subject != observer && a.places[subject] == 0 && a.verdict(o, &a.entities[subject]) != out {
				a.pair(key{observer, subject})
			}
		})
	}
	for len(rows) > 0 {
		n := 1
		for n < len(rows) && rows[n].subject == rows[0].subject {
			n++
		}
		a.hear(o, a.pair(rows[0].key), rows[:n])
		rows = rows[n:]
	}

	kept := o.pairs[:0]
	for i := range o.pairs {
		p, s := &o.pairs[i], &a.entities[o.pairs[i].subject]
		a.places[p.subject] = 0
		a.excuse(o, s, p)
		switch accounted := o.accounted() && s.accounted(); {
		case a.settle(o, s, p, accounted):
			kept = append(kept, *p)
		case p.lenient || !accounted:
			p.stranded = p.told && (o.vanished || s.vanished)
			a.dormant[key{observer, p.subject}] = *p
		}
	}
	o.pairs = kept
}

// pair returns one of the observer that is being judged, and makes it if need be.
func (a *Auditor) pair(k key) *pair {
	o, s := &a.entities[k.observer], &a.entities[k.subject]
	if a.places[k.subject] == 0 {
		p, slept := a.dormant[k]
		if delete(a.dormant, k); !slept {
			inherited := o.inherited && o.appeared == a.step || s.inherited && s.appeared == a.step
			p = pair{subject: k.subject, excused: a.step - 1, unknown: inherited || !o.accounted() || !s.accounted()}
			// A late event at the very start may be about a tick that the log lacks.
			p.lenient = p.unknown || a.step <= a.log.Grace+1 && (o.inherited || s.inherited)
		}
		o.pairs = append(o.pairs, p)
		a.places[k.subject] = int32(len(o.pairs))
	}
	return &o.pairs[a.places[k.subject]-1]
}

// gone returns the step of the last despawn that ended a pair without a Leave, or 0.
func (a *Auditor) gone(o, s *entity) int {
	if a.log.DespawnLeaves {
		return max(o.despawned, s.despawned)
	}
	return o.despawned
}

// excuse ends a pair whose observer has despawned: nobody is left to be told.
func (a *Auditor) excuse(o, s *entity, p *pair) {
	if gone := a.gone(o, s); gone > p.excused {
		p.excused, p.lenient, p.told, p.unknown = gone, p.lenient || p.told, false, false
	}
}

// hear applies a pair's rows of one tick.
func (a *Auditor) hear(o *entity, p *pair, rows []heard) {
	s, net := &a.entities[p.subject], 0
	a.excuse(o, s, p)
	for _, r := range rows {
		if net--; r.enter {
			net += 2
		}
	}
	truth := either
	if o.accounted() && s.accounted() {
		truth = a.verdict(o, s)
	}
	if gone := a.gone(o, s); gone > 0 && a.step-gone <= a.log.Grace {
		a.overhear(p, rows, truth)
		return
	}
	if p.lenient {
		p.told = net < 0 || net == 0 && (truth == in || truth == either && !rows[0].enter)
	}

	// Threads may write a tick's rows in any order. If some order makes them all
	// transitions, and ends as the positions allow, they are given the benefit.
	ends := net > 0 || net == 0 && p.told
	if orderly := net == 0 || net == 1 && !p.told || net == -1 && p.told; orderly && (truth == either || ends == (truth == in)) {
		p.told, p.line = ends, rows[len(rows)-1].line
	} else {
		for _, r := range rows {
			if p.line = r.line; r.enter == p.told {
				a.duplicate(o, s, p)
			}
			p.told = r.enter
		}
	}
	if len(rows) == 1 && a.together(o, s) {
		a.learn(o, s, p.told)
	}
	// Rows that cancel out do not show which way a lenient pair stood.
	p.unknown, p.lenient, p.blamed = false, p.lenient && net == 0, Unexplained
}

// overhear applies rows that come just after a despawn. They may be late ones of the
// life that ended, so they repeat nothing, and count only as far as positions allow.
func (a *Auditor) overhear(p *pair, rows []heard, truth verdict) {
	last := rows[len(rows)-1]
	entered := last.enter || truth == in && slices.ContainsFunc(rows, heard.isEnter)
	// Between the radii, nothing shows which life an Enter was for.
	p.unknown = entered && truth == either && a.log.Rule == settings.ByRadius
	p.told, p.line, p.lenient, p.blamed = entered && truth != out && !p.unknown, last.line, true, Unexplained
}

func (a *Auditor) duplicate(o, s *entity, p *pair) {
	kind := oracle.DuplicateLeave
	if p.told {
		kind = oracle.DuplicateEnter
	}
	f := a.begin(o, s, p, kind)
	f.Ticks, f.Healed = 1, true
	a.Ended = append(a.Ended, f)
}

// settle opens, keeps or heals a pair's finding. It reports whether the pair still needs watching.
func (a *Auditor) settle(o, s *entity, p *pair, accounted bool) bool {
	truth := either
	if accounted {
		truth = a.verdict(o, s)
	}
	if p.outside++; truth != out {
		p.outside = 0
	}
	p.unknown = p.unknown && p.outside <= a.log.Grace

	wrong, kind := !p.unknown && (p.told && truth == out || !p.told && truth == in), oracle.Missed
	if p.told {
		kind = oracle.Ghost
	}
	if f := p.wrong; f != nil && (!wrong || f.Kind != kind) {
		f.Healed, p.wrong = true, nil
		a.Ended = append(a.Ended, *f)
	}
	if wrong {
		if p.wrong == nil {
			p.wrong = new(a.begin(o, s, p, kind))
		}
		f := p.wrong
		f.To, f.Ticks, f.Pair = a.frame.Tick, f.Ticks+1, slots(o, s)
		if f.Likely == DespawnedSilently && s.present() {
			a.reused(f, s)
		}
		if f.Tolerated = f.Ticks <= a.log.Grace; !f.Tolerated {
			p.blamed, p.origin = f.Likely, f.Origin
		}
		a.Open = append(a.Open, *f)
	}
	return accounted && (p.told || p.unknown || truth != out || p.blamed != Unexplained && p.outside <= a.log.Grace+1)
}

func slots(o, s *entity) world.Pair {
	if !o.present() || !s.present() {
		return world.Pair{Observer: world.Nobody, Subject: world.Nobody}
	}
	return world.Pair{Observer: o.slot, Subject: s.slot}
}

func (a *Auditor) begin(o, s *entity, p *pair, kind oracle.Kind) Finding {
	f := Finding{Origin: a.frame.Tick, Line: p.line, Finding: oracle.Finding{
		Serial: a.serials, Layer: world.LayerReported, Kind: kind, Observer: o.id, Subject: s.id, Pair: slots(o, s), From: a.frame.Tick, To: a.frame.Tick,
	}}
	a.serials++
	a.blame(&f, o, s, p)
	return f
}

// Findings appends some to a list of the oracle's.
func Findings(list []oracle.Finding, some []Finding) []oracle.Finding {
	list = slices.Grow(list, len(some))
	for i := range some {
		list = append(list, some[i].Finding)
	}
	return list
}
