// Package tune finds the widest radii that keep the busiest client within a budget of bytes.
//
// Each [Point] is one whole run, measured by the same code as the check command. The search
// tries a series of enter radii and then bisects it. After that it varies the leave radius, and the cap.
package tune

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
)

// Setting is the part of the settings that is tuned.
type Setting struct {
	Enter Length `json:"enter"`
	Leave Length `json:"leave"`
	Cap   int    `json:"cap"` // 0 is no cap
}

// Length is in centimetres. In JSON it is in metres.
type Length int32

// MarshalJSON implements [encoding/json.Marshaler].
func (l Length) MarshalJSON() ([]byte, error) { return []byte(geom.FormatMetres(int32(l))), nil }

// String returns a text such as "50 m".
func (l Length) String() string { return textfmt.Metres(int32(l)) }

// Point is the result of a run under one Setting.
type Point struct {
	Setting
	BytesP99Worst int    `json:"bytes_p99_worst"` // the greatest of each client's own p99 bytes a tick
	WorstClient   string `json:"worst_client"`
	Churn         int    `json:"churn"`     // aoi events after the first tick
	MostSeen      int    `json:"most_seen"` // the most subjects that one player saw on one tick
}

// Result is the result of the tune command.
type Result struct {
	Budget  int     `json:"budget"`  // in bytes a tick
	Best    *Point  `json:"best"`    // see [Result.Widest]
	Points  []Point `json:"points"`  // with the cap of Current, sorted by enter and then by leave
	Current Point   `json:"current"` // the settings that the search began with

	BestCapped   *Point  `json:"best_capped"`   // see [Result.LargestCap]
	CappedPoints []Point `json:"capped_points"` // with the radii of Current and lower caps, sorted by cap

	Rate         float64 `json:"rate"` // ticks a second
	LeaveSweptAt Length  `json:"-"`    // the enter radius at which the leave radius was last varied

	worldSize Length
}

// Widest returns the Point with the greatest enter radius that is within a budget, or nil if there is none. Radii that
// hide everything do not count. Of several leave radii, it takes the one with the least churn, and then
// the one nearest to the current proportion, since a change that gains nothing is not worth recommending.
func (r *Result) Widest(budget int) *Point {
	fitting := slices.DeleteFunc(slices.Clone(r.Points), func(p Point) bool { return !r.Fits(p, budget) })
	if len(fitting) == 0 {
		return nil
	}
	change := func(p Point) Length {
		usual := r.WithEnter(p.Enter).Leave
		return max(p.Leave-usual, usual-p.Leave)
	}
	return new(slices.MinFunc(fitting, func(a, b Point) int {
		return cmp.Or(cmp.Compare(b.Enter, a.Enter), cmp.Compare(a.Churn, b.Churn), cmp.Compare(change(a), change(b)))
	}))
}

// LargestCap returns the largest cap that brings the current radii within a budget.
// It returns nil if there is none, or if those radii need no lower cap.
func (r *Result) LargestCap(budget int) *Point {
	for _, p := range slices.Backward(r.CappedPoints) {
		if r.Fits(p, budget) && r.Current.BytesP99Worst > budget {
			return &p
		}
	}
	return nil
}

// Fits reports whether a Point is within a budget, other than by hiding everything from everyone.
func (r *Result) Fits(p Point, budget int) bool {
	return p.BytesP99Worst <= budget && (p.MostSeen > 0 || !slices.ContainsFunc(r.Points, func(q Point) bool { return q.MostSeen > 0 }))
}

// KilobytesPerSecond converts bytes a tick.
func (r *Result) KilobytesPerSecond(bytes int) float64 { return float64(bytes) * r.Rate / 1000 }

// WithEnter returns the current Setting with another enter radius. The leave radius keeps its proportion.
func (r *Result) WithEnter(enter Length) Setting {
	s := r.Current.Setting
	if enter != s.Enter {
		s.Enter, s.Leave = enter, widen(enter, float64(max(s.Leave, 1))/float64(max(s.Enter, 1)))
	}
	return s
}

// Assignments returns the settings that a Setting stands for.
func (s Setting) Assignments() []settings.Assignment {
	return []settings.Assignment{
		settings.Assign("", settings.Enter, geom.FormatMetres(int32(s.Enter))),
		settings.Assign("", settings.Leave, geom.FormatMetres(int32(s.Leave))),
		settings.Assign("", settings.Cap, strconv.Itoa(s.Cap)),
	}
}

// SettingOf returns the Setting that is part of some settings.
func SettingOf(s settings.Settings) Setting {
	c := s.Engine.Interest
	return Setting{Length(c.EnterCm), Length(c.LeaveCm), int(c.Cap)}
}

// String returns a text such as "enter 50 m, leave 55 m, cap 20".
func (s Setting) String() string {
	return fmt.Sprintf("enter %v, leave %v%s", s.Enter, s.Leave, textfmt.Either(s.Cap > 0, fmt.Sprint(", cap ", s.Cap), ""))
}

func comparePoint(p Point, s Setting) int {
	return cmp.Or(cmp.Compare(p.Enter, s.Enter), cmp.Compare(p.Leave, s.Leave), cmp.Compare(p.Cap, s.Cap))
}
