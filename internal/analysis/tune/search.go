package tune

import (
	"math"
	"slices"

	"aoiviz/engine/geom"
	"aoiviz/internal/history"
)

// Progress is called after each tick of each run. The total is an estimate, which done
// reaches only at the end. If Progress returns an error, the search stops with that error.
type Progress func(done, total int) error

// Options says what to search for.
type Options struct {
	Budget int     // in bytes a tick; 0 takes what the current settings cost
	Known  *Result // an earlier search of the same moves, whose runs are not repeated; or nil
}

// The enter radius is searched from 1/32 to 16 times the current radius.
const narrowest, widest = 1.0 / 32, 16

// search holds the state of one call of Run. After an error, it runs nothing more.
type search struct {
	Result
	meter meter
	err   error
}

// Run searches for the widest radii within a budget. It leaves the History as it was.
func Run(h *history.History, options Options, progress Progress) (*Result, error) {
	s := &search{meter: newMeter(h, progress)}
	if known := options.Known; known != nil {
		s.Result = *known
		s.Points, s.CappedPoints = slices.Clone(known.Points), slices.Clone(known.CappedPoints)
	} else {
		current, err := s.meter.measureCurrent()
		if err != nil {
			return nil, err
		}
		s.Result = Result{Current: current, Points: []Point{current}, CappedPoints: []Point{}, Rate: h.Config().Rate, worldSize: s.meter.worldSize()}
	}
	if s.Budget = options.Budget; s.Budget == 0 {
		s.Budget = s.Current.BytesP99Worst
	}
	s.sweepEnter()
	s.sweepLeave()
	s.sweepCap()
	if s.err != nil {
		return nil, s.err
	}
	result := s.Result
	result.Best, result.BestCapped = result.Widest(s.Budget), result.LargestCap(s.Budget)
	return &result, progress(1, 1)
}

// try measures a Setting, unless it is known already. It reports whether the Setting is within the budget.
// A Setting that cannot be run is left out of the Result, and is not within the budget.
func (s *search) try(setting Setting) (within bool) {
	points := &s.Points
	if setting.Cap != s.Current.Cap {
		points = &s.CappedPoints
	}
	i, known := slices.BinarySearchFunc(*points, setting, comparePoint)
	if !known {
		if s.err != nil {
			return false
		}
		var p *Point
		if p, s.err = s.meter.measure(setting); p == nil {
			return false
		}
		*points = slices.Insert(*points, i, *p)
	}
	return (*points)[i].BytesP99Worst <= s.Budget
}

// sweepEnter tries a geometric series of enter radii, and extends it until it has radii on both sides of
// the budget. It stops at the size of the world, because a wider radius shows nothing more.
func (s *search) sweepEnter() {
	const minStart = 100 // cm
	fits := func(cm int) bool { return s.try(s.WithEnter(Length(cm))) }
	start := float64(max(min(s.Current.Enter, s.worldSize), minStart))
	for _, factor := range []float64{0.25, 0.5, 0.75, 1} {
		fits(roundLength(start * factor))
	}
	for factor := 0.125; factor >= narrowest && s.Points[0].BytesP99Worst > s.Budget; factor /= 2 {
		fits(roundLength(start * factor))
	}
	limit := min(float64(s.worldSize), start*widest, geom.LimitCm)
	tooWide := math.MaxInt
	for cm := start; cm < limit && tooWide == math.MaxInt; {
		if cm = min(1.5*cm, limit); !fits(roundLength(cm)) {
			tooWide = roundLength(cm)
		}
	}

	low := 0
	for _, p := range s.Points {
		if p.Setting == s.WithEnter(p.Enter) && p.BytesP99Worst <= s.Budget {
			low = int(p.Enter)
		}
	}
	if i := slices.IndexFunc(s.Points, func(p Point) bool { return int(p.Enter) > low }); i >= 0 {
		tooWide = int(s.Points[i].Enter)
	}
	if low > 0 && tooWide < math.MaxInt {
		bisect(low, tooWide, roundLength, fits)
	}
}

// sweepLeave tries several hysteresis bands, at the best enter radius.
func (s *search) sweepLeave() {
	if s.LeaveSweptAt = s.Current.Enter; s.Widest(s.Budget) != nil {
		s.LeaveSweptAt = s.Widest(s.Budget).Enter
	}
	for _, factor := range []float64{1.02, 1.05, 1.1, 1.2, 1.4} {
		s.try(Setting{s.LeaveSweptAt, widen(s.LeaveSweptAt, factor), s.Current.Cap})
	}
}

// sweepCap tries caps below the most that a player sees, at the current radii.
func (s *search) sweepCap() {
	most := s.Current.MostSeen
	fits := func(limit int) bool {
		return limit > 0 && limit < most && s.try(Setting{s.Current.Enter, s.Current.Leave, limit})
	}
	low, high := 0, most
	for _, limit := range []int{most / 4, most / 2, most * 3 / 4} {
		if fits(limit) {
			low, high = limit, most
		} else if limit > low {
			high = min(high, limit)
		}
	}
	if s.Current.BytesP99Worst > s.Budget {
		bisect(low, high, func(x float64) int { return int(x) }, fits)
	}
}

// bisect looks for the greatest value that fits, between one that fits and one that does not.
// It ends when there is no rounded value between the two.
func bisect(low, high int, round func(float64) int, fits func(int) bool) {
	for {
		switch middle := round(float64(low+high) / 2); {
		case middle <= low || middle >= high:
			return
		case fits(middle):
			low = middle
		default:
			high = middle
		}
	}
}

// roundLength rounds centimetres as a person would write them: to 1 m from 20 m up, to 10 cm from 2 m up, and so on.
func roundLength(cm float64) int {
	unit := 1.0
	for cm >= 200*unit {
		unit *= 10
	}
	return int(math.Round(cm/unit) * unit)
}

// widen multiplies an enter radius to give a leave radius. It rounds the band, so that a narrow band is not lost.
func widen(enter Length, factor float64) Length {
	return enter + Length(min(roundLength(float64(enter)*(factor-1)), geom.LimitCm))
}
