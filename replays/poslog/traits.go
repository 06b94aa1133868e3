package poslog

import (
	"cmp"
	"math"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/replays/internal/input"
)

// traits is what one row says of an entity. What it leaves out stays as it was.
type traits struct {
	engine.Traits
	hasPlayer, hasShape bool
}

func (t traits) clone() traits {
	t.Region, t.Team, t.Instance = strings.Clone(t.Region), strings.Clone(t.Team), strings.Clone(t.Instance)
	return t
}

func (t traits) over(old engine.Traits) engine.Traits {
	if t.hasPlayer {
		old.Player = t.Player
	}
	if t.hasShape {
		old.Shape = t.Shape
	}
	old.Region, old.Team, old.Instance = cmp.Or(t.Region, old.Region), cmp.Or(t.Team, old.Team), cmp.Or(t.Instance, old.Instance)
	if t.Assigned {
		old.Worker, old.Assigned = t.Worker, true
	}
	return old
}

func (r *rows) parseTraits(rec *record) (t traits, err error) {
	t.Region, t.Team, t.Instance = rec[roleRegion], rec[roleTeam], rec[roleInstance]
	if text := rec[rolePlayer]; text != "" {
		if t.Player, t.hasPlayer = parsePlayer(text); !t.hasPlayer {
			return t, unless(false, rec, rolePlayer, "true or false")
		}
	}
	if rec[roleRadius] != "" {
		radiusCm, err := r.length(rec, roleRadius)
		if err != nil {
			return t, err
		}
		if t.hasShape = true; radiusCm > 0 {
			t.Shape = geom.Shape{Kind: geom.Sphere, RadiusCm: radiusCm}
		}
		if radiusCm < 0 {
			return t, unless(false, rec, roleRadius, "a length")
		}
	}
	if text := rec[roleWorker]; text != "" {
		// Servers call them worker-3 or T3 as often as 3.
		n, ok := r.numbers.whole(strings.TrimLeftFunc(text, func(c rune) bool { return c < '0' || c > '9' }))
		t.Worker, t.Assigned = int32(n%math.MaxInt32), ok
		return t, unless(ok, rec, roleWorker, "a number")
	}
	return t, nil
}

func parsePlayer(text string) (player, ok bool) {
	switch strings.ToLower(text) {
	case "player", "pc":
		return true, true
	case "npc", "monster", "mob":
		return false, true
	}
	return input.Bool(text)
}
