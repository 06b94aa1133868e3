package world

// Attack is one attack on this tick. Landed says whether it hit, which the range layer decides.
type Attack struct {
	Attacker, Target Slot
	Landed           bool
}

// Pair returns the pair that decides the attack. Only a player can be an observer, so
// if the attacker is not a player, the target is the observer.
func (a Attack) Pair(w *World) Pair {
	if w.Bodies[a.Attacker].Player {
		return Pair{Observer: a.Attacker, Subject: a.Target}
	}
	return Pair{Observer: a.Target, Subject: a.Attacker}
}
