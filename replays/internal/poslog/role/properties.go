package role

import (
	"math"
	"strings"

	"aoiviz/internal/props"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog/number"
)

// Properties lists the entity properties that a column can give. The role of
// properties[i] is FirstProperty + i.
var Properties = props.LogColumns()

// Logs have extra spellings for the values of these two properties, and a log's
// summary says whether the log has them.
var (
	Player = Named("player")
	Worker = Named("worker")
)

// Instance is the last property that is not optional; see [Role.IsOptional].
var Instance = Named("instance")

// IsLabel reports whether a property is a name that an entity may have or lack, such as its team.
func IsLabel(p *props.Property) bool { return !p.List && (p.Kind == props.Text || p.Kind == props.ID) }

// suitsProperty reports whether text has the type of a property's values. A negative
// count does, although the parser refuses it.
func suitsProperty(p *props.Property, text string) bool {
	if p.Kind == props.Length || p.Kind == props.Integer {
		n, ok := number.Detect([]string{text}).Parse(text)
		return ok && math.Abs(n) <= float64(p.Max) && (p.Kind == props.Length || n == math.Trunc(n))
	}
	_, err := p.Parse(text)
	return err == nil && len(text) <= textio.MaxNameBytes
}

// ParseBool parses a flag. The player role also accepts words such as "pc" and "npc".
func ParseBool(r Role, text string) (value, ok bool) {
	if value, ok = textio.Bool(text); !ok && r == Player {
		switch strings.ToLower(text) {
		case "player", "pc":
			return true, true
		case "npc", "monster", "mob":
			return false, true
		}
	}
	return value, ok
}
