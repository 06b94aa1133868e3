package dialog

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"aoiviz/assets"
	"aoiviz/engine/ranges"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// GIFChoices is what the user has chosen in a [GIF] dialog.
type GIFChoices struct {
	File        string
	First, Last int // steps
	Size        image.Point
	MaxBytes    int64 // 0 is no limit

	Legend, Timeline, Inside, Inspector bool
	Captions                            bool
	WindowView                          bool // use the window's camera, selection, mode and layers, and not those of the cues
	Compare                             bool
	Beside                              ranges.Strategy // if Compare is set

	PreviewStep int
}

// GIFPreview is a frame of the GIF that some choices would give.
type GIFPreview struct {
	Picture  *image.RGBA // nil until the first frame is ready
	Duration time.Duration
	Status   string // the progress of the next frame, or why it cannot be drawn; or ""
	Warning  string // about characters that cannot be drawn; or ""

	// These say which of the optional parts would have anything to show.
	HasInside, HasPair, HasCaptions bool
}

// GIF is a Dialog in which the user chooses what a GIF shows. Its owner keeps Preview up to date with Choices.
type GIF struct {
	Document *document.Document
	LastStep int // of the run
	Choices  GIFChoices
	Preview  GIFPreview
	Save     func(GIFChoices) error // an error is shown, and keeps the Dialog open

	form    widget.Form
	problem string
}

var (
	gifSizes  = []image.Point{{480, 270}, {640, 360}, {800, 450}, {960, 540}, {1280, 720}, {1920, 1080}, {600, 600}}
	gifLimits = []int64{0, 250e3, 500e3, 1e6, 2e6, 5e6, 8e6, 10e6, 15e6, 25e6}
)

func (d *GIF) handleInput(h *Host, in input.State) {
	if in.Triggered(input.Accept, false) {
		d.save(h)
	}
}

func (d *GIF) save(h *Host) {
	if err := d.Save(d.Choices); err != nil {
		d.problem = err.Error()
	} else {
		h.Close()
	}
}

func (d *GIF) draw(h *Host, c *widget.Context) {
	ignoreClicksOutside(c)
	r := h.drawCard(c, "Make a GIF", display.V(960, 490))
	buttons := r.CutBottom(widget.RowHeight)
	c.ButtonRight(&buttons, "Save the GIF", true, widget.Action{Do: func() { d.save(h) }})
	h.drawCancel(c, &buttons)
	if warning := cmp.Or(d.problem, d.Preview.Warning); warning != "" {
		c.Cell(buttons, warning, assets.Band)
	} else {
		c.Cell(buttons, "To capture the window and the pointer as you work, close this and press G.", assets.Muted)
	}
	r.CutBottom(8)
	d.form.Draw(c, r.CutLeft(270), d.rows())
	r.CutLeft(18)
	d.drawPreview(c, r)
}

func (d *GIF) rows() []widget.FormRow {
	ch, unit := &d.Choices, textfmt.Either(d.Document.Clock == nil, " tick", "")
	rows := []widget.FormRow{
		{Name: "file", Control: widget.TextField{ID: "gif file", Text: ch.File, Commit: func(name string) error {
			ch.File, d.problem = name, ""
			return nil
		}}},
		{Name: "from" + unit, Control: d.tickField("gif from", ch.First, func(step int) { ch.First, ch.Last = step, max(ch.Last, step) })},
		{Name: "to" + unit, Control: d.tickField("gif to", ch.Last, func(step int) { ch.First, ch.Last = min(ch.First, step), step })},
		{Name: "size", Control: choice(&ch.Size, gifSizes, "the size in pixels", func(p image.Point) string { return fmt.Sprintf("%d × %d", p.X, p.Y) })},
		{Name: "size cap", Control: choice(&ch.MaxBytes, gifLimits, "lower the frame rate, and then the size, until the file fits", func(n int64) string {
			if n == 0 {
				return "none"
			}
			return fmt.Sprintf("%g MB", float64(n)/1e6)
		})},
		{Name: "view", Control: choice(&ch.WindowView, []bool{false, true}, "where the camera, the selection and the layers come from", func(window bool) string {
			return map[bool]string{false: "automatic", true: "as in the window"}[window]
		})},
		{Name: "side by side", Control: d.besideChoice()},
	}
	addToggle := func(available bool, name string, on *bool, help string) {
		if available {
			rows = append(rows, widget.FormRow{Name: name, Control: widget.Toggle{On: *on, Help: help, Set: func(to bool) { *on = to }}})
		}
	}
	addToggle(d.Preview.HasCaptions, "captions", &ch.Captions, "the scenario's captions")
	addToggle(true, "legend", &ch.Legend, "what the marks mean")
	addToggle(true, "timeline", &ch.Timeline, "the events and the findings")
	addToggle(d.Preview.HasInside, "inside a tick", &ch.Inside, "the workers' steps, the client's messages or the solver's jobs")
	addToggle(d.Preview.HasPair, "inspector", &ch.Inspector, "why the observer sees the subject or not")
	return rows
}

