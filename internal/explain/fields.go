package explain

import (
	"fmt"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/engine/replication"
	"aoiviz/engine/world"
	"aoiviz/internal/textfmt"
)

// FieldRule says why one field is or is not disclosed to the observer.
type FieldRule struct {
	Field     string  `json:"field"`
	Audience  string  `json:"audience"`
	Disclosed bool    `json:"disclosed"`
	Optional  bool    `json:"optional,omitzero"` // a snapshot may leave it out
	Reason    string  `json:"reason"`
	Value     string  `json:"value"`    // on the server
	Believed  *string `json:"believed"` // on the client; nil if the client has no value

	networked bool
}

// Detail gives the reason, after the field's value if that is disclosed. It also
// says if the client has a different value, or no value.
func (r FieldRule) Detail() string {
	text := r.Reason
	if r.Disclosed && r.Value != "" {
		text = r.Value + " · " + text
	}
	switch {
	case r.Believed != nil && (!r.Disclosed || *r.Believed != r.Value):
		return fmt.Sprintf("client has %q; %s", *r.Believed, text)
	case r.Believed == nil && r.Disclosed && r.networked && r.Optional:
		return "unknown to client (optional, follows later); " + text
	case r.Believed == nil && r.Disclosed && r.networked:
		return "unknown to client; " + text
	}
	return text
}

func (x *explainer) fieldRules() []FieldRule {
	rules, b := []FieldRule{}, x.belief(x.subject.ID)
	for i, f := range x.config.Interest.Fields {
		value := func(e *world.Entity, pos geom.Point) string {
			if f.Name == world.PositionField {
				return geom.FormatMetres(pos.X) + ", " + geom.FormatMetres(pos.Y)
			}
			return e.Value(i)
		}
		r := FieldRule{
			Field: f.Name, Audience: f.Audience.String(), Disclosed: x.Fields.Has(i), Optional: f.Optional, Reason: x.reason(f.Audience),
			Value: value(x.subject, x.world.Bodies[x.pair.Subject].Pos), networked: x.config.Net.Enabled && x.clients != nil,
		}
		if b != nil && b.Known.Has(i) {
			r.Believed = new(value(&world.Entity{Values: b.Values}, b.Pos))
		}
		rules = append(rules, r)
	}
	return rules
}

// belief returns the client's copy of the subject, or nil. It searches by id,
// because the client may still hold an entity that has despawned.
func (x *explainer) belief(subject string) *replication.Belief {
	if x.clients == nil {
		return nil
	}
	if client := x.clients.Client(x.pair.Observer); client != nil {
		if i := slices.IndexFunc(client.Beliefs, func(b replication.Belief) bool { return b.ID == subject }); i >= 0 {
			return &client.Beliefs[i]
		}
	}
	return nil
}

func (x *explainer) reason(audience world.Audience) string {
	shared := func(same bool, what, name string) string {
		if same {
			return "both in " + what + " " + name
		}
		return "no " + what + " in common"
	}
	switch {
	case !x.Visible:
		return "not visible"
	case audience == world.Team:
		return shared(x.subject.SameTeam(&x.observer.Standing), "team", x.subject.Team)
	case audience == world.Party:
		return shared(x.subject.SameParty(&x.observer.Standing), "party", x.subject.Party)
	case audience == world.Combat && x.SinceHit >= 0:
		return "a hit " + ago(x.SinceHit)
	case audience == world.Combat:
		return "no hit in " + textfmt.Count(x.config.Interest.CombatTicks, "tick")
	case audience == world.Owner && x.subject.Owner == x.observer.ID:
		return "the observer owns it"
	case audience == world.Owner:
		return "the observer does not own it"
	}
	return "sent to all who see it"
}

func ago(ticks int) string {
	if ticks == 0 {
		return "on this tick"
	}
	return textfmt.Count(ticks, "tick") + " ago"
}

func (x *explainer) describeClient(subject string) string {
	if x.clients == nil {
		return "client not recorded; V recomputes it"
	}
	client := x.clients.Client(x.pair.Observer)
	if client == nil {
		return "the network is off"
	}
	text := "client has no copy of it"
	switch b := x.belief(subject); {
	case b != nil && b.Alive:
		text = fmt.Sprintf("client has gen %d v%d, updated %s", b.Generation, b.Version, ago(client.Age(b)))
	case b != nil && b.ID != "":
		text = "client dropped it " + ago(client.Age(b))
	}
	if !client.Connected {
		text = "offline " + text
	}
	return text
}
