package poslog

import (
	"cmp"
	"math"
	"strings"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/textio"
)

// traits is what rows say of an entity. What one leaves out stays as it was.
type traits struct {
	region, team, instance         string
	radiusCm, worker               int32
	player                         bool
	hasPlayer, hasRadius, assigned bool
}

func (t traits) clone() traits {
	t.region, t.team, t.instance = strings.Clone(t.region), strings.Clone(t.team), strings.Clone(t.instance)
	return t
}

func (t *traits) over(old traits) traits {
	if t.hasPlayer {
		old.player, old.hasPlayer = t.player, true
	}
	if t.hasRadius {
		old.radiusCm, old.hasRadius = t.radiusCm, true
	}
	if t.assigned {
		old.worker, old.assigned = t.worker, true
	}
	old.region, old.team, old.instance = cmp.Or(t.region, old.region), cmp.Or(t.team, old.team), cmp.Or(t.instance, old.instance)
	return old
}

// inherited is what an id's next generation keeps. Whether it is a player is
// often said only once, so that stays until a row says otherwise.
func (t *traits) inherited() traits { return traits{player: t.player, hasPlayer: t.hasPlayer} }

func (t *traits) engine(allObserve bool) engine.Traits {
	out := engine.Traits{Player: t.player || allObserve, Region: labelled(t.region), Worker: t.worker, Assigned: t.assigned}
	out.Team, out.Instance = labelled(t.team), labelled(t.instance)
	if t.radiusCm > 0 {
		out.Shape = geom.Shape{Kind: geom.Sphere, RadiusCm: t.radiusCm}
	}
	return out
}

func (r *rows) parseTraits(rec *record) (t traits, err error) {
	t.region, t.team, t.instance = rec[roleRegion], rec[roleTeam], rec[roleInstance]
	if text := rec[rolePlayer]; text != "" {
		if t.player, t.hasPlayer = parsePlayer(text); !t.hasPlayer {
			return t, unless(false, rec, rolePlayer, "true or false")
		}
	}
	if rec[roleRadius] != "" {
		if t.radiusCm, err = r.length(rec, roleRadius); err != nil {
			return t, err
		}
		if t.hasRadius = true; t.radiusCm < 0 {
			return t, unless(false, rec, roleRadius, "a length")
		}
	}
	if text := rec[roleWorker]; text != "" {
		// Servers call them worker-3 or T3 as often as 3.
		n, ok := r.numbers.whole(strings.TrimLeftFunc(text, func(c rune) bool { return c < '0' || c > '9' }))
		t.worker, t.assigned = int32(n%math.MaxInt32), ok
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
	return textio.Bool(text)
}
