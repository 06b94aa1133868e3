package world

// Standing holds an entity's relations to others, and its own settings for visibility and updates.
// The zero Standing is in no team or party, and uses every default.
type Standing struct {
	Instance    string // nothing is seen across instances
	Team, Party string
	Owner       string // the ID of the player that it belongs to
	Hidden      bool   // only its team and party can see it

	EnterCm, LeaveCm int32 // its own radii, as a player or as a player's eye; see also Body.ReachCm
	Importance       int32 // the priority of its updates when a client's budget is too small
	UpdateEveryTicks int32 // the minimum number of ticks between its updates

	// These apply to the entity as a subject.
	Parent       string // the ID of the entity that it is attached to; see World.Parent
	SeenWithinCm int32  // if above 0, it replaces the enter radius of every viewpoint
	Always       Always // the players that see it at any distance, and through walls

	// These apply to the entity as a player.
	XRay bool   // it sees through everything that blocks sight
	Cap  int32  // the most subjects that it sees; 0 means the cap of the scene
	Eyes IDList // the other entities that it sees from; see World.Eyes
}

// Always says for which players a subject is always relevant.
type Always uint8

// The values of Always.
const (
	AlwaysNone  Always = iota
	AlwaysAll          // every player
	AlwaysTeam         // the players in the subject's team
	AlwaysParty        // the players in the subject's party
	AlwaysOwner        // the subject's owner
)

func (a Always) String() string { return [...]string{"none", "all", "team", "party", "owner"}[a] }

// SameTeam reports whether both are in the same team.
func (s *Standing) SameTeam(other *Standing) bool { return s.Team != "" && s.Team == other.Team }

// SameParty reports whether both are in the same party.
func (s *Standing) SameParty(other *Standing) bool { return s.Party != "" && s.Party == other.Party }

// HiddenFrom reports whether s is Hidden and the observer is in neither its team nor its party.
func (s *Standing) HiddenFrom(observer *Standing) bool {
	return s.Hidden && !s.SameTeam(observer) && !s.SameParty(observer)
}
