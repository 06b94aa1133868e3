package workspace

import (
	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/view"
	"aoiviz/ui/internal/playback"
)

// jumper takes the user to a pair or an entity on another tick. The playhead moves at once,
// and the rest of the jump waits until that tick is shown.
type jumper struct {
	playback  *playback.Playback
	selection *Selection
	viewport  *Viewport

	pendingJump   *view.JumpTo // to complete when its tick is shown
	pendingEntity string       // to select when the playhead's tick is shown; or ""
}

func (j *jumper) start(to view.JumpTo, doc *document.Document) {
	j.playback.PauseAt(doc.StepAt(to.Tick))
	if to.Observer != "" {
		j.selection.selectPair(to.Observer, to.Subject)
		j.pendingJump = &to
	}
}

// finish does the part of a jump that needs the tick's Snapshot.
func (j *jumper) finish(snapshot *view.Snapshot) {
	to := j.pendingJump
	if to == nil {
		return
	}
	j.pendingJump = nil
	if observer, alive := snapshot.Body(to.Observer); alive {
		area := geom.Around(observer.Pos, 0)
		if subject, alive := snapshot.Body(to.Subject); alive {
			area = area.Union(geom.Around(subject.Pos, 0))
		} else if last, gone := snapshot.LastPosition(to.Subject); gone {
			area = area.Union(geom.Around(last, 0))
		}
		j.viewport.ensureVisible(area)
	}
	if to.Finding != nil {
		j.playback.SetWorkerStep(snapshot.CauseStep(to.Finding))
	}
}

func (j *jumper) finishShowEntity(snapshot *view.Snapshot) {
	id := j.pendingEntity
	if j.pendingEntity = ""; id == "" {
		return
	}
	j.selection.Select(id, snapshot)
	if b, alive := snapshot.Body(id); alive {
		j.viewport.camera.CentreOn(b.Pos)
	}
}
