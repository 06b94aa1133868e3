package poslog

import (
	"aoiviz/internal/props"
	"aoiviz/replays/internal/poslog/rowformat"
	"aoiviz/replays/internal/poslog/rowkind"
)

// blankLabels decides whether an empty label, such as a team, means "none" or
// "unchanged". Some servers write a label with every position, and then an empty label
// means none. Others write a label only on a spawn or a change.
type blankLabels struct {
	inTable       bool                      // in a table, a row cannot omit a column
	withPositions [props.MaxLogColumns]bool // by property: the server writes it with every position
	firstCleared  int                       // the first line of a table on which a blank removed a label
}

// resolveBlanks removes from p.rowValues the blanks that mean "unchanged". Last has the
// traits from the same entity's previous row.
func (p *rowParser) resolveBlanks(last *traits, r *row) {
	b, isPosition := &p.blanks, r.HasPos && r.Kind != rowkind.Spawn
	for i := range p.rowValues {
		label := p.rowValues[i].text
		if label == "" {
			continue
		}
		switch previous := p.values.values[last[i]].text; {
		case label != rowformat.Blank:
			b.withPositions[i] = b.withPositions[i] || isPosition && (!b.inTable || label == previous)
		case !isPosition || !b.withPositions[i]:
			p.rowValues[i] = propertyValue{}
		case b.inTable && b.firstCleared == 0 && previous != "" && previous != rowformat.Blank:
			b.firstCleared = r.Line
		}
	}
}
