package task

import (
	"fmt"
	"image"
	"io"
	"time"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// GIFFormat describes the window, for a GIF that shows the same things.
type GIFFormat struct {
	Size   display.Vec
	Panels render.Panels
	Layers view.Layers
}

// gifCapture records what the window shows, as it happens.
type gifCapture struct {
	size             display.Vec
	list             display.List
	renderer         render.Renderer
	start, lastFrame time.Time
	hadPair          bool          // the inspector has had something to show; until then it is left out
	now              time.Time     // of the latest call of CaptureFrame
	frames           chan gifFrame // to the encoder
}

type gifFrame struct {
	list *display.List // nil marks the end
	at   time.Duration
}

// ToggleGIF starts or stops capturing a GIF. If a range of the timeline is selected, it renders that range instead.
// After a capture starts, the caller must call [Runner.CaptureFrame] at once.
func (r *Runner) ToggleGIF(format GIFFormat, now time.Time) {
	switch _, selected := r.workspaces.Current().Playback().Loop(); {
	case r.capture != nil:
		r.StopCapture()
	case selected:
		r.toast.OK(r.exportGIF(r.defaultGIF(format, true)))
	case r.latest(captureJob) != nil:
		r.toast.Show("The previous GIF is still being written.")
	default:
		const backlog = 16
		c := &gifCapture{size: format.Size, start: now, frames: make(chan gifFrame, backlog)}
		if r.export(captureJob, ".gif", func(_ *job, _ *history.History, w io.Writer) error { return c.encode(w) }, nil) {
			r.capture = c
		}
	}
}

func (c *gifCapture) encode(w io.Writer) error {
	frame := <-c.frames
	recorder := render.NewGIFRecorder(w, frame.list)
	for ; frame.list != nil && recorder.Err() == nil; frame = <-c.frames {
		recorder.Add(frame.list, frame.at)
	}
	return recorder.Close(frame.at)
}

// Capturing reports whether a GIF is being captured.
func (r *Runner) Capturing() bool { return r.capture != nil }

// CaptureFrame adds a scene to the GIF, with a marker for the pointer. Canvas is where the window
// draws the world. The frame is skipped if it comes too soon, or if the encoder is behind.
func (r *Runner) CaptureFrame(scene view.Scene, panels render.Panels, canvas display.Rect, in input.State) {
	const frameInterval = 50 * time.Millisecond
	c := r.capture
	if c == nil {
		return
	}
	c.now = in.Now
	if c.now.Sub(c.lastFrame) < frameInterval || len(c.frames) >= cap(c.frames)-1 { // leave room for the end marker
		return
	}
	c.lastFrame = c.now
	c.hadPair = c.hadPair || scene.Snapshot.Focus.Subject != "" || scene.Snapshot.Focus.TraceSolver
	panels.Right = panels.Right && c.hadPair
	c.list.Reset(c.size, 1)
	layout := render.NewLayout(&c.list, panels)
	scene.Interactive = false
	c.renderer.DrawWithTitle(&c.list, &scene, layout, r.workspaces.Current().Editor().Document().Title)
	if canvas.Contains(in.Pointer) {
		mark := display.Mark{Shape: display.Round, Style: display.Hollow, Radius: 5}
		if in.Down {
			mark.Style = display.Filled
		}
		c.list.Mark(mark, in.Pointer.Sub(canvas.Centre()).Add(layout.Canvas.Centre()), assets.Text)
	}
	c.frames <- gifFrame{c.list.Clone(), c.now.Sub(c.start)}
}

// StopCapture ends the GIF that is being captured, if there is any. Its file is finished in the background.
func (r *Runner) StopCapture() {
	if c := r.capture; c != nil {
		c.frames <- gifFrame{at: c.now.Sub(c.start)}
		r.capture = nil
	}
}

// DrawCaptureIndicator shows that a GIF is being captured. A click on the indicator runs stop.
func (r *Runner) DrawCaptureIndicator(c *widget.Context, canvas display.Rect, stop widget.Action) {
	if r.capture == nil {
		return
	}
	seconds := int(r.capture.now.Sub(r.capture.start).Seconds())
	box := display.R(canvas.Max.X-190, canvas.Min.Y+10, 178, widget.RowHeight+2)
	c.Card(box, assets.Door)
	c.List().Outline(canvas.Inset(1).Corners(), display.Pen{Color: assets.Door, Width: 2})
	c.FlatButton(box, stop)
	blink := []display.FillStyle{display.Filled, display.Hollow}[seconds%2]
	c.List().Mark(display.Mark{Shape: display.Round, Style: blink, Radius: 5}, box.CutLeft(26).Centre(), assets.Door)
	c.Label(box, fmt.Sprintf("GIF %d:%02d, G stops", seconds/60, seconds%60), assets.Text)
}

// exportOptions returns the options that draw what the window shows.
func (r *Runner) exportOptions(format GIFFormat) render.ExportOptions {
	w := r.workspaces.Current()
	options := render.ExportOptions{
		Size: image.Pt(int(format.Size.X), int(format.Size.Y)), Layers: &format.Layers, Panels: &format.Panels,
		Observer: w.Snapshot().Focus.Observer, Subject: w.Selection().Focus().Subject, Mode: w.Mode(), Simulate: w.Snapshot().Server == nil,
		Camera: new(*w.Viewport().Camera()),
	}
	if strategy, ok := w.Comparison(); ok {
		options.Comparison = &strategy
	}
	return options
}
