package audit

import (
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// atMostRule is log.rule=at-most: a pair must be out past the leave radius, and is
// never required to be in. It suits a server that also filters by sight or permission.
type atMostRule struct{ *radiusRule }

func newAtMostRule(s settings.Settings) Rule { return atMostRule{radiiOf(s)} }

func (r atMostRule) Verdict(p Pair) Verdict { return min(r.radiusRule.Verdict(p), Either) }

func (r atMostRule) Describe() string {
	return "at-most: must be out past " + textfmt.Metres(r.config.LeaveCm) + r.describeOptions()
}

func (r atMostRule) Traits() Traits {
	t := r.radiusRule.Traits()
	t.Settings, t.RequiresEnter, t.HasBand = []settings.Key{settings.Leave}, false, false
	return t
}
