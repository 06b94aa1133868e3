package learn

import (
	"slices"

	"aoiviz/engine/ranges"
	"aoiviz/internal/settings"
)

// given holds the settings that the user has fixed.
type given struct {
	settings.Settings
	keys     []settings.Key
	cellCm   [2]int64  // or zero
	originCm *[2]int32 // or nil
}

func newGiven(s settings.Settings, keys []settings.Key) given {
	g := given{Settings: s, keys: keys}
	if cellCm := s.AuditCellCm(); g.has(settings.Cell, settings.LogCell) {
		g.cellCm = [2]int64{int64(cellCm[0]), int64(cellCm[1])}
	}
	if g.has(settings.LogOrigin) {
		g.originCm = &s.Log.OriginCm
	}
	return g
}

// has reports whether any of the keys is fixed.
func (g *given) has(keys ...settings.Key) bool {
	return slices.ContainsFunc(keys, func(key settings.Key) bool { return slices.Contains(g.keys, key) })
}

func (g *given) radii() limits {
	return limits{int64(g.Engine.Interest.EnterCm), int64(g.Engine.Interest.LeaveCm)}
}

func (g *given) hasRange() bool {
	return g.has(settings.Range) && g.Engine.Ranges.RangeCells != ranges.AutoRange
}

// allows reports whether the fixed settings leave room for a model's family and shape.
func (g *given) allows(m *model) bool {
	switch rule := g.Log.Rule; {
	case g.has(settings.LogRule) && rule == settings.ByCells:
		return m.family == cells
	case g.has(settings.LogRule) && rule == settings.ByBox:
		return m.family == box
	case g.has(settings.Shape):
		return m.family == radial && m.shape == g.Engine.Interest.Shape
	case g.has(settings.LogRule):
		return m.family == radial
	case g.has(settings.Enter, settings.Leave) && !g.hasRange():
		return m.family == radial || m.family == box // another family would leave the given radii unused
	}
	return m.family == cells || !g.hasRange() || g.has(settings.Enter, settings.Leave)
}

func (g *given) fixesLimits(m *model) bool {
	if m.family == cells {
		return g.hasRange() || g.has(settings.LogRanges, settings.LogSeenWithin, settings.LogRangeColumn)
	}
	return g.has(settings.Enter, settings.Leave, settings.LogRanges, settings.LogSeenWithin, settings.LogRangeColumn)
}

// impose replaces the numbers of a model with those that are fixed.
func (g *given) impose(m *model) {
	if m.family == cells {
		if g.hasRange() {
			m.limits = m.limits.withEnter(int64(g.Engine.Ranges.RangeCells))
		}
		if g.has(settings.LogBand) {
			m.limits.leave = m.limits.enter + int64(g.Log.BandCells)
		}
		return
	}
	if radii := g.radii(); g.has(settings.Enter) {
		m.limits = limits{radii.enter, max(m.limits.leave, radii.enter)}
	}
	if radii := g.radii(); g.has(settings.Leave) {
		m.limits = limits{min(m.limits.enter, radii.leave), radii.leave}
	}
	if m.family == radial && g.has(settings.Vertical) {
		m.verticalCm = int64(g.Engine.Interest.VerticalCm)
	}
	if m.family == radial && g.has(settings.Cap) {
		m.cap = int(g.Engine.Interest.Cap)
	}
}
