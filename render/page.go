package render

import (
	"cmp"
	"fmt"
	"io"
	"sort"
	"strings"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/view"
	"aoiviz/render/internal/html"
)

// maxListedFindings is the most findings in the list beside a replay.
const maxListedFindings = 500

// WritePage writes the steps from first to last, inclusive, as one offline page that plays,
// scrubs and steps. The page opens at [ExportOptions.Tick], or else at its start.
func WritePage(out io.Writer, h *history.History, opts ExportOptions, first, last int, progress Progress) error {
	a, err := newAnimation(h, opts, first, last, progress)
	if err != nil {
		return err
	}
	doc := a.run.Document()
	page := html.Page{Title: doc.Title}
	var section html.Section
	if section.Frames, err = a.record(&page.Pictures, progress, nil); err != nil {
		return err
	}
	if opts.Tick != nil {
		if section.Start = frameAt(section.Frames, *opts.Tick, *opts.Tick); section.Start < 0 {
			return fmt.Errorf("--tick: the page runs from %s to %s, and has no tick %d", doc.When(doc.Tick(first)), doc.When(doc.Tick(last)), *opts.Tick)
		}
	}

	// The findings that fail come first, so that tolerated findings cannot crowd them out.
	var findings []*oracle.Finding
	for _, tolerated := range []bool{false, true} {
		for _, f := range a.scene.Findings {
			if f.Tolerated == tolerated && f.To >= doc.Tick(first) && f.From <= doc.Tick(last) {
				findings = append(findings, f)
			}
		}
	}
	section.Unlisted = max(len(findings)-maxListedFindings, 0)
	for _, f := range findings[:len(findings)-section.Unlisted] {
		section.Findings = append(section.Findings, html.Finding{
			Frame: frameAt(section.Frames, f.From, f.To), When: doc.When(f.From) + " " + a.scene.Snapshot.FindingDuration(f), What: a.scene.Snapshot.FindingName(f) + ": " + f.Who(), Cause: f.Cause,
		})
	}
	page.Sections = []html.Section{section}
	return cmp.Or(doc.Err(), page.Write(out))
}

// record stores every frame of the animation. If visit is not nil, it is called with the Snapshot of each step.
func (a *animation) record(pictures *html.Pictures, progress Progress, visit func(*view.Snapshot)) (frames []html.Frame, err error) {
	doc := a.run.Document()
	var l display.List
	for step := a.first; step <= a.last; step++ {
		for duration := range a.frames(&l, step) {
			frame := html.Frame{Tick: doc.Tick(step), Label: doc.When(doc.Tick(step)), Caption: textfmt.Sanitize(strings.Join(strings.Fields(a.scene.Caption), " ")), Duration: duration}
			if a.scene.WorkerStep > 0 {
				frame.Label += fmt.Sprint(", step ", a.scene.WorkerStep)
			}
			if frame.Picture, err = pictures.Add(&l); err != nil {
				return nil, err
			}
			frames = append(frames, frame)
		}
		if visit != nil {
			visit(a.scene.Snapshot)
		}
		if err := progress(step-a.first+1, a.last-a.first+1); err != nil {
			return nil, err
		}
	}
	return frames, nil
}

// frameAt returns the index of the frame that shows the whole of the tick from. If the frames
// start later, but not after the tick to, it returns their first tick. Otherwise it returns -1.
func frameAt(frames []html.Frame, from, to world.Tick) int {
	first, last := frames[0].Tick, frames[len(frames)-1].Tick
	if from > last || to < first {
		return -1
	}
	return sort.Search(len(frames), func(i int) bool { return frames[i].Tick > max(from, first) }) - 1
}
