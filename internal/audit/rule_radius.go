package audit

import (
	"cmp"
	"fmt"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

const cmPerMetre = 100

// radiusRule is log.rule=radius, which is the rule that a scene is simulated by. A pair must be
// in within the enter radius, and must be out past the leave radius. Distances are measured
// to the subject's surface. The aoi settings and the entities' properties refine that.
type radiusRule struct {
	ownRanges
	config    interest.Config
	occluders occluders
	groups    map[string][]world.Slot // the players of each team or party, under aoi.shared
	scratch   []world.Slot

	// These let Verdict skip the full judgement for most pairs.
	onlyDistance bool   // no setting adds to the radii
	special      []bool // by slot: the entity has a property that affects the rule
}

func newRadiusRule(s settings.Settings) Rule { return radiiOf(s) }

func radiiOf(s settings.Settings) *radiusRule {
	return &radiusRule{ownRanges: newOwnRanges(s, cmPerMetre), config: s.Engine.Interest, occluders: occludersOf(s), groups: map[string][]world.Slot{}}
}

func (r *radiusRule) BeginTick(w *world.World, columns Columns) {
	r.ownRanges.BeginTick(w, columns)
	r.onlyDistance = r.config.Shared == interest.ShareNone && r.config.VerticalCm == 0 && r.occluders.empty() && len(r.bySlot) == 0
	r.special = r.special[:0]
	for s := range world.Slot(len(w.Entities)) {
		e := &w.Entities[s]
		r.special = append(r.special, r.FarVisible(s) || e.Hidden || e.EnterCm > 0 || e.LeaveCm > 0 || e.Eyes != (world.IDList{}))
	}
	if r.config.Shared == interest.ShareNone {
		return
	}
	clear(r.groups)
	for s := range world.Slot(len(w.Bodies)) {
		if group := r.group(s); group != "" && w.Bodies[s].Alive && w.Bodies[s].Player {
			r.groups[group] = append(r.groups[group], s)
		}
	}
}

// group returns the team or party with which a player shares its vision, or "".
func (r *radiusRule) group(s world.Slot) string {
	e := &r.world.Entities[s]
	return [...]string{interest.ShareNone: "", interest.ShareTeam: e.Team, interest.ShareParty: e.Party}[r.config.Shared]
}

// radii returns the limits of a viewpoint, which may be Nobody.
func (r *ownRanges) radii(config *interest.Config, viewpoint world.Slot) limits {
	if viewpoint == world.Nobody {
		return limits{int64(config.EnterCm), int64(config.LeaveCm)}
	}
	enterCm, leaveCm := config.Radii(&r.world.Entities[viewpoint].Standing)
	return r.asObserver(viewpoint, limits{int64(enterCm), int64(leaveCm)})
}

func (r *radiusRule) limits(viewpoint, subject world.Slot) limits {
	l := r.radii(&r.config, viewpoint)
	if subject != world.Nobody && r.world.Entities[subject].SeenWithinCm > 0 {
		l = l.withEnter(int64(r.world.Entities[subject].SeenWithinCm))
	}
	return r.asSubject(subject, l)
}

func shareWorld(w *world.World, a, b world.Slot) bool {
	return w.Bodies[a].Region == w.Bodies[b].Region && w.Entities[a].Instance == w.Entities[b].Instance
}

// viewpoints returns a player and the other entities that it sees from. The result is
// valid until the next call.
func (r *radiusRule) viewpoints(player world.Slot) []world.Slot {
	r.scratch = append(r.scratch[:0], player)
	if r.config.Shared == interest.ShareNone && r.world.Entities[player].Eyes == (world.IDList{}) {
		return r.scratch
	}
	for _, others := range [...][]world.Slot{r.world.Eyes(player), r.groups[r.group(player)]} {
		for _, s := range others {
			if s != player && shareWorld(r.world, player, s) {
				r.scratch = append(r.scratch, s)
			}
		}
	}
	return r.scratch
}

// stage is the part of the rule that decided a verdict.
type stage uint8

const (
	byDistance stage = iota
	byHeight
	bySight
	byRelation
	byAlways
)

// judgement is a verdict with its reasons.
type judgement struct {
	verdict    Verdict
	stage      stage
	viewpoint  world.Slot
	subject    world.Slot // the subject, or the ancestor that it is visible with
	distanceCm int64
	limits     limits
	rank       rank
}

func (r *radiusRule) Verdict(p Pair) Verdict {
	if !r.onlyDistance || r.special[p.Observer] || r.special[p.Subject] {
		return r.judge(p).verdict
	}
	return limits{int64(r.config.EnterCm), int64(r.config.LeaveCm)}.verdict(DistanceCm(r.config.Shape, p.ObserverPos, p.SubjectPos, p.ExtentCm))
}

func (r *radiusRule) judge(p Pair) judgement {
	w := r.world
	observer, subject := &w.Entities[p.Observer], &w.Entities[p.Subject]
	switch parent := w.Parent(p.Subject); {
	case subject.HiddenFrom(&observer.Standing):
		return judgement{verdict: Out, stage: byRelation, subject: p.Subject}
	case parent == p.Observer, parent == world.Nobody && alwaysFor(subject, observer):
		return judgement{verdict: In, stage: byAlways, subject: p.Subject, rank: rank{exempt: true}}
	case parent != world.Nobody && !shareWorld(w, parent, p.Observer):
		return judgement{verdict: Out, stage: byRelation, subject: parent}
	case parent != world.Nobody:
		p.Subject, p.SubjectPos, p.ExtentCm = parent, w.Bodies[parent].Pos, ExtentCm(&w.Bodies[parent])
		j := r.judge(p)
		j.rank.borrowed = true
		return j
	}

	viewpoints := r.viewpoints(p.Observer)
	best := r.judgeFrom(p.Observer, p.ObserverPos, p)
	for _, viewpoint := range viewpoints[1:] {
		j := r.judgeFrom(viewpoint, w.Bodies[viewpoint].Pos, p)
		merged := best.rank.merge(best.verdict, j.rank, j.verdict)
		if cmp.Or(cmp.Compare(j.verdict, best.verdict), cmp.Compare(best.distanceCm, j.distanceCm)) > 0 {
			best = j
		}
		best.rank = merged
	}
	return best
}

func alwaysFor(subject, observer *world.Entity) bool {
	switch subject.Always {
	case world.AlwaysAll:
		return true
	case world.AlwaysTeam:
		return subject.SameTeam(&observer.Standing)
	case world.AlwaysParty:
		return subject.SameParty(&observer.Standing)
	case world.AlwaysOwner:
		return subject.Owner == observer.ID
	default:
		return false
	}
}

// judgeFrom judges distance, height and sight from one viewpoint.
func (r *radiusRule) judgeFrom(viewpoint world.Slot, from geom.Point, p Pair) judgement {
	j := judgement{verdict: In, viewpoint: viewpoint, subject: p.Subject, limits: r.limits(viewpoint, p.Subject)}
	band := j.limits.leave - j.limits.enter
	if viewpoint != p.Subject {
		j.distanceCm = DistanceCm(r.config.Shape, from, p.SubjectPos, p.ExtentCm)
		j.verdict = j.limits.verdict(j.distanceCm)
	}
	j.rank = rank{lowCm: j.distanceCm - band, highCm: j.distanceCm}
	if j.verdict == Out || viewpoint == p.Subject {
		return j
	}
	if r.config.VerticalCm > 0 {
		gapCm, vertical := HeightGapCm(from, p.SubjectPos, p.ExtentCm), j.limits.withEnter(int64(r.config.VerticalCm))
		if j.verdict = min(j.verdict, vertical.verdict(gapCm)); j.verdict == Out {
			j.stage, j.distanceCm, j.limits = byHeight, gapCm, vertical
			return j
		}
	}
	if !r.world.Entities[p.Observer].XRay && r.occluders.hide(from, p.SubjectPos, p.ExtentCm) {
		j.verdict, j.stage = Out, bySight
	}
	return j
}

// DistanceCm returns the distance from a position to the nearest point of a subject, rounded up.
// The subject is a ball of radius extentCm that stands on the point at.
func DistanceCm(shape interest.Shape, from, at geom.Point, extentCm int32) int64 {
	dx, dy := from.To(at)
	groundSq := float64(dx*dx + dy*dy)
	centreCm := math.Sqrt(groundSq)
	cm := max(centreCm-float64(extentCm), 0)
	switch {
	case shape == interest.Square && extentCm == 0:
		return max(dx, -dx, dy, -dy)
	case shape == interest.Square && cm > 0:
		cm = float64(max(dx, -dx, dy, -dy)) * cm / centreCm
	case shape == interest.Sphere:
		if extentCm > 0 {
			groundSq = float64(cm * cm)
		}
		heightCm := float64(HeightGapCm(from, at, extentCm))
		cm = math.Sqrt(groundSq + float64(heightCm*heightCm))
	}
	return int64(math.Ceil(cm))
}

// HeightGapCm returns how far a position is above or below a subject. See [DistanceCm].
func HeightGapCm(from, at geom.Point, extentCm int32) int64 {
	below := int64(at.Z) - int64(from.Z)
	return max(below, -below-2*int64(extentCm), 0)
}

func (r *radiusRule) Cap(observer world.Slot) int {
	return int(cmp.Or(r.world.Entities[observer].Cap, r.config.Cap))
}

func (r *radiusRule) Rank(p Pair) rank { return r.judge(p).rank }

func (r *radiusRule) ReachCm(observer world.Slot, extentCm int32) int64 {
	if observer != world.Nobody && len(r.viewpoints(observer)) > 1 {
		return noReach
	}
	return r.radii(&r.config, observer).leave + int64(extentCm)
}

func (r *radiusRule) FarVisible(subject world.Slot) bool {
	e := &r.world.Entities[subject]
	return e.SeenWithinCm > 0 || e.Always != world.AlwaysNone || r.world.Parent(subject) != world.Nobody || r.hasSubjectRange(subject)
}

func (r *radiusRule) Evidence(p Pair, kind oracle.Kind) (text string) {
	j := r.judge(p)
	switch j.stage {
	case byDistance:
		text = fmt.Sprintf("%s apart, %s", textfmt.Distance(float64(j.distanceCm)), describeLimit(j.limits, kind))
	case byHeight:
		text = fmt.Sprintf("%s apart in height, past the limit of %s", textfmt.Distance(float64(j.distanceCm)), metres(j.limits.leave))
	case bySight:
		text = "a wall, a block or the level is in the line of sight"
	case byRelation:
		text = "it is hidden from this observer"
	case byAlways:
		text = "it is always visible to this observer"
	}
	if j.stage <= bySight && j.viewpoint != p.Observer {
		text = "from the viewpoint " + r.world.Entities[j.viewpoint].ID + ", " + text
	}
	if j.subject != p.Subject {
		text = "it is visible exactly when " + r.world.Entities[j.subject].ID + " is: " + text
	}
	return text
}

func metres(cm int64) string { return textfmt.Metres(int32(min(cm, math.MaxInt32))) }

func describeLimit(l limits, kind oracle.Kind) string {
	if kind == oracle.Ghost {
		return "past the leave radius of " + metres(l.leave)
	}
	return "within the enter radius of " + metres(l.enter)
}

func (r *radiusRule) Describe() string {
	return fmt.Sprintf("radius: must be in within %s, and out past %s%s", textfmt.Metres(r.config.EnterCm), textfmt.Metres(r.config.LeaveCm), r.describeOptions())
}

func (r *radiusRule) describeOptions() (text string) {
	c := &r.config
	if c.Shape != interest.Circle {
		text += fmt.Sprint(", in a ", c.Shape)
	}
	if c.VerticalCm > 0 {
		text += "; at most " + textfmt.Metres(c.VerticalCm) + " above or below"
	}
	if c.Cap > 0 {
		text += fmt.Sprintf("; only the %d nearest", c.Cap)
	}
	if c.Shared != interest.ShareNone {
		text += fmt.Sprintf("; each %v shares its vision", c.Shared)
	}
	if !r.occluders.empty() {
		text += "; only in the line of sight"
	}
	return text + r.describeOwn()
}

func (r *radiusRule) Traits() Traits {
	return Traits{
		Settings: []settings.Key{settings.Enter, settings.Leave}, Layers: aoiFirst, RequiresEnter: true, HasBand: true, Columns: r.columns(),
		Roles:      []string{"hidden", "enter", "leave", "seen_within", "always", "parent", "cap", "eyes", "xray"},
		UsesHeight: r.config.Shape == interest.Sphere || r.config.VerticalCm > 0 || r.occluders.level != nil,
		// A scenario of two entities has no others to fill a cap or to see from.
		MatchesAOI: r.config.Cap == 0 && r.config.Shared == interest.ShareNone && r.occluders.empty() && r.describeOwn() == "",
	}
}
