package task

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/ui/internal/dialog"
	"aoiviz/ui/internal/playback"
)

// gifRequest is a GIF of a range of the run.
type gifRequest struct {
	dialog.GIFChoices
	doc         *document.Document
	window      render.ExportOptions // what the window shows
	hasFindings bool
}

// defaultGIF returns the GIF that the render command would write, of the selected range or else of the whole run.
func (r *Runner) defaultGIF(format GIFFormat, windowView bool) gifRequest {
	w := r.workspaces.Current()
	steps, selected := w.Playback().Loop()
	if !selected {
		steps = playback.Range{Last: w.Playback().End()}
	}
	area := w.Viewport().Area()
	g := gifRequest{doc: w.Editor().Document(), window: r.exportOptions(format)}
	g.window.CameraViewport = display.V(area.Width(), area.Height())
	g.window.Panels, g.window.Comparison = nil, nil // the choices decide these
	g.GIFChoices = dialog.GIFChoices{
		File: r.exportName(".gif"), First: steps.First, Last: steps.Last, Size: image.Pt(960, 540),
		Legend: true, Timeline: true, Inside: true, Captions: true, WindowView: windowView,
		PreviewStep: min(max(w.Playback().Step(), steps.First), steps.Last),
	}
	g.hasFindings = len(w.Session().Result().Run.Findings) > 0
	g.Beside, g.Compare = w.Comparison()
	return g
}

// options returns the request in the terms of package render.
func (g gifRequest) options() render.ExportOptions {
	opts := render.ExportOptions{Simulate: g.window.Simulate}
	if g.WindowView {
		opts = g.window
	} else if g.doc.HasServerEvents() && g.window.Subject != "" { // a log has no cues, and the user's pair is why the GIF is made
		opts.Observer, opts.Subject = g.window.Observer, g.window.Subject
	}
	if opts.Size, opts.NoCaptions = g.Size, !g.Captions; g.Compare {
		opts.Comparison = &g.Beside
	}
	// With no choice to the contrary, package render leaves out what a small picture has no room for.
	if inspector := g.Inspector && g.hasPair(); !g.Legend || !g.Timeline || !g.Inside || inspector {
		panels := render.AnimationPanels(g.doc, opts.Mode, g.Size)
		panels.Only = slices.DeleteFunc(append(panels.Only, "inspector"), func(name string) bool {
			return !map[string]bool{"timeline": g.Timeline, "inside": g.Inside, "inspector": inspector}[name]
		})
		panels.Legend, panels.Right = g.Legend, true
		opts.Panels = &panels
	}
	return opts
}

// hasPair reports whether the inspector would have a pair to explain.
func (g gifRequest) hasPair() bool {
	if g.WindowView {
		return g.window.Subject != ""
	}
	cued := view.CuesAt(g.doc, g.doc.Tick(g.First)).Select
	return len(cued) == 2 || cued == nil && g.hasFindings // with no cue, the first finding's pair is shown
}

// glyphWarning returns a warning about the characters that the fonts lack, or "". It looks at
// the title and the captions of the whole range, since a preview draws only one frame.
func (g gifRequest) glyphWarning() string {
	var l display.List
	l.Reset(display.Vec{}, 1)
	l.TextWidth(g.doc.Title, display.Body)
	if first, last := g.doc.Tick(g.First), g.doc.Tick(g.Last); g.Captions {
		l.TextWidth(view.CuesAt(g.doc, first).Caption, display.Body)
		for _, cue := range g.doc.Cues {
			if cue.Caption != nil && first < cue.Tick && cue.Tick <= last {
				l.TextWidth(*cue.Caption, display.Body)
			}
		}
	}
	return l.TakeGlyphWarning()
}

