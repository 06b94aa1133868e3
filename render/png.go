package render

import (
	"cmp"
	"fmt"
	"image/png"
	"io"
	"slices"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/raster"
	"aoiviz/render/internal/svg"
)

// DrawTick runs the whole of doc, and draws one of its ticks.
func DrawTick(doc *document.Document, opts ExportOptions, progress Progress) (*display.List, error) {
	r, err := newOffscreenRenderer(history.New(doc, doc.Settings.Engine, history.DefaultBudget), opts, doc.Steps()-1, progress)
	if err != nil {
		return nil, err
	}
	step, err := r.chooseStep()
	if err != nil {
		return nil, err
	}
	cues := r.seek(step, view.Focus{})
	if err := r.checkOptions(); err != nil {
		return nil, err
	}
	// If nothing says which pair to show, show the pair of the newest finding.
	if snap := r.scene.Snapshot; opts.Observer == "" && opts.Subject == "" && cues.Select == nil && !snap.Focus.TraceSolver && len(snap.Findings) > 0 {
		f := slices.MaxFunc(snap.Findings, func(a, b oracle.Finding) int { return cmp.Compare(a.From, b.From) })
		r.seek(step, view.Focus{Observer: f.Observer, Subject: f.Subject})
		if opts.Comparison == nil {
			r.scene.WorkerStep = r.scene.Snapshot.CauseStep(&f)
		}
	}
	if opts.WorkerStep != nil {
		r.scene.WorkerStep = *opts.WorkerStep
	}

	// A small picture has no room for panels.
	size, l := opts.Size, &display.List{}
	roomBelow := size.X >= 400 && size.Y >= 420
	panels := Panels{Right: size.X >= 900 && size.Y >= 520 && opts.Comparison == nil, Bottom: roomBelow, Legend: true}
	panels.Only = []string{"inspector", "timeline"}
	if r.scene.WorkerStep > 0 || r.scene.Mode != view.ModeTruth {
		panels.Only = append(panels.Only, "inside")
	}
	r.draw(l, *cmp.Or(opts.Panels, &panels), cues)
	return l, nil
}

// chooseStep returns the step of [ExportOptions.Tick], or of its default.
func (r *offscreenRenderer) chooseStep() (step int, err error) {
	switch doc := r.run.Document(); {
	case r.opts.Tick != nil:
		return doc.StepOf(*r.opts.Tick)
	case len(r.scene.Findings) > 0:
		return doc.StepAt(r.scene.Findings[0].From), nil
	}
	for i, other := range r.scene.Timeline.Steps {
		if other.Alive >= r.scene.Timeline.Steps[step].Alive {
			step = i
		}
	}
	return step, nil
}

// checkOptions returns an error if the options name something that the captured tick does not
// have.
func (r *offscreenRenderer) checkOptions() error {
	snap := r.scene.Snapshot
	for _, id := range []string{r.opts.Observer, r.opts.Subject} {
		if _, alive := snap.Body(id); id != "" && !alive {
			return fmt.Errorf("%s has no entity %q on tick %d", r.run.Document().Name, id, snap.Tick)
		}
	}
	switch {
	case r.opts.Observer != "" && snap.Observer == world.Nobody:
		return fmt.Errorf("--observer: %q is not a player, and only players observe", r.opts.Observer)
	case r.opts.WorkerStep != nil && (*r.opts.WorkerStep < 0 || *r.opts.WorkerStep > snap.WorkerSteps()):
		return fmt.Errorf("--step: tick %d has %s", snap.Tick, textfmt.Count(snap.WorkerSteps(), "worker step"))
	}
	return nil
}

// WriteSVG writes a display list as vector art.
func WriteSVG(w io.Writer, l *display.List) error { return svg.Write(w, l) }

// WritePNG paints a display list in software, and encodes the result.
func WritePNG(w io.Writer, l *display.List) error { return png.Encode(w, raster.Paint(l)) }
