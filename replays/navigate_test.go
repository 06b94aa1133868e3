package replays_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// openWalk opens a scenario in which a capsule navigates across a level.
func openWalk(t testing.TB, level string, radius float64, from, to string) *document.Document {
	t.Helper()
	doc, err := replays.Read("walk", strings.NewReader(fmt.Sprintf(`
entities: [{id: hero, at: %s, shape: {kind: capsule, radius: %g}}]
script: [{tick: 1, entity: hero, navigate: %s, speed: 5}]`, from, radius, to)), settings.Assign("test", settings.LevelFile, level))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// walk runs until the pawn arrives, and returns where it is and how many ticks it walked for.
func walk(t *testing.T, doc *document.Document) (end geom.Point, ticks int) {
	t.Helper()
	e := engine.New(doc.Settings.Engine)
	e.Step(0, doc.Commands(0))
	for f := e.Step(1, doc.Commands(1)); len(e.Routes()) > 0; f = e.Step(f.Tick+1, nil) {
		end = f.World.Bodies[0].Pos
		if ticks++; e.Routes()[0].Status != engine.RouteFound || len(f.Oracle.Open) > 0 || ticks > 10_000 {
			t.Fatalf("tick %d, at %v: the route is %v, with findings %v", f.Tick, end, e.Routes()[0].Status, f.Oracle.Open)
		}
	}
	return end, ticks
}

// openMaze writes a Tiled map of a maze with an odd size, and opens a walk between two opposite corners.
// It also returns the length in metres of the solution, through the centres of its tiles.
func openMaze(t testing.TB, size int) (doc *document.Document, solution int) {
	tiles, rng := slices.Repeat([]int{1}, size*size), rand.New(rand.NewPCG(1, 2))
	var dig func(x, y, depth int)
	dig = func(x, y, depth int) {
		if tiles[y*size+x] = 0; x == size-2 && y == size-2 {
			solution = depth
		}
		for _, i := range rng.Perm(4) {
			dx, dy := [4]int{1, 0, -1, 0}[i], [4]int{0, 1, 0, -1}[i]
			if nextX, nextY := x+2*dx, y+2*dy; min(nextX, nextY) > 0 && max(nextX, nextY) < size && tiles[nextY*size+nextX] == 1 {
				tiles[(y+dy)*size+x+dx] = 0
				dig(nextX, nextY, depth+2)
			}
		}
	}
	dig(1, 1, 0)
	data, _ := json.Marshal(tiles)
	path := filepath.Join(t.TempDir(), "maze.tmj")
	text := fmt.Sprintf(`{"type":"map","orientation":"orthogonal","width":%[1]d,"height":%[1]d,"tilewidth":16,"tileheight":16,
"tilesets":[{"firstgid":1,"name":"stone","tilewidth":16,"tileheight":16,"tilecount":1}],
"layers":[{"type":"tilelayer","name":"walls","width":%[1]d,"height":%[1]d,"data":%s}]}`, size, data)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return openWalk(t, path, 0.3, "[1.5, -1.5]", fmt.Sprintf("[%[1]d.5, -%[1]d.5]", size-2)), solution
}

func openDungeon(t testing.TB) *document.Document {
	return openWalk(t, sharedLevel(t, "levels/dungeon.obj"), 0.4, "[-21, 7.8, 5]", "[12.15, 85.37, 25.4]")
}

func TestAPawnNavigatesATiledMaze(t *testing.T) {
	doc, solution := openMaze(t, 31)
	// A tick is 25 cm. The pawn cuts the corners, so it is faster than a walk through the centres of the tiles.
	if end, ticks := walk(t, doc); end != (geom.Point{X: 2950, Y: -2950}) || ticks > 4*solution*9/10 {
		t.Errorf("the pawn is at %v after %d ticks, and the solution is %d m long", end, ticks, solution)
	}
}

func TestAPawnNavigatesToTheTopOfTheDungeon(t *testing.T) {
	if end, ticks := walk(t, openDungeon(t)); end.Vec().Sub(geom.Vec{X: 1215, Y: 8537, Z: 2540}).Len() > 30 || ticks > 600 {
		t.Errorf("the pawn is at %v after %d ticks", end, ticks)
	}
}

// BenchmarkRoute measures the tick on which a route is planned. The first route across a level also
// prepares the parts of the level that it searches.
func BenchmarkRoute(b *testing.B) {
	maze := func(t testing.TB) *document.Document {
		doc, _ := openMaze(t, 201)
		return doc
	}
	for name, open := range map[string]func(testing.TB) *document.Document{"maze": maze, "dungeon": openDungeon} {
		b.Run(name, func(b *testing.B) {
			doc := open(b)
			commands := slices.Concat(doc.Commands(0), doc.Commands(1))
			plan := func(e *engine.Engine) {
				if e.StepPositions(e.Frame().Tick+1, commands); e.Routes()[0].Status != engine.RouteFound {
					b.Fatal("there is no route")
				}
			}
			e := engine.New(doc.Settings.Engine)
			plan(e)
			b.Run("first", func(b *testing.B) {
				for b.Loop() {
					plan(engine.New(doc.Settings.Engine))
				}
			})
			b.Run("prepared", func(b *testing.B) {
				for b.Loop() {
					plan(e)
				}
			})
		})
	}
}
