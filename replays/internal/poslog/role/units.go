package role

import (
	"cmp"

	"aoiviz/internal/settings"
	"aoiviz/replays/internal/poslog/number"
)

var metresPerUnit = map[string]float64{
	"m": 1, "metres": 1, "meters": 1, "mm": 0.001, "cm": 0.01, "km": 1000, "ft": 0.3048, "yd": 0.9144, "yds": 0.9144, "yards": 0.9144,
}

// DetectNumbers returns the number format of some columns. It ignores nil columns.
func DetectNumbers(columns ...*column) number.Format {
	var samples [][]string
	for _, c := range columns {
		if c != nil {
			samples = append(samples, c.Sample)
		}
	}
	return number.Detect(samples...)
}

// tupleParts returns a column whose sample has the numbers of another column's tuples, or nil.
func tupleParts(tuples *column) *column {
	if tuples == nil {
		return nil
	}
	parts := &column{}
	for _, text := range tuples.Sample {
		t, _ := number.SplitTuple(text)
		parts.Sample = append(parts.Sample, t.Parts[:t.Len]...)
	}
	return parts
}

// NumberFormat returns the format of the numbers in the coordinate columns.
func (m Mapping) NumberFormat() number.Format {
	return DetectNumbers(m[X], m[Y], m[Z], tupleParts(m[Position]))
}

// Scales returns, by role, the metres in one unit. The log.scale setting takes priority
// Scales the unit in a column's name. A column that names no unit has the unit of x.
func (m Mapping) Scales(setting float64) []float64 {
	named := func(c *column) float64 {
		if c == nil {
			return settings.ScaleAuto
		}
		return metresPerUnit[UnitOf(c.Name)]
	}
	scales := make([]float64, len(Names))
	for r, c := range m {
		scales[r] = cmp.Or(setting, named(c), named(m.PositionColumn()), 1)
	}
	return scales
}
