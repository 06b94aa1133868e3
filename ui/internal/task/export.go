package task

import (
	"io"
	"path/filepath"

	"aoiviz/internal/atomicfile"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/view"
	"aoiviz/render"
	"aoiviz/replays"
	"aoiviz/ui/internal/playback"
)

// exportName returns a name for an export of the document, in the current folder. No file has that name.
func (r *Runner) exportName(extension string) string {
	return atomicfile.UniqueName(r.workspaces.Current().Editor().FileStem() + extension)
}

// export writes a file in the background, under the exportName for an extension, and reports whether
// it has started. Written, if not nil, is called after a success.
func (r *Runner) export(kind jobKind, extension string, write func(*job, *history.History, io.Writer) error, written func()) bool {
	return r.exportTo(kind, r.exportName(extension), func(j *job, h *history.History, path string) (string, error) {
		return "", atomicfile.Write(path, func(w io.Writer) error { return write(j, h, w) })
	}, written)
}

// exportTo is export for work that creates the file itself. Write returns a remark for the message that announces the file.
func (r *Runner) exportTo(kind jobKind, path string, write func(j *job, h *history.History, path string) (remark string, err error), written func()) bool {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return r.start(kind, "Writing "+filepath.Base(path), func(j *job, h *history.History) func() {
		remark, err := write(j, h, path)
		message := "Wrote " + path + remark
		if err != nil {
			message = err.Error()
		}
		return func() {
			if kind == captureJob {
				r.StopCapture() // in case the job ended because it failed
			}
			if err == nil && written != nil {
				written()
			}
			r.toast.Show(message)
			r.warn(message)
		}
	})
}

// ExportPicture saves a scene as a PNG, at twice the size of the format so that its text is sharp.
func (r *Runner) ExportPicture(format GIFFormat, scene view.Scene) {
	const scale = 2
	var list display.List
	list.Reset(format.Size, scale)
	scene.Interactive = false
	new(render.Renderer).DrawWithTitle(&list, &scene, render.NewLayout(&list, format.Panels), r.workspaces.Current().Editor().Document().Title)
	r.export(exportJob, ".png", func(_ *job, _ *history.History, w io.Writer) error { return render.WritePNG(w, &list) }, nil)
}

// Record saves the selected range as a recording. With no range, it saves the whole run so far.
func (r *Runner) Record() {
	p, e := r.workspaces.Current().Playback(), r.workspaces.Current().Editor()
	version := e.Version()
	steps, selected := p.Loop()
	if !selected {
		steps = playback.Range{Last: p.End()}
	}
	r.export(exportJob, ".aoiv", func(j *job, h *history.History, w io.Writer) error {
		return replays.Record(h, w, steps.First, steps.Last, j.progress)
	}, func() {
		if !selected && !e.Editable() && e.Version() == version {
			e.MarkSaved() // a recording is the only file that can keep the drags on a log
		}
	})
}
