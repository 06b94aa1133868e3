package world

// Standing holds an entity's relations to others, and its own settings for visibility and updates.
// The zero Standing is in no team or party, and uses every default.
type Standing struct {
	Instance    string // nothing is seen across instances
	Team, Party string
	Owner       string // the ID of the player that it belongs to
	Hidden      bool   // only its team and party can see it

	EnterCm, LeaveCm int32 // a player's own radii; see also Body.ReachCm
	Importance       int32 // the priority of its updates when a client's budget is too small
	UpdateEveryTicks int32 // the minimum number of ticks between its updates
}

// SameTeam reports whether both are in the same team.
func (s *Standing) SameTeam(other *Standing) bool { return s.Team != "" && s.Team == other.Team }

// SameParty reports whether both are in the same party.
func (s *Standing) SameParty(other *Standing) bool { return s.Party != "" && s.Party == other.Party }

// HiddenFrom reports whether s is Hidden and the observer is in neither its team nor its party.
func (s *Standing) HiddenFrom(observer *Standing) bool {
	return s.Hidden && !s.SameTeam(observer) && !s.SameParty(observer)
}
