// Package view describes what to draw, without drawing it.
//
// [Capture] copies one tick of a run into a [Snapshot]. A [Scene] adds the camera and the
// user's other choices. Package render draws a Scene and returns a [Hit], which says what
// a click or the wheel would do at the pointer.
package view

import (
	"image"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
)

// Scene is everything that decides what a picture shows.
type Scene struct {
	RunView
	Comparison *RunView // the same moves under another strategy, shown beside the first run; or nil

	Caption string // the subtitle at the bottom of the canvas
	Map     *document.Map
	Heat    *Overlay

	NoSelectionRing bool // the window marks the selected items itself, and they may not include the selected entity

	Camera       Camera
	Span         Span  // the ticks that the timeline shows
	SelectedSpan *Span // the ticks that the user has selected on the timeline; or nil
	Layers       Layers
	Mode         Mode

	WorkerStep int      // how many of the tick's worker steps to show as taken; 0 shows the whole tick
	SolverJob  int      // how many of the solver's jobs to show as run; 0 shows them all
	SliceCm    *float64 // the level is cut away above this height; nil follows the selected entity

	// Only the window sets these fields.
	Interactive bool // the pointer can use the controls
	Playing     bool
	Pointer     display.Vec
	Scroll      map[ListID]int // the first row of each list that the user has scrolled
	Destination *geom.Point    // where the selected entity is about to teleport or walk to
	Walking     bool           // the selected entity walks to Destination
	SnappedTo   string         // what the dragged entity has snapped to; see [Snapshot.Snap]
}

// Overlay is a picture that is drawn on the ground.
type Overlay struct {
	Picture *image.RGBA
	Area    geom.Rect
	Caption string
}

// StepsTaken returns WorkerStep, limited to the number of steps that the tick has.
func (s *Scene) StepsTaken() int { return min(s.WorkerStep, s.Snapshot.WorkerSteps()) }
