package world

// Attack is one strike, and how the range layer judged it.
type Attack struct {
	Attacker, Target Slot
	Landed           bool
}

// Pair returns the pair that decides the attack. Only players have pairs, so
// an attacker that is none is judged from its target's side.
func (a Attack) Pair(w *World) Pair {
	if w.Bodies[a.Attacker].Player {
		return Pair{Observer: a.Attacker, Subject: a.Target}
	}
	return Pair{Observer: a.Target, Subject: a.Attacker}
}
