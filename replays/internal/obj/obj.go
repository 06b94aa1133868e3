// Package obj reads levels from Wavefront OBJ files.
package obj

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

// DefaultGroup is the format's name for faces that are in no group. It does not name an area.
const DefaultGroup = "default"

const maxCorners = 20_000 // of one face; triangulation takes quadratic time

type reader struct {
	level.Options
	mesh *mesh.Mesh

	object string
	groups []string
	areas  map[string]int32
	area   int32 // the index for the current object and groups, or -1 until a face needs it

	corners        []int32
	deferred       []face // faces that name a vertex which comes later in the file
	triangles      int    // in all faces so far
	firstCurveLine int    // the first line that describes a curved surface
}

type face struct {
	line    int
	area    int32
	corners []int32
}

// Read reads a whole level. The name file is used only in messages.
func Read(file string, text io.Reader, options level.Options) (*level.Level, error) {
	r := reader{Options: options, mesh: &mesh.Mesh{}, areas: map[string]int32{}, area: -1}
	lines := textio.NewLines(text)
	for number, statement := range statements(lines) {
		if err := r.statement(number, statement); err != nil {
			return nil, textio.Place{File: file, Line: number}.Errorf("%w", err)
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, textio.Place{File: file, Line: lines.Number + 1}.Errorf("past the line limit of 1 MiB")
	} else if err != nil {
		return nil, textio.Place{File: file, Line: lines.Number + 1}.Errorf("%w", err)
	}
	for _, f := range r.deferred {
		if err := r.add(f.corners, f.area); err != nil {
			return nil, textio.Place{File: file, Line: f.line}.Errorf("%w", err)
		}
	}
	if len(r.mesh.Faces) == 0 {
		return nil, textio.Place{File: file, Line: max(lines.Number, 1)}.Errorf("the file ends with no faces (f lines); export the level as polygons")
	}
	result := &level.Level{Mesh: r.mesh}
	if lines.Converted > 0 {
		result.Notes = append(result.Notes, textio.NotUTF8(textio.Place{File: file, Line: lines.Converted}))
	}
	if r.firstCurveLine > 0 {
		result.Notes = append(result.Notes, fmt.Sprintf("%s:%d: left out the curved surfaces; export them as polygons", file, r.firstCurveLine))
	}
	return result, nil
}

// statements yields the first line number and the words of each statement. A line
// that ends in a backslash continues on the next line.
func statements(lines *textio.Lines) func(func(int, []string) bool) {
	return func(yield func(int, []string) bool) {
		var words []string
		start := 1
		for text, more := lines.Next(); more; text, more = lines.Next() {
			text, continues := strings.CutSuffix(strings.TrimSpace(text), `\`)
			for word := range strings.FieldsSeq(text) {
				if word[0] == '#' || word == "\x1a" {
					continues = false
					break
				}
				words = append(words, word)
			}
			if continues && len(words) <= maxCorners {
				continue
			}
			if len(words) > 0 && !yield(start, words) {
				return
			}
			words, start = words[:0], lines.Number+1
		}
		if len(words) > 0 {
			yield(lines.Number, words)
		}
	}
}

// ignoredKeywords are the standard keywords that do not describe solid faces.
var ignoredKeywords = strings.Fields("vt vn vp l p s mg t usemtl mtllib usemap maplib lod bevel c_interp d_interp shadow_obj trace_obj " +
	"ctech stech cstype deg bmat step curv curv2 parm trim hole scrv sp end con call csh")

func (r *reader) statement(line int, words []string) error {
	switch keyword, rest := strings.ToLower(words[0]), words[1:]; keyword {
	case "v":
		return r.vertex(rest)
	case "f", "fo":
		return r.face(line, rest)
	case "o":
		r.object, r.groups, r.area = strings.Join(rest, " "), nil, -1
	case "g":
		// The format has a list of names here, but exporters also write one name that contains spaces.
		r.groups, r.area = append([]string{strings.Join(rest, " ")}, rest...), -1
	case "surf":
		if r.firstCurveLine == 0 {
			r.firstCurveLine = line
		}
	default:
		// Exporters have keywords of their own, but a word with other characters than letters and _ means a broken line.
		if !slices.Contains(ignoredKeywords, keyword) && strings.IndexFunc(keyword, func(c rune) bool { return (c < 'a' || c > 'z') && c != '_' }) >= 0 {
			return fmt.Errorf("expected a keyword such as v or f, found %s", textio.Quote(words[0]))
		}
	}
	return nil
}

func (r *reader) vertex(words []string) error {
	if len(words) < 3 {
		return fmt.Errorf("a vertex needs x, y and z, but this has %d numbers", len(words))
	}
	if len(r.mesh.Vertices) == 3*level.MaxTriangles {
		return errors.New("more vertices than the limit of 5,000,000 triangles can use")
	}
	var xyz [3]float64
	for i, word := range words[:3] {
		word, _, _ = strings.Cut(word, "#")
		n, err := strconv.ParseFloat(strings.Replace(word, ",", ".", 1), 64)
		if err != nil || math.IsNaN(n) || math.IsInf(n, 0) || strings.Contains(words[i], "#") && i < 2 {
			return fmt.Errorf("a vertex has %s, which is not a finite number", textio.Quote(words[i]))
		}
		xyz[i] = n
	}
	v, ok := r.ToWorld(geom.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]})
	if !ok {
		largest := slices.MaxFunc(xyz[:], func(a, b float64) int { return cmp.Compare(math.Abs(a), math.Abs(b)) })
		word, _, _ := strings.Cut(words[slices.Index(xyz[:], largest)], "#")
		return fmt.Errorf("%s is past the coordinate limit of ±10,000 km; if the unit is not the metre, set level.scale", word)
	}
	r.mesh.Vertices = append(r.mesh.Vertices, v)
	return nil
}

func (r *reader) face(line int, words []string) error {
	switch {
	case len(words) < 3:
		return fmt.Errorf("a face needs at least 3 corners, but this has %d", len(words))
	case len(words) > maxCorners:
		return fmt.Errorf("past the limit of %d corners in one face", maxCorners)
	}
	if r.triangles += len(words) - 2; r.triangles > level.MaxTriangles {
		return level.ErrTooManyTriangles
	}
	known := int64(len(r.mesh.Vertices))
	r.corners = r.corners[:0]
	for _, word := range words {
		n, err := strconv.ParseInt(word[:strings.IndexAny(word+"/", "/#")], 10, 32)
		switch {
		case err != nil:
			return fmt.Errorf("a face has %s, which is not the number of a vertex", textio.Quote(word))
		case n == 0:
			return errors.New("a face names vertex 0, but vertices are numbered from 1")
		case n < -known:
			return fmt.Errorf("a face counts back to vertex %d, but there are only %d so far", n, known)
		case n < 0:
			n += known + 1
		}
		r.corners = append(r.corners, int32(n-1))
	}
	if int64(slices.Max(r.corners)) >= known {
		r.deferred = append(r.deferred, face{line, r.currentArea(), slices.Clone(r.corners)})
		return nil
	}
	return r.add(r.corners, r.currentArea())
}

func (r *reader) currentArea() int32 {
	if r.area >= 0 {
		return r.area
	}
	var names []string
	for _, name := range append(slices.Clip(r.groups), r.object) {
		if name != "" && name != "(null)" && name != DefaultGroup && !slices.Contains(names, name) {
			names = append(names, strings.Clone(name))
		}
	}
	key := strings.Join(names, "\n")
	area, known := r.areas[key]
	if !known {
		area, r.mesh.Areas = int32(len(r.mesh.Areas)), append(r.mesh.Areas, names)
		r.areas[key] = area
	}
	r.area = area
	return area
}

func (r *reader) add(corners []int32, area int32) error {
	if highest := int(slices.Max(corners)); highest >= len(r.mesh.Vertices) {
		return fmt.Errorf("a face names vertex %d, but the file has %d", highest+1, len(r.mesh.Vertices))
	}
	triangulate(r.mesh.Vertices, corners, func(a, b, c int32) {
		r.mesh.Faces = append(r.mesh.Faces, mesh.Face{Corners: [3]int32{a, b, c}, Area: area})
	})
	return nil
}

// Detect reports whether the first bytes of a file look like an OBJ file.
func Detect(head []byte) bool {
	vertices, others := 0, 0
	for _, words := range statements(textio.NewLines(strings.NewReader(string(head)))) {
		switch keyword := strings.ToLower(words[0]); {
		case keyword == "v" && len(words) > 1:
			vertices++
		case keyword != "f" && keyword != "o" && keyword != "g" && !slices.Contains(ignoredKeywords, keyword):
			others++
		}
	}
	return vertices > others
}
