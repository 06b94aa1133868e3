// Package gltf reads the geometry of a level from a glTF 2 file, as JSON or as GLB.
//
// It makes two passes over the default scene. The first counts triangles from the JSON alone,
// so a file past the limit is refused before any buffer is loaded. The second builds the mesh.
package gltf

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/engine/geom"
	"aoiviz/engine/mesh"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

type reader struct {
	model
	level.Level
	file    string
	options level.Options

	bin       []byte            // the binary chunk of a GLB file
	loaded    map[string][]byte // by URI
	accessors []*accessor       // each is nil until it is used
	sizes     []*meshSize       // each is nil until it is used

	// vertexEnds holds, for each element of a position accessor, 1 plus its latest index in
	// the level. An entry from an earlier surface is below the current surface's first index,
	// so the slice never needs clearing.
	vertexEnds []int32
}

// Detect reports whether the first bytes of a file look like glTF or GLB.
func Detect(head []byte) bool {
	if textio.IsGLB(head) {
		return true
	}
	// The required key "asset" may come after a long list, and so be past the end of head.
	root := gjson.ParseBytes(head)
	return root.IsObject() && (root.Get("asset.version").Exists() && !bytes.Contains(head, []byte("\n{")) ||
		root.Get("accessors.0.componentType").Exists() || root.Get("bufferViews.0.buffer").Exists())
}

// Read reads a whole level. The buffers of the model are found relative to file.
func Read(file string, in io.Reader, options level.Options) (*level.Level, error) {
	place := textio.Place{File: file}
	r := reader{file: file, options: options, loaded: map[string][]byte{}}
	text, err := level.ReadAll(in)
	if err == nil && bytes.HasPrefix(text, []byte(glbMagic)) {
		text, r.bin, err = splitGLB(text)
		text = bytes.TrimRight(text, "\x00") // some exporters pad with zeros, not spaces
	}
	if err != nil {
		return nil, place.Errorf("%w", err)
	}
	// The version is checked first, because the JSON of glTF 1 has another shape.
	if version := gjson.GetBytes(text, "asset.version").String(); version != "" && !strings.HasPrefix(version+".", "2.") {
		return nil, place.Errorf("%w", versionError(version))
	}
	if err := level.DecodeJSON(file, text, &r.model); err != nil {
		return nil, err
	}
	if err := r.build(); err != nil {
		return nil, place.Errorf("%w", err)
	}
	result := r.Level // a copy, so that the result does not keep the buffers in memory
	return &result, nil
}

func versionError(version string) error {
	return fmt.Errorf("this is glTF version %s; export the level as glTF 2", textio.Quote(version))
}

func (r *reader) build() error {
	if err := r.checkExtensions(); err != nil {
		return err
	}
	placements, err := r.placements()
	if err != nil {
		return err
	}
	r.accessors, r.sizes = make([]*accessor, len(r.Accessors)), make([]*meshSize, len(r.Meshes))
	if err := r.allocate(placements); err != nil {
		return err
	}
	for i := range placements {
		if err := r.addNode(&placements[i]); err != nil {
			return fmt.Errorf("%s: %w", describe("node", placements[i].index, placements[i].Name), err)
		}
	}
	if i := slices.IndexFunc(placements, r.isDeformed); i >= 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("%s: skins and morph targets are ignored, so %s has its base shape; apply them before exporting",
			r.file, describe("node", placements[i].index, placements[i].Name)))
	}
	return nil
}

// allocate counts the triangles of every copy of every mesh, and makes room for them.
func (r *reader) allocate(placements []placement) error {
	var triangles, vertices integer
	for _, p := range placements {
		m, err := item(r.Meshes, "mesh", *p.Mesh)
		if err != nil {
			return err
		}
		if r.sizes[*p.Mesh] == nil {
			if r.sizes[*p.Mesh], err = r.measure(m); err != nil {
				return fmt.Errorf("%s: %w", describe("mesh", *p.Mesh, m.Name), err)
			}
		}
		copies, err := r.copies(p.node)
		if err != nil {
			return err
		}
		size := r.sizes[*p.Mesh]
		if float64(copies)*float64(size.triangles) > float64(level.MaxTriangles-triangles) {
			return fmt.Errorf("%w, counting every instance of each mesh", level.ErrTooManyTriangles)
		}
		triangles, vertices = triangles+copies*size.triangles, vertices+copies*size.vertices
	}
	if triangles == 0 {
		return errors.New("the scene has no triangles, and points and lines are not solid; export the level as polygons")
	}
	r.Mesh = &mesh.Mesh{Vertices: make([]geom.Vec, 0, vertices), Faces: make([]mesh.Face, 0, triangles)}
	return nil
}

// addNode adds every copy of a node's mesh to the level, as one area.
func (r *reader) addNode(p *placement) error {
	surfaces := r.sizes[*p.Mesh].surfaces
	copies, err := r.copies(p.node)
	if err != nil || len(surfaces) == 0 {
		return err
	}
	area := int32(len(r.Mesh.Areas))
	r.Mesh.Areas = append(r.Mesh.Areas, p.names(&r.Meshes[*p.Mesh]))
	for i := range int(copies) {
		toNode, err := r.copyTransform(p.node, i)
		if err != nil {
			return err
		}
		toScene := p.toScene.times(toNode)
		for j := range surfaces {
			if err := r.addSurface(&surfaces[j], &toScene, area); err != nil {
				return err
			}
		}
	}
	return nil
}

// isDeformed reports whether a viewer would show a node's mesh in a shape other than its base shape.
func (r *reader) isDeformed(p placement) bool {
	weights := p.Weights
	if weights == nil {
		weights = r.Meshes[*p.Mesh].Weights
	}
	return p.Skin != nil || slices.ContainsFunc(weights, func(w float64) bool { return w != 0 })
}

// describe names a node or a mesh in a message.
func describe(noun string, index integer, name string) string {
	if name == "" {
		return fmt.Sprint(noun, " ", index)
	}
	return noun + " " + textio.Quote(name)
}