// exportGIF starts to write a GIF. It returns an error if the file's name cannot be used.
func (r *Runner) exportGIF(g gifRequest) error {
	if err := g.doc.CheckOutput(g.File); err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(g.File), ".gif") {
		return errors.New("end the file's name in .gif")
	}
	if _, err := os.Lstat(g.File); err == nil {
		return fmt.Errorf("%s exists already; choose another name", g.File)
	}
	r.exportTo(exportJob, g.File, func(j *job, h *history.History, path string) (string, error) {
		opts, warning := g.options(), ""
		opts.Warn = func(message string) { warning = "\n" + message }
		export, err := render.NewGIFExport(h, opts, g.First, g.Last, j.progress)
		if err != nil {
			return "", err
		}
		concession, err := export.WriteWithin(g.MaxBytes, 0, func(fill func(io.Writer) error) error { return atomicfile.Write(path, fill) }, j.progress)
		switch {
		case errors.Is(err, render.ErrTooLarge):
			return "", fmt.Errorf("the size cap: %w; raise the cap, or choose fewer ticks", err)
		case concession != "":
			return ". To fit the size cap, it is " + concession + "." + warning, nil
		}
		return warning, err
	}, nil)
	return nil
}

// AskForGIF opens the dialog that makes a GIF.
func (r *Runner) AskForGIF(format GIFFormat) {
	w := r.workspaces.Current()
	// Unless the scenario directs its own demo, the user has already framed what matters.
	directed := slices.ContainsFunc(w.Editor().Document().Cues, func(c document.Cue) bool { return c.Camera != nil || c.Select != nil })
	g := r.defaultGIF(format, !directed)
	w.Playback().Pause()
	d := &dialog.GIF{Document: g.doc, LastStep: max(w.Playback().End(), g.Last), Choices: g.GIFChoices, Save: func(choices dialog.GIFChoices) error {
		g.GIFChoices = choices
		return r.exportGIF(g)
	}}
	r.dialogs.Show(d)
	r.stopPreview()
	r.preview = &gifPreview{dialog: d, request: g}
	r.startPreview()
}

// gifPreview keeps the picture of a GIF dialog up to date. It draws one frame at a time.
type gifPreview struct {
	dialog   *dialog.GIF
	request  gifRequest       // of the latest job
	history  *history.History // kept from one job to the next, so that the run is computed only once; nil at first
	outdated atomic.Bool      // the job's range is no longer wanted
}

var errOutdated = errors.New("the choices have changed")

// updatePreview starts a job if the dialog's choices have changed, and stops the preview when the dialog has closed.
func (r *Runner) updatePreview() {
	switch p, j := r.preview, r.latest(previewJob); {
	case p == nil:
	case !r.dialogs.Shows(p.dialog):
		r.stopPreview()
	case j != nil:
		if p.dialog.Choices.Last < p.request.Last {
			p.outdated.Store(true)
		}
		if percent := j.percent.Load(); percent < 100 {
			p.dialog.Preview.Status = fmt.Sprintf("Running the range for the preview, %d%%.", percent)
		}
	case p.dialog.Choices != p.request.GIFChoices || p.outdated.Load():
		r.startPreview()
	}
}

func (r *Runner) stopPreview() {
	if j := r.latest(previewJob); j != nil {
		r.remove(j)
	}
	r.preview = nil
}

func (r *Runner) startPreview() {
	p := r.preview
	p.request.GIFChoices = p.dialog.Choices
	p.outdated.Store(false)
	g, kept, shown := p.request, p.history, &p.dialog.Preview
	opts := g.options()
	shown.HasPair, shown.HasInside = g.hasPair(), slices.Contains(render.AnimationPanels(g.doc, opts.Mode, g.Size).Only, "inside")
	shown.HasCaptions = slices.ContainsFunc(g.doc.Cues, func(c document.Cue) bool { return c.Caption != nil })
	r.start(previewJob, "Drawing a preview", func(j *job, h *history.History) func() {
		if kept != nil {
			h = kept
		}
		warning := g.glyphWarning()
		opts.Warn = func(message string) { warning = cmp.Or(warning, message) } // about an id in this frame, for example
		export, err := render.NewGIFExport(h, opts, g.First, g.Last, func(done, total int) error {
			if p.outdated.Load() {
				return errOutdated
			}
			return j.progress(done, total)
		})
		switch {
		case errors.Is(err, errOutdated):
			return func() { p.history = h }
		case err != nil:
			return func() { shown.Picture, shown.Status = nil, err.Error() }
		}
		picture, duration := export.Preview(g.PreviewStep), export.Duration()
		return func() {
			p.history, shown.Picture, shown.Duration, shown.Status = export.History(), picture, duration, ""
			shown.Warning = warning
		}
	})
}
