package ui

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/yamledit"
)

const grabPoints = 8

// handle is a point of the picked thing that can be dragged.
type handle struct {
	at   geom.Point
	form display.Shape
	help string
	move func(d *yamledit.Editor, to geom.Point)
}

func (a *app) handles() []handle {
	d := a.draft()
	switch it := d.Item(a.picked); it.Section {
	case yamledit.Walls:
		end := func(key string) handle {
			return handle{it.Point(key), display.Diamond, "Drag this end.", func(d *yamledit.Editor, to geom.Point) { d.Set(it.Ref, key, flat(to)) }}
		}
		return []handle{end("from"), end("to")}
	case yamledit.Crowds:
		box := areaOf(it)
		var all []handle
		for i, corner := range box {
			all = append(all, handle{corner, display.Diamond, "Drag this corner.", func(d *yamledit.Editor, to geom.Point) { d.Set(it.Ref, "area", corners(box[(i+2)%4], to)) }})
		}
		return all
	case yamledit.Entities, yamledit.Blocks:
		all := slices.Concat(a.shapeHandles(it), pathHandles(it, "patrol"))
		for _, step := range d.Steps(it.Text("id"), "patrol") {
			all = append(all, pathHandles(step, "patrol")...)
		}
		return all
	default:
		return pathHandles(it, "area")
	}
}

func areaOf(crowd yamledit.Item) []geom.Point {
	cm := crowd.Lengths("area")
	if len(cm) != 4 {
		return nil
	}
	return []geom.Point{{X: cm[0], Y: cm[1]}, {X: cm[2], Y: cm[1]}, {X: cm[2], Y: cm[3]}, {X: cm[0], Y: cm[3]}}
}

func pathHandles(it yamledit.Item, key string) (all []handle) {
	points := it.Points(key)
	for i, p := range points {
		all = append(all, handle{p, display.Diamond, "Drag this point.", func(d *yamledit.Editor, to geom.Point) {
			points[i].X, points[i].Y = to.X, to.Y
			d.Set(it.Ref, key, yamledit.Path(points))
		}})
	}
	return all
}

// shapeOf reads as much of a shape as shows from above.
func shapeOf(it yamledit.Item) (s geom.Shape) {
	radiusCm := append(it.Lengths("shape.radius"), 40)[0]
	switch strings.ToLower(it.Text("shape.kind")) {
	case "":
	case geom.Cube.String():
		s.Kind = geom.Cube
		s.SizeCm = [3]int32(append(it.Lengths("shape.size"), 100, 100, 100))
		s.YawDeg, _ = strconv.ParseFloat(it.Text("shape.yaw"), 64) // 0 if it has none
	case geom.Capsule.String():
		s.Kind, s.RadiusCm = geom.Capsule, radiusCm
	default:
		s.Kind, s.RadiusCm = geom.Sphere, radiusCm
	}
	return s
}

func (a *app) shapeHandles(it yamledit.Item) []handle {
	centre, s := it.Point("at"), shapeOf(it)
	from := func(v geom.Vec) geom.Point { return centre.Vec().Add(v.Turned(geom.SinCos(s.YawDeg))).Point() }
	offset := func(to geom.Point) geom.Vec { return to.Vec().Sub(centre.Vec()).Flat() }
	tidy := func(cm float64) int32 { return max(a.camera.RoundPosition(geom.Vec{X: math.Abs(cm)}.Point()).X, 5) }
	apart := 2.5 * grabPoints * a.camera.CmPerPoint() // from the entity's own mark
	switch s.Kind {
	case geom.NoShape:
		return nil
	case geom.Cube:
		half := geom.Vec{X: float64(s.SizeCm[0]) / 2, Y: float64(s.SizeCm[1]) / 2}
		return []handle{
			{from(half.Scale(max(apart/half.Len(), 1))), display.Diamond, "Drag to resize.", func(d *yamledit.Editor, to geom.Point) {
				corner := offset(to).Turned(geom.SinCos(-s.YawDeg))
				d.Set(it.Ref, "shape.size", yamledit.Metres(tidy(2*corner.X), tidy(2*corner.Y), s.SizeCm[2]))
			}},
			{from(geom.Vec{X: half.X + 1.5*apart}), display.Round, "Drag to turn.", func(d *yamledit.Editor, to geom.Point) {
				d.Set(it.Ref, "shape.yaw", strconv.Itoa(int(math.Round(math.Atan2(offset(to).Y, offset(to).X)*180/math.Pi))))
			}},
		}
	default:
		return []handle{{from(geom.Vec{X: max(float64(s.RadiusCm), apart)}), display.Diamond, "Drag to resize.", func(d *yamledit.Editor, to geom.Point) {
			radiusCm := tidy(offset(to).Len())
			d.Set(it.Ref, "shape.radius", geom.FormatMetres(radiusCm))
			if it.Has("shape.height") {
				d.Set(it.Ref, "shape.height", geom.FormatMetres(max(it.Lengths("shape.height")[0], 2*radiusCm)))
			}
		}}}
	}
}

func (a *app) handleAt() *handle {
	for _, h := range a.handles() {
		if a.screen(h.at).Sub(a.pointer.at).Len() < grabPoints {
			return &h
		}
	}
	return nil
}
