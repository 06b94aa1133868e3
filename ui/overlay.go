package ui

import (
	"image/color"
	"slices"
	"time"

	"aoiviz/assets"
	"aoiviz/render"
	"aoiviz/render/display"
	"aoiviz/replays/bundled"
)

// tipDelay is how many updates the pointer rests before a tooltip shows.
const tipDelay = 12

// sheet is something that covers the window until it is dismissed.
type sheet uint8

const (
	noSheet sheet = iota
	menuSheet
	helpSheet
)

// overlay is all that is drawn over the docked parts.
type overlay struct {
	sheet   sheet
	message string
	until   time.Time
}

func (o *overlay) modal() bool { return o.sheet != noSheet }

func (o *overlay) toggle(s sheet) {
	if o.sheet == s {
		s = noSheet
	}
	o.sheet = s
}

// say shows a message for long enough to read it.
func (o *overlay) say(message string) {
	o.message, o.until = message, time.Now().Add(3*time.Second+time.Duration(len(message))*50*time.Millisecond)
}

func (a *app) drawOverlay() {
	if a.overlay.message != "" && time.Now().Before(a.overlay.until) {
		a.stir()
		view := a.layout.Canvas
		a.note(a.overlay.message, min(view.Width()-60, 520), assets.Band, func(size display.Vec) display.Vec {
			return display.V(view.Centre().X-size.X/2, view.Max.Y-size.Y-60)
		})
	}
	if a.hunt != nil {
		a.note(a.hunt.status(), 420, assets.Player, func(size display.Vec) display.Vec { return a.layout.Canvas.Centre().Sub(size.Mul(0.5)) })
	}
	switch a.overlay.sheet {
	case menuSheet:
		a.drawMenu()
	case helpSheet:
		a.drawHelp()
	case noSheet:
		if a.hot.Tip != "" && a.pointer.gesture == nil && a.pointer.rested >= tipDelay {
			a.note(a.hot.Tip, 360, assets.Faint, a.besidePointer)
		}
	}
}

func (a *app) besidePointer(size display.Vec) display.Vec {
	at := a.pointer.at.Add(display.V(12, 20))
	if at.Y+size.Y > a.size.Y || a.layout.Timeline.Holds(a.pointer.at) {
		at.Y = a.pointer.at.Y - size.Y - 14
	}
	return display.Rect{Max: a.size.Sub(size)}.Inset(4).Clamp(at)
}

func (a *app) card(r display.Rect, edge color.NRGBA) {
	a.list.Rounded(r.Inset(-1), 6, edge)
	a.list.Rounded(r, 5, assets.Panel)
}

// note draws text on a card, wherever place puts one of that size.
func (a *app) note(text string, width float64, edge color.NRGBA, place func(size display.Vec) display.Vec) {
	const padding, mostLines = 8, 20
	lines, height := a.list.Wrap(text, render.Body, width, mostLines), render.Body.LineHeight()
	size := display.V(0, float64(len(lines))*height+2*padding)
	for _, line := range lines {
		size.X = max(size.X, a.list.Width(line, render.Body)+2*padding)
	}
	at := place(size)
	a.card(display.Rect{Min: at, Max: at.Add(size)}, edge)
	for i, line := range lines {
		a.list.Text(line, at.Add(display.V(padding, padding+(float64(i)+0.5)*height)), render.Body, assets.Text)
	}
}

// drawMenu lists what has been opened or found, and the bundled scenarios.
func (a *app) drawMenu() {
	const rowHeight = 26
	var entries [][2]string // name and label
	for _, w := range a.shelf {
		if !slices.Contains(bundled.Names(), w.doc.Name) {
			entries = append(entries, [2]string{w.doc.Name, w.doc.Title})
		}
	}
	for _, name := range bundled.Names() {
		entries = append(entries, [2]string{name, name})
	}
	r := display.R(8, a.layout.Bar.Max.Y+2, 280, float64(len(entries))*rowHeight+8)
	a.card(r, assets.Faint)
	r = r.Inset(4)
	for _, entry := range entries {
		row, ink := a.flat(r.CutTop(rowHeight), &action{do: func(a *app) {
			a.overlay.sheet = noSheet
			a.open(entry[0])
		}}), assets.Text
		if entry[0] == a.doc.Name {
			ink = assets.Player
			a.list.Mark(display.Mark{Form: display.Round, Radius: 3}, display.V(row.Min.X+11, row.Centre().Y), ink)
		}
		a.list.Text(a.list.Shorten(entry[1], render.Body, row.Width()-28), display.V(row.Min.X+22, row.Centre().Y), render.Body, ink)
	}
}

func (a *app) drawHelp() {
	const rowHeight, padding = 21, 20
	rows := slices.Clone(pointerHelp)
	for _, action := range actions {
		if action.name != "" {
			rows = append(rows, [2]string{action.name, action.help})
		}
	}
	perColumn := (len(rows) + 1) / 2
	size := display.V(min(a.size.X-20, 940), float64(perColumn+2)*rowHeight+2*padding)
	corner := a.size.Sub(size).Mul(0.5)
	r := display.Rect{Min: corner, Max: corner.Add(size)}

	l := &a.list
	l.Fill(l.Bounds, assets.Fade(assets.Background, 0.7))
	a.card(r, assets.Faint)
	r = r.Inset(padding)
	l.Text("Mouse and keys", r.CutTop(2*rowHeight).Min.Add(display.V(0, rowHeight/2)), render.Heading, assets.Text)
	columns := []display.Rect{r.CutLeft(r.Width() * 0.54), r}
	for i, text := range rows {
		row := columns[i/perColumn].CutTop(rowHeight)
		key := row.CutLeft([]float64{124, 88}[i/perColumn])
		l.Text(text[0], display.V(key.Min.X, key.Centre().Y), render.Body, assets.Player)
		l.Text(l.Shorten(text[1], render.Body, row.Width()), display.V(row.Min.X, row.Centre().Y), render.Body, assets.Text)
	}
}
