package tiled

import (
	"cmp"
	"slices"
	"strings"

	"aoiviz/engine/geom"
)

// point is a position with y down, as in Tiled.
type point struct {
	X float64 `xml:"x,attr"`
	Y float64 `xml:"y,attr"`
}

func (p point) add(q point) point { return point{p.X + q.X, p.Y + q.Y} }

// times scales each axis. The conversions prevent a fused multiply-add, which differs between CPUs.
func (p point) times(q point) point { return point{float64(p.X * q.X), float64(p.Y * q.Y)} }

// placedObject is an object that has been merged with its template.
type placedObject struct {
	object
	tile tileRef
}

// loadedTemplate is a template whose file has been read.
type loadedTemplate struct {
	template
	sets tilesets
}

// place fills in what an object inherits from its template, and finds its tile.
func (r *reader) place(o object) (_ placedObject, err error) {
	sets := r.sets
	if o.Template != "" {
		t, err := r.loadTemplate(r.addInput(r.file, o.Template))
		if err != nil {
			return placedObject{}, err
		}
		if o.GID == 0 {
			o.GID, sets = t.Object.GID, t.sets
		}
		o.inherit(&t.Object)
	}
	placed := placedObject{object: o}
	placed.tile, err = sets.find(o.GID)
	return placed, err
}

func (r *reader) loadTemplate(path string) (*loadedTemplate, error) {
	if r.templates[path] == nil {
		t := &loadedTemplate{}
		if err := r.decodeFile("template", path, &t.template); err != nil {
			return nil, err
		}
		t.sets, r.templates[path] = r.loadTilesets(path, t.Tileset), t
	}
	return r.templates[path], nil
}

func (o *object) inherit(from *object) {
	o.Name, o.Visible, o.Rotation = cmp.Or(o.Name, from.Name), cmp.Or(o.Visible, from.Visible), cmp.Or(o.Rotation, from.Rotation)
	o.Width, o.Height = cmp.Or(o.Width, from.Width), cmp.Or(o.Height, from.Height)
	o.Ellipse, o.Point, o.Text = o.Ellipse || from.Ellipse, o.Point || from.Point, o.Text || from.Text
	o.Properties = slices.Concat(o.Properties, from.Properties)
	if o.Polygon == nil && o.Polyline == nil {
		o.Polygon, o.Polyline = from.Polygon, from.Polyline
	}
}

// outline returns an object's corners, in pixels. If closed is false, they are a line.
// The corners of a rectangle or a tile start at its top left, and go clockwise.
func (o *placedObject) outline() (corners []point, closed bool) {
	corners, closed = o.localOutline()
	sin, cos := geom.SinCos(valueOr(o.Rotation, 0))
	for i, p := range corners {
		turned := geom.Vec{X: p.X, Y: p.Y}.Turned(sin, cos) // with y down, this is clockwise
		corners[i] = point{o.X + turned.X, o.Y + turned.Y}
	}
	return corners, closed
}

// localOutline is outline before the object's rotation and position are applied.
func (o *placedObject) localOutline() (corners []point, closed bool) {
	size := point{valueOr(o.Width, 0), valueOr(o.Height, 0)}
	switch {
	case o.tile.set != nil:
		set := o.tile.set
		size = point{cmp.Or(size.X, float64(set.TileWidth)), cmp.Or(size.Y, float64(set.TileHeight))}
		return rectangle(set.TileOffset.add(size.times(topLeft(set.ObjectAlignment))), size), true
	case o.Polygon != nil:
		return slices.Clone(o.Polygon), true
	case o.Polyline != nil:
		return slices.Clone(o.Polyline), false
	case bool(o.Point || o.Text) || size == point{}:
		return nil, false
	case size.X == 0 || size.Y == 0:
		return []point{{}, size}, false
	case bool(o.Ellipse):
		const sides = 24
		for i := range sides {
			sin, cos := geom.SinCos(float64(i) * 360 / sides)
			corners = append(corners, size.times(point{(1 + cos) / 2, (1 + sin) / 2}))
		}
		return corners, true
	}
	return rectangle(point{}, size), true
}

// topLeft returns where a tile object's top left corner is, from its position, in units of its size.
func topLeft(alignment string) point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return -1
		}
		return -0.5
	}
	return point{along("left", "right"), along("top", "bottom")}
}

func rectangle(at, size point) []point {
	return []point{at, at.add(point{X: size.X}), at.add(size), at.add(point{Y: size.Y})}
}
