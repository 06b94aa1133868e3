package poslog

import (
	"cmp"
	"strings"

	"aoiviz/internal/settings"
	"aoiviz/replays/internal/poslog/number"
)

var metresPerUnit = map[string]float64{
	"m": 1, "metres": 1, "meters": 1, "mm": 0.001, "cm": 0.01, "km": 1000, "ft": 0.3048, "yd": 0.9144, "yds": 0.9144, "yards": 0.9144,
}

// positionColumn returns the column that has x, or nil.
func (m mapping) positionColumn() *column { return cmp.Or(m[roleX], m[rolePosition]) }

// chooseScales sets the metres in one unit of each role. The log.scale setting takes
// priority over the unit in a column's name. A column that names no unit has the unit of x.
func (p *rowParser) chooseScales() {
	named := func(c *column) float64 {
		if c == nil {
			return settings.ScaleAuto
		}
		return metresPerUnit[unitOf(c.Name)]
	}
	p.scales = make([]float64, len(roleNames))
	for r, c := range p.mapping {
		p.scales[r] = cmp.Or(p.settings.Log.Scale, named(c), named(p.mapping.positionColumn()), 1)
	}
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

// splitPosition returns a copy of a record, with x, y and z from its position. A tuple of
// two numbers is on the ground, whichever axis is up.
func (p *rowParser) splitPosition(rec record) (record, error) {
	t, ok := number.SplitTuple(strings.TrimSpace(rec[rolePosition]))
	if !ok {
		return nil, expect(false, rec, rolePosition, "two or three numbers, such as (1.5, 0, -2)")
	}
	p.tupleRecord = append(p.tupleRecord[:0], rec...)
	rec = p.tupleRecord
	if rec[roleX], rec[roleY], rec[roleZ] = t.Parts[0], t.Parts[1], t.Parts[2]; t.Len == 2 {
		rec[heightRole(p.settings.Log.Up)], rec[northRole(p.settings.Log.Up)] = "", t.Parts[1]
	}
	return rec, nil
}