// choice returns a Choice that sets a variable to one of some values.
func choice[T comparable](variable *T, values []T, help string, name func(T) string) widget.Choice {
	c := widget.Choice{Help: help, Current: slices.Index(values, *variable), Choose: func(i int) { *variable = values[i] }}
	for _, v := range values {
		c.Options = append(c.Options, name(v))
	}
	return c
}

func (d *GIF) besideChoice() widget.Choice {
	ch, strategies := &d.Choices, ranges.Strategies()
	c := widget.Choice{Help: "show the same moves under a second strategy", Options: []string{"no"}, Choose: func(i int) {
		ch.Compare, ch.Beside = i > 0, strategies[max(i-1, 0)]
	}}
	for i, s := range strategies {
		if c.Options = append(c.Options, "with "+s.Title()); ch.Compare && ch.Beside == s {
			c.Current = i + 1
		}
	}
	return c
}

func (d *GIF) tickField(id string, step int, set func(step int)) widget.TextField {
	shown := d.Document.Tick(step)
	return widget.TextField{ID: id, Text: cmp.Or(d.Document.TimeOf(shown), fmt.Sprint(shown)), Commit: func(text string) error {
		first, last := d.Document.Tick(0), d.Document.Tick(d.LastStep)
		tick, err := d.Document.ParseTick(text)
		switch {
		case err == nil && first <= tick && tick <= last:
		case d.Document.Clock != nil:
			return fmt.Errorf("expected a time or a tick from %s", d.Document.Period(first, last))
		default:
			return fmt.Errorf("expected a tick from %d to %d", first, last)
		}
		set(d.Document.StepAt(tick))
		d.Choices.PreviewStep = min(max(d.Choices.PreviewStep, d.Choices.First), d.Choices.Last)
		return nil
	}}
}

func (d *GIF) drawPreview(c *widget.Context, r display.Rect) {
	l, ch := c.List(), &d.Choices
	summary := fmt.Sprintf("Preview of %s. The GIF lasts %.1f s.", d.Document.When(d.Document.Tick(ch.PreviewStep)), d.Preview.Duration.Seconds())
	c.Cell(r.CutBottom(widget.ListRowHeight), cmp.Or(d.Preview.Status, summary), assets.Muted)

	slider := r.CutBottom(widget.ListRowHeight)
	track := display.R(slider.Min.X+6, slider.Centre().Y-1.5, slider.Width()-12, 3)
	steps := float64(ch.Last - ch.First)
	c.Hotspot(slider, widget.Action{Help: "drag to preview another tick", Drag: func(in input.State) {
		ch.PreviewStep = ch.First + int(math.Round(steps*(track.Clamp(in.Pointer).X-track.Min.X)/track.Width()))
	}})
	l.Fill(track, assets.Lit)
	knob := display.V(track.Min.X+track.Width()*float64(ch.PreviewStep-ch.First)/max(steps, 1), track.Centre().Y)
	l.Mark(display.Mark{Shape: display.Round, Radius: 6}, knob, assets.Player)

	if picture := d.Preview.Picture; picture != nil {
		size := display.V(float64(picture.Rect.Dx()), float64(picture.Rect.Dy()))
		half := size.Mul(min(r.Width()/size.X, r.Height()/size.Y, 1) / 2)
		frame := display.Rect{Min: r.Centre().Sub(half), Max: r.Centre().Add(half)}
		l.Fill(frame.Inset(-1), assets.Lit)
		l.Image(picture, frame, 1)
	}
}
