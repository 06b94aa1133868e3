package ui

import (
	"fmt"
	"image"
	"io"
	"math"
	"time"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/render"
)

// filming is a GIF of the window being made.
type filming struct {
	size        display.Vec
	list        display.List
	renderer    render.Renderer
	start, last time.Time
	frames      chan frame // one with no list marks the end
}

type frame struct {
	list *display.List
	at   time.Duration
}

// toggleFilming starts or stops a GIF of the window; or if a range is picked, renders that.
func (a *app) toggleFilming() {
	switch {
	case a.filming != nil:
		a.stopFilming()
	case a.interval != nil:
		a.filmInterval()
	case a.latestChore(func(c *chore) bool { return c.kind == filmingLive }) != nil:
		a.overlay.say("The last GIF is still being finished.")
	default:
		const backlog = 16
		f := &filming{size: a.filmSize(), start: time.Now(), frames: make(chan frame, backlog)}
		if a.export(filmingLive, ".gif", func(_ *chore, _ *history.History, w io.Writer) error { return f.encode(w) }) {
			a.filming = f
			a.film()
		}
	}
}

// filmSize is the window's, less the panels that are only controls.
func (a *app) filmSize() display.Vec {
	return display.V(math.Round(a.size.X-a.layout.Left.Width()), math.Round(a.size.Y-a.layout.Tools.Height()-a.layout.About.Height()))
}

func (a *app) filmPanels() render.Panels {
	p := a.shownPanels()
	p.Left, p.Tools = false, false
	return p
}

func (f *filming) encode(w io.Writer) error {
	next := <-f.frames
	reel := render.NewGIFRecorder(w, next.list)
	for ; next.list != nil && reel.Err() == nil; next = <-f.frames {
		reel.Add(next.list, next.at)
	}
	return reel.Close(next.at)
}

// film adds the moment on show, unless it is too soon or the encoder is behind.
func (a *app) film() {
	const every = 50 * time.Millisecond
	f := a.filming
	if f == nil || time.Since(f.last) < every || len(f.frames) >= cap(f.frames)-1 {
		return
	}
	f.last = time.Now()
	f.list.Reset(f.size, 1)
	layout := render.NewLayout(&f.list, a.filmPanels(), "")
	scene := a.scene()
	scene.Interactive = false
	f.renderer.DrawWithTitle(&f.list, scene, layout, a.doc.Title)
	if a.layout.Canvas.Contains(a.pointer.at) {
		mark := display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 5}
		if a.pointer.down {
			mark.Style = display.Filled
		}
		f.list.Mark(mark, a.pointer.at.Sub(a.layout.Canvas.Centre()).Add(layout.Canvas.Centre()), assets.Text)
	}
	f.frames <- frame{f.list.Clone(), f.last.Sub(f.start)}
}

func (a *app) stopFilming() {
	if f := a.filming; f != nil {
		f.frames <- frame{at: time.Since(f.start)} // there is always room for this one
		a.filming = nil
	}
}

func (a *app) filmInterval() {
	size := a.filmSize()
	focus := a.view.Snapshot.Focus
	steps := *a.interval
	shot := render.ExportOptions{
		Size: image.Pt(int(size.X), int(size.Y)), Observer: focus.Observer, Subject: a.focus.Subject, Mode: a.mode,
		Layers: new(a.layers), Panels: new(a.filmPanels()), Camera: new(a.camera),
	}
	if a.split {
		shot.Comparison = new(a.rival)
	}
	a.export(writing, ".gif", func(c *chore, h *history.History, w io.Writer) error {
		film, err := render.NewGIFExport(h, shot, steps.first, steps.last, func(int, int) error { return c.ctx.Err() })
		if err != nil {
			return err
		}
		return film.WriteGIF(w, shot.Size, film.MaxRate(), c.progress)
	})
}

func (a *app) drawFilming() {
	f := a.filming
	if f == nil {
		return
	}
	a.stir()
	view := a.layout.Canvas
	r := display.R(view.Max.X-190, view.Min.Y+10, 178, rowHeight+2)
	seconds := int(time.Since(f.start).Seconds())
	a.card(r, assets.Door)
	a.list.Outline(view.Inset(1).Corners(), display.Pen{Color: assets.Door, Width: 2})
	a.flat(r, filmIt)
	blink := []display.FillStyle{display.Filled, display.Hollow}[seconds%2]
	a.list.Mark(display.Mark{Shape: display.Round, Style: blink, Radius: 5}, r.CutLeft(26).Centre(), assets.Door)
	a.write(r, fmt.Sprintf("GIF %d:%02d, G stops", seconds/60, seconds%60), assets.Text)
}
