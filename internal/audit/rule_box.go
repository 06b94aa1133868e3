package audit

import (
	"fmt"

	"aoiviz/engine/interest"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// boxRule is log.rule=box: an observer sees everything in the cells that a square round
// it touches. The square reaches the enter radius in each direction, or the leave radius
// for a pair that is entered.
type boxRule struct {
	Grid
	ownRanges
	config interest.Config
}

func newBoxRule(s settings.Settings) Rule {
	return &boxRule{gridOf(s), newOwnRanges(s, cmPerMetre), s.Engine.Interest}
}

func (r *boxRule) limits(p Pair) limits {
	return r.asSubject(p.Subject, r.radii(&r.config, p.Observer))
}

func (r *boxRule) Verdict(p Pair) Verdict {
	return r.limits(p).verdict(r.BoxCm(p.ObserverPos, p.SubjectPos))
}

func (*boxRule) InOnlyIfTruncated(Pair) bool { return false }

func (r *boxRule) ReachCm(observer world.Slot, _ int32) int64 {
	return r.radii(&r.config, observer).leave + r.longestSideCm()
}

func (r *boxRule) FarVisible(subject world.Slot) bool { return r.hasSubjectRange(subject) }

func (r *boxRule) Evidence(p Pair, kind oracle.Kind) string {
	return fmt.Sprintf("the subject's cell is %s away, %s", textfmt.Distance(float64(r.BoxCm(p.ObserverPos, p.SubjectPos))), describeLimit(r.limits(p), kind))
}

func (r *boxRule) Describe() string {
	return fmt.Sprintf("box: with cells of %v, must be in if its cell is within ±%s, and out past ±%s%s",
		r.Grid, textfmt.Metres(r.config.EnterCm), textfmt.Metres(r.config.LeaveCm), r.describeOwn())
}

func (r *boxRule) Traits() Traits {
	return Traits{
		Settings: []settings.Key{settings.Cell, settings.Enter, settings.Leave}, Layers: rangeFirst,
		RequiresEnter: true, HasBand: r.config.LeaveCm > r.config.EnterCm, Columns: r.columns(), Roles: []string{"enter", "leave"},
	}
}
