package tool

import (
	"math"
	"slices"
	"strconv"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/view"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/workspace"
)

// handle is a point of the selected item that can be dragged.
type handle struct {
	at    geom.Point
	shape display.Shape
	help  string
	move  func(text *yamledit.Editor, to geom.Point)
}

func handleAt(w *workspace.Workspace, pointer display.Vec) *handle {
	for _, h := range handles(w) {
		if isNear(w, h.at, pointer) {
			return &h
		}
	}
	return nil
}

// handles returns the handles of the selected item. Outside Build mode, only a step has handles.
func handles(w *workspace.Workspace) (all []handle) {
	if !w.Items().InUse() {
		return nil
	}
	item := selectedItem(w)
	if !w.Building() && item.Section != yamledit.Script {
		return nil
	}
	switch item.Section {
	case yamledit.Script:
		for _, key := range pointKeys {
			if item.Has(key) {
				all = append(all, handle{item.Point(key), display.Diamond, "Drag this step's position.", func(text *yamledit.Editor, to geom.Point) {
					text.Set(item.Ref, key, yamledit.At(to))
				}})
			}
		}
		all = append(all, pathHandles(item, "patrol")...)
	case yamledit.Walls:
		for _, key := range []string{"from", "to"} {
			all = append(all, handle{item.Point(key), display.Diamond, "Drag this end.", func(text *yamledit.Editor, to geom.Point) {
				text.Set(item.Ref, key, formatXY(to))
			}})
		}
	case yamledit.Crowds:
		box := crowdArea(item)
		for i, corner := range box {
			all = append(all, handle{corner, display.Diamond, "Drag this corner.", func(text *yamledit.Editor, to geom.Point) {
				text.Set(item.Ref, "area", formatBox(box[(i+2)%4], to))
			}})
		}
	case yamledit.Entities, yamledit.Blocks:
		centre := shownPoints(w, []yamledit.Item{item})[0][0]
		all = pathHandles(item, "patrol")
		for _, step := range w.Editor().Scenario().Steps(item.Text("id"), "patrol") {
			all = append(all, pathHandles(step, "patrol")...)
		}
		// A point of the route that is under the item would keep the item from being dragged.
		all = slices.DeleteFunc(all, func(h handle) bool { return isNear(w, h.at, w.Viewport().ToScreen(centre)) })
		all = append(shapeHandles(item, centre, *w.Viewport().Camera()), all...)
	default:
		all = pathHandles(item, "area")
	}
	return all
}

// crowdArea returns the four corners of a crowd's area, or nil.
func crowdArea(crowd yamledit.Item) []geom.Point {
	cm := crowd.Lengths("area")
	if len(cm) != 4 || crowd.Section != yamledit.Crowds {
		return nil
	}
	return []geom.Point{{X: cm[0], Y: cm[1]}, {X: cm[2], Y: cm[1]}, {X: cm[2], Y: cm[3]}, {X: cm[0], Y: cm[3]}}
}

func pathHandles(item yamledit.Item, key string) (all []handle) {
	points := item.Points(key)
	for i, p := range points {
		all = append(all, handle{p, display.Diamond, "Drag this point.", func(text *yamledit.Editor, to geom.Point) {
			points[i].X, points[i].Y = to.X, to.Y
			text.Set(item.Ref, key, yamledit.Path(points))
		}})
	}
	return all
}

func shapeHandles(item yamledit.Item, centre geom.Point, camera view.Camera) []handle {
	s := editor.ShapeOf(item)
	toWorld := func(local geom.Vec) geom.Point { return centre.Vec().Add(local.Turned(geom.SinCos(s.YawDeg))).Point() }
	fromCentre := func(to geom.Point) geom.Vec { return to.Vec().Sub(centre.Vec()).Flat() }
	round := func(cm float64) int32 { return max(camera.RoundPosition(geom.Vec{X: math.Abs(cm)}.Point()).X, 5) }
	clearanceCm := 2.5 * grabDistance * camera.CmPerPoint() // so that a handle does not cover the entity's marker
	switch s.Kind {
	case geom.NoShape:
		return nil
	case geom.Cube:
		half := geom.Vec{X: float64(s.SizeCm[0]) / 2, Y: float64(s.SizeCm[1]) / 2}
		resize := func(text *yamledit.Editor, to geom.Point) {
			corner := fromCentre(to).Turned(geom.SinCos(-s.YawDeg))
			text.Set(item.Ref, "shape.size", yamledit.Metres(round(2*corner.X), round(2*corner.Y), s.SizeCm[2]))
		}
		rotate := func(text *yamledit.Editor, to geom.Point) {
			text.Set(item.Ref, "shape.yaw", strconv.Itoa(int(math.Round(math.Atan2(fromCentre(to).Y, fromCentre(to).X)*180/math.Pi))))
		}
		return []handle{
			{toWorld(half.Scale(max(clearanceCm/half.Len(), 1))), display.Diamond, "Drag to resize.", resize},
			{toWorld(geom.Vec{X: half.X + 1.5*clearanceCm}), display.Round, "Drag to rotate.", rotate},
		}
	default:
		resize := func(text *yamledit.Editor, to geom.Point) {
			radiusCm := round(fromCentre(to).Len())
			text.Set(item.Ref, "shape.radius", geom.FormatMetres(radiusCm))
			if item.Has("shape.height") { // a capsule is at least as tall as it is wide
				text.Set(item.Ref, "shape.height", geom.FormatMetres(max(item.Lengths("shape.height")[0], 2*radiusCm)))
			}
		}
		return []handle{{toWorld(geom.Vec{X: max(float64(s.RadiusCm), clearanceCm)}), display.Diamond, "Drag to resize.", resize}}
	}
}
