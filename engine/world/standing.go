package world

// Standing is how an entity stands to others. The zero Standing is in no team
// or party, and takes every default.
type Standing struct {
	Instance    string // nothing is seen across instances
	Team, Party string
	Owner       string // the ID of the player that it belongs to
	Hidden      bool   // from all but its team and party

	EnterCm, LeaveCm int32 // a player's own radii; see also Body.ReachCm
	Importance       int32 // weighs its updates when a client's budget is short
	UpdateEveryTicks int32 // the fewest ticks between them
}

// SameTeam reports whether both are in one team.
func (s *Standing) SameTeam(other *Standing) bool { return s.Team != "" && s.Team == other.Team }

// SameParty reports whether both are in one party.
func (s *Standing) SameParty(other *Standing) bool { return s.Party != "" && s.Party == other.Party }

// HiddenFrom reports whether stealth hides s from an observer.
func (s *Standing) HiddenFrom(observer *Standing) bool {
	return s.Hidden && !s.SameTeam(observer) && !s.SameParty(observer)
}
