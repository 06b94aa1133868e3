package tiled

import (
	"cmp"
	"errors"
	"math"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
)

const (
	// wallHeightCm is tall enough that nothing on a flat map sees over a wall.
	wallHeightCm = 10_000
	// fenceHeightCm is for the edge of the map. A pawn cannot step over it, and a player can see over it.
	fenceHeightCm = 100
	fenceName     = "the edge of the map"
)

// part is the solid shapes that have one name. Its positions are in tiles.
type part struct {
	name  string
	edges []edge     // of its polygons
	lines [][2]point // walls with no thickness
}

// solids collects the parts of a map, in the order in which they were first named.
type solids struct {
	parts  []*part
	byName map[string]*part
	sides  int
}

var errTooFar = errors.New("a position is not a finite number, or is past the coordinate limit of ±10,000 km; check level.scale")

// addSolid adds a polygon, or a line if closed is false. It rounds the corners in place.
func (r *reader) addSolid(name string, corners []point, closed bool) error {
	if len(corners) < 2 {
		return nil
	}
	if err := r.round(corners); err != nil {
		return err
	}
	s := &r.solids
	p := s.byName[name]
	if p == nil {
		p = &part{name: name}
		s.parts, s.byName[name] = append(s.parts, p), p
	}
	if closed && len(corners) > 2 {
		p.edges = appendEdges(p.edges, corners, 1)
	} else {
		for i := range corners[1:] {
			p.lines = append(p.lines, [2]point(corners[i:]))
		}
	}
	s.sides += len(corners)
	return checkCount(s.sides / 4) // a generous bound, because merging removes most sides
}

// round rounds positions to the sweep's resolution, and checks that they are within the limits.
func (r *reader) round(corners []point) error {
	for i, p := range corners {
		corners[i] = point{math.Round(p.X/resolution) * resolution, math.Round(p.Y/resolution) * resolution}
		if _, ok := r.toWorld(corners[i]); !ok || max(math.Abs(p.X), math.Abs(p.Y)) > math.MaxInt32 {
			return errTooFar
		}
	}
	return nil
}

// toWorld converts a position in tiles to centimetres, with y north.
func (r *reader) toWorld(p point) (geom.Vec, bool) {
	return r.options.ToWorld(geom.Vec{X: p.X, Y: 0 - p.Y})
}

// addSolidCells adds the solid cells of a grid. Neighbours in a row become one rectangle.
func (r *reader) addSolidCells(l *flatLayer, g *grid) error {
	origin := r.toTiles(l.offset).add(point{float64(g.column), float64(g.row)})
	run := 0 // how many solid cells in a row end at this cell
	for i, cell := range g.cells {
		tile, err := r.sets.find(cell)
		if err != nil {
			return err
		}
		end, solid := i%g.width, l.solid && cell.id() != 0 || tile.solid()
		if solid {
			run, end = run+1, end+1
		}
		if run > 0 && (!solid || end == g.width) {
			at := origin.add(point{float64(end - run), float64(i / g.width)})
			if err := r.addSolid(l.partName(), rectangle(at, point{float64(run), 1}), true); err != nil {
				return err
			}
			run = 0
		}
	}
	return nil
}

func (r *reader) addSolidObject(l *flatLayer, o *placedObject) error {
	if !l.solid && !o.tile.solid() && !o.Properties.solid() {
		return nil
	}
	corners, closed := o.outline()
	for i, p := range corners {
		corners[i] = r.toTiles(p.add(l.offset))
	}
	return r.addSolid(cmp.Or(o.Name, l.partName()), corners, closed)
}

// buildMesh makes a wall of each segment of each part's outline, and a floor over the rest of
// the frame. Solid ground has no floor, so that nothing spawns inside it.
func (r *reader) buildMesh(frame []point) (*mesh.Mesh, error) {
	m := &mesh.Mesh{Areas: [][]string{nil}} // the floor has no name, so every pawn may use it
	// addQuad adds two triangles to the last area.
	addQuad := func(corners ...geom.Vec) {
		first, area := int32(len(m.Vertices)), int32(len(m.Areas)-1)
		m.Vertices = append(m.Vertices, corners...)
		m.Faces = append(m.Faces, mesh.Face{Corners: [3]int32{first, first + 1, first + 2}, Area: area}, mesh.Face{Corners: [3]int32{first, first + 2, first + 3}, Area: area})
	}
	at := func(p point, zCm float64) geom.Vec {
		v, _ := r.toWorld(p) // p is between corners that have been checked
		return v.Add(geom.Vec{Z: zCm})
	}
	addWalls := func(name string, heightCm float64, segments [][2]point) {
		m.Areas = append(m.Areas, []string{name})
		for _, s := range segments {
			addQuad(at(s[0], 0), at(s[1], 0), at(s[1], heightCm), at(s[0], heightCm))
		}
	}

	sweeps, edges := sweeper{sweepBudget}, appendEdges(nil, frame, -1)
	for _, p := range r.solids.parts {
		edges = append(edges, p.edges...)
	}
	floor, err := sweeps.fill(edges, -1) // inside the frame, and inside nothing else
	if err != nil {
		return nil, err
	}
	for _, t := range floor {
		addQuad(at(t.topLeft, 0), at(t.bottomLeft, 0), at(t.bottomRight, 0), at(t.topRight, 0))
	}
	addWalls(fenceName, fenceHeightCm, [][2]point{{frame[0], frame[1]}, {frame[1], frame[2]}, {frame[2], frame[3]}, {frame[3], frame[0]}})
	for _, p := range r.solids.parts {
		outline, err := sweeps.outline(p.edges)
		if err := cmp.Or(err, checkCount(len(m.Faces)/2+len(outline)+len(p.lines))); err != nil {
			return nil, err
		}
		addWalls(p.name, wallHeightCm, append(outline, p.lines...))
	}
	return m, nil
}
