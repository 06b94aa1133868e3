package explain

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
)

// Rule is why one field is disclosed or not.
type Rule struct {
	Field     string  `json:"field"`
	Audience  string  `json:"audience"`
	Disclosed bool    `json:"disclosed"`
	Reason    string  `json:"reason"`
	Value     string  `json:"value"`    // on the server
	Believed  *string `json:"believed"` // on the client; nil if it is unknown there

	networked bool
}

// Detail gives the value, if it is disclosed and has one, with the reason.
func (r Rule) Detail() string {
	text := r.Reason
	if r.Disclosed && r.Value != "" {
		text = r.Value + " · " + text
	}
	switch {
	case r.Believed != nil && (!r.Disclosed || *r.Believed != r.Value):
		return fmt.Sprintf("client has %q; %s", *r.Believed, text)
	case r.Believed == nil && r.Disclosed && r.networked:
		return "unknown to client; " + text
	}
	return text
}

func (a *asker) rules() []Rule {
	rules, b := []Rule{}, a.belief(a.subject.ID)
	for i, f := range a.config.Interest.Fields {
		value := func(e *world.Entity, pos geom.Point) string {
			if f.Name == world.PositionField {
				return geom.FormatMetres(pos.X) + ", " + geom.FormatMetres(pos.Y)
			}
			return e.Value(i)
		}
		r := Rule{
			Field: f.Name, Audience: f.Audience.String(), Disclosed: a.Fields.Has(i), Reason: a.reason(f.Audience),
			Value: value(a.subject, a.world.Bodies[a.pair.Subject].Pos), networked: a.config.Net.Enabled && a.clients != nil,
		}
		if b != nil && b.Known.Has(i) {
			r.Believed = new(value(&world.Entity{Values: b.Values}, b.Pos))
		}
		rules = append(rules, r)
	}
	return rules
}

// belief goes by id, because the client may still have one that has despawned.
func (a *asker) belief(subject string) *replication.Belief {
	if a.clients == nil {
		return nil
	}
	if client := a.clients.Client(a.pair.Observer); client != nil {
		if i := slices.IndexFunc(client.Beliefs, func(b replication.Belief) bool { return b.ID == subject }); i >= 0 {
			return &client.Beliefs[i]
		}
	}
	return nil
}

func (a *asker) reason(audience world.Audience) string {
	shared := func(same bool, what, name string) string {
		if same {
			return "both in " + what + " " + name
		}
		return "no " + what + " in common"
	}
	switch {
	case !a.Visible:
		return "not visible"
	case audience == world.Team:
		return shared(a.subject.SameTeam(&a.observer.Standing), "team", a.subject.Team)
	case audience == world.Party:
		return shared(a.subject.SameParty(&a.observer.Standing), "party", a.subject.Party)
	case audience == world.Combat && a.SinceHit >= 0:
		return "a hit " + ago(a.SinceHit)
	case audience == world.Combat:
		return "no hit in " + textfmt.Count(a.config.Interest.CombatTicks, "tick")
	case audience == world.Owner && a.subject.Owner == a.observer.ID:
		return "its owner"
	case audience == world.Owner:
		return "not its owner"
	}
	return "for all nearby"
}

func ago(ticks int) string {
	if ticks == 0 {
		return "on this tick"
	}
	return textfmt.Count(ticks, "tick") + " ago"
}

func (a *asker) client(subject string) string {
	if a.clients == nil {
		return "its client is not recorded; V recomputes it"
	}
	client := a.clients.Client(a.pair.Observer)
	if client == nil {
		return "the net is off"
	}
	text := "client knows nothing of it"
	switch b := a.belief(subject); {
	case b != nil && b.Alive:
		text = fmt.Sprintf("client has gen %d v%d, heard %s", b.Generation, b.Version, ago(client.Age(b)))
	case b != nil && b.ID != "":
		text = "client dropped it " + ago(client.Age(b))
	}
	if !client.Connected {
		text = "offline " + text
	}
	return text
}
