package editor

import (
	"aoiviz/engine/geom"
	"aoiviz/internal/yamledit"
)

// dragPath is where an entity has been placed on consecutive steps.
type dragPath struct {
	id     string
	first  int // the step of points[0]
	points []geom.Point
}

func (p dragPath) last() int { return p.first + len(p.points) - 1 }

// Place puts an entity somewhere on a step, as part of a drag. The run shows it at
// once. Rewriting the text is slower, so that waits for [Editor.CommitDrag].
func (e *Editor) Place(step int, id string, at geom.Point) {
	e.beginChange()
	path := &e.drag
	if len(e.commands) == 0 || path.id != id || step < path.first {
		*path = dragPath{id: id, first: step}
	}
	for len(path.points) > 0 && path.last()+1 < step { // the entity waits on the steps that were skipped
		path.points = append(path.points, path.points[len(path.points)-1])
	}
	path.points = append(path.points[:step-path.first], at)
	e.appendCommand(step, Command{Verb: Place, ID: id, At: at})
}

// CommitDrag writes the latest calls of Place into a scenario's text, as part of the same undo step.
func (e *Editor) CommitDrag() error {
	if !e.Editable() || len(e.commands) == 0 {
		return nil
	}
	path := e.drag
	e.joined = true
	return e.EditScenario(path.last(), func(text *yamledit.Editor) { text.Drag(path.id, path.first, path.points) })
}

// PlacedAt returns where the latest drag left an entity, if that drag ended on this step.
func (e *Editor) PlacedAt(step int, id string) (geom.Point, bool) {
	if path := e.drag; len(path.points) > 0 && path.id == id && path.last() == step {
		return path.points[len(path.points)-1], true
	}
	return geom.Point{}, false
}
