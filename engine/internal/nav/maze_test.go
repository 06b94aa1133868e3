package nav

import (
	"math"
	"math/rand/v2"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/engine/world"
)

// maze is a perfect maze of one-metre tiles, whose corridors are one tile wide.
type maze struct {
	size     int
	open     map[[2]int]bool
	solution [][2]int // the tiles from one corner to the opposite corner
}

func newMaze(size int) *maze {
	m, rng := &maze{size: size, open: map[[2]int]bool{{1, 1}: true}}, rand.New(rand.NewPCG(1, 2))
	last := size - 3 + size%2
	var dig func(path [][2]int)
	dig = func(path [][2]int) {
		at := path[len(path)-1]
		if at == [2]int{last, last} {
			m.solution = append(m.solution, path...)
		}
		for _, i := range rng.Perm(4) {
			d := [4][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}[i]
			door, room := [2]int{at[0] + d[0], at[1] + d[1]}, [2]int{at[0] + 2*d[0], at[1] + 2*d[1]}
			if min(room[0], room[1]) > 0 && max(room[0], room[1]) <= last && !m.open[room] {
				m.open[door], m.open[room] = true, true
				dig(append(path, door, room))
			}
		}
	}
	dig([][2]int{{1, 1}})
	return m
}

func tileCentre(tile [2]int) geom.Point {
	return geom.Point{X: int32(tile[0])*100 + 50, Y: int32(tile[1])*100 + 50}
}

func (m *maze) ends() (start, goal geom.Point) {
	return tileCentre(m.solution[0]), tileCentre(m.solution[len(m.solution)-1])
}

// walls returns the outlines of the solid tiles, merged into long walls.
func (m *maze) walls() (walls []world.Obstacle) {
	for axis := range 2 {
		tile := func(line, along int) [2]int { return [2][2]int{{line, along}, {along, line}}[axis] }
		for line := range m.size + 1 {
			from := 0
			for along := range m.size + 1 {
				if m.open[tile(line-1, along)] == m.open[tile(line, along)] {
					if from < along {
						walls = append(walls, world.Obstacle{From: tileCentre(tile(line, from)).Offset(-50, -50), To: tileCentre(tile(line, along)).Offset(-50, -50)})
					}
					from = along + 1
				}
			}
		}
	}
	return walls
}

// level returns the same maze as triangles, in the way that a tile map is loaded: only the open tiles have a floor.
func (m *maze) level() *mesh.Level {
	b := new(builder)
	for y := range m.size {
		from := 0
		for x := range m.size + 1 {
			if !m.open[[2]int{x, y}] {
				if from < x {
					b.floor(float64(from*100), float64(y*100), float64(x*100), float64(y*100+100), 0, 0)
				}
				from = x + 1
			}
		}
	}
	for _, w := range m.walls() {
		up := geom.Vec{Z: 300}
		b.quad(w.From.Vec(), w.To.Vec(), w.To.Vec().Add(up), w.From.Vec().Add(up))
	}
	return b.Level(50)
}

// lowerBound returns a length that no path for a disc can beat. The disc must cross each side between
// two tiles of the solution, at least its radius from the ends of that side. Dynamic programming finds
// the shortest line through points on those sides.
func (m *maze) lowerBound(radius float64) float64 {
	const samples = 20
	start, goal := m.ends()
	points, costs := []geom.Vec{start.Vec()}, []float64{0}
	extend := func(next []geom.Vec) {
		nextCosts := make([]float64, len(next))
		for j, to := range next {
			nextCosts[j] = math.Inf(1)
			for i, from := range points {
				nextCosts[j] = min(nextCosts[j], costs[i]+to.Sub(from).Len())
			}
		}
		points, costs = next, nextCosts
	}
	for i, tile := range m.solution[1:] {
		a, b := tileCentre(m.solution[i]).Vec(), tileCentre(tile).Vec()
		var side []geom.Vec
		for k := range samples + 1 {
			side = append(side, lerp(a, b, 0.5).Add(perpendicular(b.Sub(a)).Scale((50-radius)*(2*float64(k)/samples-1))))
		}
		extend(side)
	}
	extend([]geom.Vec{goal.Vec()})
	return costs[0]
}

func TestRouteThroughAMazeIsNearlyShortest(t *testing.T) {
	large, small := newMaze(200), newMaze(31)
	for _, test := range []struct {
		name   string
		maze   *maze
		scene  Scene
		radius int32
	}{
		{"200 tiles", large, Scene{Level: large.level()}, 30},
		{"walls", small, Scene{Obstacles: small.walls()}, 30},
		{"thin pawn", small, Scene{Obstacles: small.walls()}, 10},
		{"tight fit", small, Scene{Obstacles: small.walls()}, 47},
		{"tight fit in triangles", small, Scene{Level: small.level()}, 47},
	} {
		t.Run(test.name, func(t *testing.T) {
			start, goal := test.maze.ends()
			route := new(Planner).Plan(test.scene, capsule(test.radius), start, goal)
			wantEnd(t, route, Complete, goal, 0)
			wantClearOfWalls(t, route, test.maze.walls(), float64(test.radius))
			got, bound := length(route), test.maze.lowerBound(float64(test.radius))
			if t.Logf("%.0f m in %d corners, %.3f times the bound", got/100, len(route.Points), got/bound); got > 1.1*bound || got < bound {
				t.Errorf("the route is %.0f cm, and the lower bound is %.0f cm", got, bound)
			}
		})
	}
}
