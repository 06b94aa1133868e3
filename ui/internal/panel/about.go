package panel

import (
	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// About is the panel that says what has gone wrong, what to try, and how the file was read.
// If the text is long, the panel shows its start, and a click shows the rest.
type About struct {
	Text     func() string
	expanded bool
}

const aboutLineHeight = 16

// Shown implements [dock.Panel].
func (p *About) Shown(*workspace.Workspace) bool { return p.Text() != "" }

// lines returns all the lines of the text, and how many of them a side has room for.
func (p *About) lines(l *display.List, side display.Rect) (lines []string, room int) {
	const maxLines = 200
	share := 0.14
	if p.expanded {
		share = 0.8
	}
	lines = l.Wrap(p.Text(), display.Small, side.Width()-2*Margin, maxLines)
	return lines, min(len(lines), max(int(l.Bounds.Height()*share/aboutLineHeight), 2))
}

// Length implements [dock.FixedPanel].
func (p *About) Length(f *dock.Frame, side display.Rect) float64 {
	_, room := p.lines(f.List(), side)
	return float64(room)*aboutLineHeight + Margin + widget.Gap
}

// Draw implements [dock.Panel].
func (p *About) Draw(f *dock.Frame, r display.Rect) {
	l := f.List()
	lines, room := p.lines(l, r)
	l.Fill(r, assets.Fade(assets.Player, 0.09))
	cut := room < len(lines)
	if cut || p.expanded {
		f.Hotspot(r, widget.Action{Do: func() { p.expanded = !p.expanded }})
	}
	r.CutTop((Margin + widget.Gap) / 2)
	r.CutLeft(Margin)
	for i, line := range lines[:room] {
		ink := assets.Text
		if cut && !p.expanded && i == room-1 {
			line, ink = "Read the rest…", assets.Player
		}
		l.TextRow(line, r.CutTop(aboutLineHeight), display.Small, ink)
	}
}
