package interest

import (
	"aoiviz/engine/internal/branchless"
	"aoiviz/engine/world"
)

// walk goes through the candidates beside what was visible. It judges those that a change can affect.
func (h *hand) walk() {
	o, candidates := h.outlook, h.candidates()
	if h.spot.flags&observing != 0 {
		h.enterCm, h.leaveCm = h.config.Radii(&h.self.Standing)
		o.enterCm, o.heldCm, o.leaveCm = h.enterCm, h.heldCm(), h.leaveCm
	}
	h.work.Candidates += len(candidates)
	old := o.visible
	i := 0
	all := h.afresh || h.config.Mistakes.SkipExact || h.spot.flags&doubtful != 0
	h.visible, h.grants = h.visible[:0], h.grants[:0]
	for _, subject := range candidates {
		for ; i < len(old) && old[i] < subject; i++ {
			h.report(old[i], world.Leave)
		}
		var was grant
		if i < len(old) && old[i] == subject {
			was = h.lists.at(h.outlook, i)
			i++
		}
		is := was
		if all || h.affected(subject) {
			is = h.rejudge(subject, was)
		}
		if is.visible {
			h.visible = append(h.visible, subject)
			h.grants = append(h.grants, is.fields)
		}
	}
	for _, subject := range old[i:] {
		h.report(subject, world.Leave)
	}
	h.lists.replace(o, h.visible, h.grants)
	h.mostVisible = max(h.mostVisible, len(o.visible))
}

// affected reports whether anything that decides a pair has changed.
func (h *hand) affected(subject world.Slot) bool {
	switch other := &h.watch.spots[subject]; {
	case (h.spot.flags|other.flags)&changed != 0:
		return true
	case h.config.Mistakes.CrossingCellCm > 0:
		return h.fresh[world.Pair{Observer: h.player, Subject: subject}]
	default:
		return len(h.occluders.stirred) > 0 &&
			h.occluders.stirredIn(covering(h.body.Pos, 1, other.point(), other.extentCm+1))
	}
}

// rejudge puts a candidate through the stages, and reports any event.
func (h *hand) rejudge(subject world.Slot, was grant) (is grant) {
	other := &h.watch.spots[subject]
	h.work.Checked++
	if h.config.Mistakes.SkipExact || h.spot.within(other, int64(h.leaveCm)) {
		both, either := h.spot.flags&other.flags, h.spot.flags|other.flags
		switch {
		case both&plain == 0 || h.spot.region != other.region || h.involved: // more than distance can decide
			is = h.grant(subject, was)
		case either&teleported == 0 && was.visible && h.spot.within(other, int64(h.outlook.heldCm)), // it is held
			h.spot.within(other, int64(h.enterCm)):
			is = grant{true, h.lists.usual[0]}
		}
	}
	if is.visible && !was.visible {
		h.report(subject, world.Enter)
	} else if was.visible && !is.visible {
		h.report(subject, world.Leave)
	}
	return is
}

func (h *hand) report(subject world.Slot, tr world.Transition) {
	e := world.Event{Pair: world.Pair{Observer: h.player, Subject: subject}, Transition: tr}
	if tr == world.Enter {
		h.enters = append(h.enters, e)
	} else {
		h.leaves = append(h.leaves, e)
	}
}

// revisit is rejudge for one subject on its own, and reports whether it is then visible.
func (h *hand) revisit(subject world.Slot, offered bool) bool {
	var was, is grant
	i, visible := branchless.Search(h.outlook.visible, subject)
	if visible {
		was = h.lists.at(h.outlook, i)
	}
	if offered {
		is = h.rejudge(subject, was)
	} else if visible {
		h.report(subject, world.Leave)
	}
	if is != was {
		h.lists.put(h.outlook, i, subject, visible, is)
		h.mostVisible = max(h.mostVisible, len(h.outlook.visible))
	}
	return is.visible
}
