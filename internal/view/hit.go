package view

import (
	"math"

	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/display"
	"aoiviz/internal/explain"
)

// Hit describes what is under the pointer. A drawn control does not act by itself. It
// reports an intent, which the window carries out if the user clicks or turns the wheel.
type Hit struct {
	Tip    string
	Click  ClickIntent  // or nil
	Scroll ScrollIntent // or nil
}

// Entity returns the id of the entity under the pointer, or "".
func (h Hit) Entity() string {
	pick, _ := h.Click.(PickEntity)
	return pick.ID
}

// Clickable reports whether the pointer is on a link or a button. It is false for
// what is mainly dragged: an entity, or an empty part of the timeline.
func (h Hit) Clickable() bool {
	switch click := h.Click.(type) {
	case nil, PickEntity:
		return false
	case Scrub:
		return click.Jump != nil
	}
	return true
}

// ClickIntent is what pressing the left button asks for. It is one of the types below.
type ClickIntent interface{ clickIntent() }

type (
	// JumpTo goes to a tick, and focuses on a pair unless Observer is empty.
	JumpTo struct {
		Tick              world.Tick
		Observer, Subject string
		Finding           *oracle.Finding // if not nil, also go to the worker step that caused it
	}
	// Scrub starts to drag the playhead along Track. See [Span.TickAt].
	Scrub struct {
		Track display.Rect
		Jump  *JumpTo // the event or finding under the pointer, to go to first; or nil
	}
	// PickEntity selects an entity, or starts to drag it.
	PickEntity struct{ ID string }
	// SetDoor opens or shuts a door.
	SetDoor struct {
		ID   string
		Open bool
	}
	// SelectWorker shows a worker's replica, or stops showing it.
	SelectWorker struct{ Worker int }
	// SelectWorkerStep sets [Scene.WorkerStep].
	SelectWorkerStep struct{ Step int }
	// SelectSolverJob pauses, and sets [Scene.SolverJob].
	SelectSolverJob struct{ Job int }
	// PinExpectation adds or removes an expectation for the focused pair on this tick.
	PinExpectation struct{ Sees bool }
	// ToggleFilter filters the timeline to the selected entity, or stops filtering it.
	ToggleFilter struct{}
	// DragSlice starts to drag [Scene.SliceCm] along the height gauge.
	DragSlice struct {
		Gauge         display.Rect
		LowCm, HighCm float64 // the heights at the bottom and the top of Gauge
	}
)

func (JumpTo) clickIntent()           {}
func (Scrub) clickIntent()            {}
func (PickEntity) clickIntent()       {}
func (SetDoor) clickIntent()          {}
func (SelectWorker) clickIntent()     {}
func (SelectWorkerStep) clickIntent() {}
func (SelectSolverJob) clickIntent()  {}
func (PinExpectation) clickIntent()   {}
func (ToggleFilter) clickIntent()     {}
func (DragSlice) clickIntent()        {}

// JumpToFinding returns the jump to the first tick of a finding.
func JumpToFinding(f *oracle.Finding) JumpTo {
	return JumpTo{Tick: f.From, Observer: f.Observer, Subject: f.Subject, Finding: f}
}

// JumpToCheck returns the jump to an expectation's first failure, or else to its first tick.
func JumpToCheck(c explain.Check) JumpTo {
	if c.Failure != "" {
		return JumpTo{Tick: c.FailedTick, Observer: c.FailedObserver, Subject: c.Subject}
	}
	return JumpTo{Tick: c.Tick, Observer: c.Observer, Subject: c.Subject}
}

// HeightCm returns the height that the gauge shows at the pointer, rounded up to 10 cm.
func (d DragSlice) HeightCm(pointer display.Vec) float64 {
	r := d.Gauge
	return math.Ceil((d.LowCm+(d.HighCm-d.LowCm)*(r.Max.Y-r.Clamp(pointer).Y)/r.Height())/10) * 10
}

// ScrollIntent is what turning the wheel asks for. It is one of the types below.
type ScrollIntent interface{ scrollIntent() }

type (
	// ZoomCanvas zooms the camera. See [Camera.Zoom].
	ZoomCanvas struct{ Viewport display.Rect }
	// ZoomTimeline zooms or shifts the timeline. See [Span.Zoom].
	ZoomTimeline struct{ Track display.Rect }
	// StepThroughTick moves by one worker step, or by one job in [ModeSolver].
	StepThroughTick struct{}
	// ScrollList sets a list's entry in [Scene.Scroll]. The entry may be out of range,
	// because the list clamps it. To keep a list still during a jump, set the entry to First.
	ScrollList struct {
		List         ListID
		First        int // the row that is now at the top
		RowsPerNotch int
	}
)

// ListID identifies a list that can be scrolled. The panel that draws the list chooses the ID.
type ListID string

func (ZoomCanvas) scrollIntent()      {}
func (ZoomTimeline) scrollIntent()    {}
func (StepThroughTick) scrollIntent() {}
func (ScrollList) scrollIntent()      {}
