package tune

import (
	"errors"
	"fmt"
	"math"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
)

// meter runs one History's moves under one Setting after another.
type meter struct {
	history  *history.History
	settings settings.Settings
	steps    int // read once, because a live log keeps growing
	progress Progress
	runs     int        // how many have ended
	bounds   *geom.Rect // of every position so far; nil until there is one
}

func newMeter(h *history.History, progress Progress) meter {
	s := h.Document().Settings
	s.Engine, s.Log = h.Config(), h.LogSettings()
	s.Engine.Oracle.Enabled, s.Engine.Net.Enabled = false, true
	return meter{history: h, settings: s, steps: h.Steps(), progress: progress}
}

// errHalted means that a run's pairs did not fit in memory.
var errHalted = errors.New("the run does not fit in memory")

// measureCurrent measures the History's own settings.
func (m *meter) measureCurrent() (Point, error) {
	p, err := m.run(m.settings)
	if err == nil && p.WorstClient == "" {
		err = fmt.Errorf("%s has no players, so there is no client whose bytes could be measured", m.history.Document().Name)
	}
	return p, err
}

// measure returns nil, and no error, for a Setting that is of no use: one that is not
// allowed, is not covered by a fixed grid.range, or needs more memory than there is.
func (m *meter) measure(setting Setting) (*Point, error) {
	s, err := m.settings.With(setting.Assignments()...)
	if usable := err == nil && (s.Warnings() == nil || setting.Leave <= SettingOf(m.settings).Leave); !usable {
		return nil, nil
	}
	switch p, err := m.run(s); {
	case err == nil:
		return &p, nil
	case errors.Is(err, errHalted):
		return nil, nil
	default:
		return nil, err
	}
}

func (m *meter) run(s settings.Settings) (Point, error) {
	const usualRuns = 22
	var (
		p       = Point{Setting: SettingOf(s)}
		doc     = m.history.Document().WithoutServer().ForTrial()
		net     = analysis.NewNetworkMeter()
		metrics analysis.Metrics
	)
	for t := range m.history.With(doc, s).WithAuditOnly(false).Play(history.PlayOptions{Engine: true}) {
		f := t.Engine.Frame()
		net.AddFrame(f)
		metrics.AddFrame(f)
		for _, e := range f.AOI {
			if e.Transition == world.Enter {
				p.MostSeen = max(p.MostSeen, len(t.Engine.Visible(e.Observer)))
			}
		}
		if m.runs == 0 {
			m.addPositions(f)
		}
		if err := m.progress(m.runs*m.steps+t.Step, max(usualRuns, m.runs+2)*m.steps); err != nil {
			return p, err
		}
		if t.Step+1 == m.steps {
			break
		}
	}
	m.runs++
	if err := doc.Source.Err(); err != nil {
		return p, err
	}
	if err := doc.Err(); err != nil {
		return p, fmt.Errorf("%w: %w", errHalted, err)
	}
	n := net.Result()
	p.BytesP99Worst, p.WorstClient, p.Churn = n.BytesP99Worst, n.WorstClient, metrics.Churn
	return p, nil
}

func (m *meter) addPositions(f *engine.Frame) {
	for i := range f.World.Bodies {
		if b := &f.World.Bodies[i]; b.Alive {
			if m.bounds == nil {
				m.bounds = new(geom.Around(b.Pos, 0))
			}
			*m.bounds = m.bounds.Union(geom.Around(b.Pos, 0))
		}
	}
}

// worldSize returns a radius within which every entity was of every other: a little more than the diagonal of their positions.
func (m *meter) worldSize() Length {
	const margin = 1.05 // so that the radius still covers the diagonal after rounding
	width, height := m.bounds.Min.To(m.bounds.Max)
	return Length(min(margin*math.Hypot(float64(width), float64(height)), geom.LimitCm))
}
