package workspace

import (
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
)

// Viewport is the camera, the part of the window that it fills, and the height at which a level is sliced.
type Viewport struct {
	area          display.Rect // in the split view, the left side
	window        display.Vec  // its size when area was set
	camera        view.Camera
	beforeCloseUp view.Camera // to return to after the solver's mode
	needsFit      bool        // the next result decides the camera
	tracking      bool        // the camera follows the selected entity
	sliceCm       *float64    // nil follows the selected entity
}

func newViewport(bounds geom.Rect) Viewport {
	area := display.R(0, 0, 1280, 800) // until the window has been laid out
	return Viewport{area: area, camera: view.FitCamera(bounds, area), needsFit: true}
}

// Area returns the part of the window that shows the world. In the split view, that is the left side.
func (v *Viewport) Area() display.Rect { return v.area }

// SetArea must be called whenever the window is laid out. When a panel comes or goes, the world
// stays where it is on the screen. When the window is resized, the world stays centred.
func (v *Viewport) SetArea(area display.Rect, window display.Vec) {
	if window == v.window && area != v.area {
		shift := v.area.Centre().Sub(area.Centre())
		v.camera.Pan(shift)
		if v.beforeCloseUp != (view.Camera{}) {
			v.beforeCloseUp.Pan(shift)
		}
	}
	v.area, v.window = area, window
}

// Camera returns the camera, which the caller may pan and zoom.
func (v *Viewport) Camera() *view.Camera { return &v.camera }

// Fit moves the camera to show an area of the world.
func (v *Viewport) Fit(area geom.Rect) { v.camera, v.needsFit = view.FitCamera(area, v.area), false }

// FitToNextResult returns to the document's initial view when the next tick arrives.
func (v *Viewport) FitToNextResult() { v.needsFit = true }

func (v *Viewport) ensureVisible(area geom.Rect) { v.camera.EnsureVisible(area, v.area) }

// ToScreen returns where a position is drawn.
func (v *Viewport) ToScreen(p geom.Point) display.Vec { return v.camera.ToScreen(p, v.area) }

// SetSlice sets the height above which the level is not drawn.
func (v *Viewport) SetSlice(heightCm float64) { v.sliceCm = &heightCm }

// MoveSlice raises the slice by a number of steps. It reports false if the snapshot has no level.
func (v *Viewport) MoveSlice(steps float64, snapshot *view.Snapshot) bool {
	if snapshot.World.Level == nil {
		return false
	}
	low, high := snapshot.SliceRange()
	v.SetSlice(min(max(v.sliceHeightCm(snapshot)+steps*view.SliceStepCm, low), high))
	return true
}

// OnFloor moves a position up or down to the floor that the canvas shows there, if there is any.
func (v *Viewport) OnFloor(p geom.Point, snapshot *view.Snapshot) geom.Point {
	if level := snapshot.World.Level; level != nil {
		above := geom.Vec{X: float64(p.X), Y: float64(p.Y), Z: v.sliceHeightCm(snapshot)}
		if floor, found := level.Landing(above.Point(), 0); found {
			return floor
		}
	}
	return p
}

func (v *Viewport) sliceHeightCm(snapshot *view.Snapshot) float64 {
	scene := view.Scene{RunView: view.RunView{Snapshot: snapshot}, SliceCm: v.sliceCm}
	return scene.SliceHeightCm()
}
