// Package tiled reads a level from an orthogonal map of the Tiled editor, as TMX or as JSON.
//
// The map becomes an ordinary mesh: tall walls around whatever is solid, and a flat floor
// everywhere else. So nothing after this package needs to know about tiles.
package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/level"
)

// solidLayers are the names of the layers that are solid without being listed in level.solid.
var solidLayers = []string{"collision", "collisions", "walls"}

type reader struct {
	tileMap
	file    string
	options level.Options

	sets      tilesets
	templates map[string]*loadedTemplate // by path
	layers    []flatLayer                // in drawing order
	cells     int64                      // in all layers so far
	solids    solids
	inputs    map[string]bool
	notes     []string
}

// flatLayer is a decoded layer, with what it inherits from the groups that it is in.
type flatLayer struct {
	name    string
	offset  point   // in pixels
	opacity float64 // 0 if the layer is hidden
	solid   bool    // all that is in the layer is solid
	grids   []grid
	objects []placedObject
	image   picture
}

func (l *flatLayer) partName() string { return cmp.Or(l.name, "a layer with no name") }

// Detect reports whether the first bytes of a file look like a map or a tileset.
func Detect(head []byte) bool {
	// Tiled sorts the keys of its JSON, so those after "layers" may be past the end of head.
	if root := gjson.ParseBytes(head); root.IsObject() {
		return root.Get("tiledversion").Exists() || root.Get("layers.0").IsObject() && (root.Get("height").Exists() || root.Get("tilewidth").Exists())
	}
	if !bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) {
		return false // the decoder would read the whole head as one token
	}
	for decoder := newXMLDecoder(head); ; {
		token, err := decoder.RawToken()
		if text, isText := token.(xml.CharData); err != nil || isText && strings.TrimSpace(string(text)) != "" {
			return false
		}
		if root, ok := token.(xml.StartElement); ok {
			return slices.ContainsFunc(root.Attr, func(a xml.Attr) bool { return a.Name.Local == "tilewidth" })
		}
	}
}

// Read reads a whole level. The map's tilesets, templates and pictures are found relative to file.
func Read(file string, in io.Reader, options level.Options) (*level.Level, error) {
	options.YUp = false // a map is always seen from above
	r := reader{file: file, options: options, templates: map[string]*loadedTemplate{}, solids: solids{byName: map[string]*part{}}, inputs: map[string]bool{}}
	data, err := level.ReadAll(in)
	if err != nil {
		return nil, textio.Place{File: file}.Errorf("%w", err)
	}
	if err := decode(file, data, &r.tileMap); err != nil {
		return nil, err
	}
	result, err := r.build()
	if err != nil {
		return nil, textio.Place{File: file}.Errorf("%w", err)
	}
	return result, nil
}

func (r *reader) build() (*level.Level, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	r.sets = r.loadTilesets(r.file, r.Tilesets...)
	if err := r.addLayers(r.Layers, flatLayer{opacity: 1}); err != nil {
		return nil, err
	}
	if err := r.checkSolidLayers(); err != nil {
		return nil, err
	}
	frame, err := r.frame()
	if err != nil {
		return nil, err
	}
	m, err := r.buildMesh(frame)
	if err != nil {
		return nil, err
	}
	r.Layers, r.solids = nil, solids{} // the picture keeps the reader in memory, but needs neither of these
	tiles := r.tiles(frame)
	return &level.Level{Mesh: m, Tiles: tiles, Notes: r.notes, Inputs: slices.Sorted(maps.Keys(r.inputs))}, nil
}

func (m *tileMap) check() error {
	switch kind := cmp.Or(m.XMLName.Local, m.Type, "map"); {
	case kind != "map":
		return fmt.Errorf("this is a %s file, not a Tiled map; open a map that uses it", textio.Quote(kind))
	case cmp.Or(m.Orientation, "orthogonal") != "orthogonal":
		return fmt.Errorf("the map is %s, and only orthogonal maps can be read", textio.Quote(m.Orientation))
	case !(min(m.TileWidth, m.TileHeight) >= 1 && max(m.TileWidth, m.TileHeight) <= math.MaxInt32):
		return errors.New("the map needs a tilewidth and a tileheight of at least 1")
	case !m.Infinite && min(m.Width, m.Height) < 1:
		return errors.New("the map needs a width and a height of at least 1")
	}
	return nil
}

func (r *reader) note(format string, args ...any) {
	r.notes = append(r.notes, r.file+": "+fmt.Sprintf(format, args...))
}

// toTiles converts a position from pixels to tiles.
func (m *tileMap) toTiles(pixels point) point {
	return point{pixels.X / m.TileWidth, pixels.Y / m.TileHeight}
}

// addLayers decodes the layers of the map or of a group, and collects what is solid in them.
func (r *reader) addLayers(layers []layer, group flatLayer) error {
	for i := range layers {
		l := &layers[i]
		if !l.isLayer() {
			continue
		}
		flat := flatLayer{
			name: l.Name, offset: group.offset.add(point{l.OffsetX, l.OffsetY}),
			solid: group.solid || l.Properties.solid() || containsFold(solidLayers, l.Name) || containsFold(r.options.Solid, l.Name),
			image: picture{r.addInput(r.file, l.Image.Source), l.Image.Transparent},
		}
		if valueOr(l.Visible, true) {
			flat.opacity = group.opacity * valueOr(l.Opacity, 1)
		}
		if err := r.addContents(l, &flat); err != nil {
			return fmt.Errorf("layer %s: %w", textio.Quote(l.Name), err)
		}
		r.layers = append(r.layers, flat)
		if err := r.addLayers(l.Layers, flat); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addContents(l *layer, flat *flatLayer) (err error) {
	if flat.grids, err = r.grids(l); err != nil {
		return err
	}
	for i := range flat.grids {
		if err := r.addSolidCells(flat, &flat.grids[i]); err != nil {
			return err
		}
	}
	for _, o := range l.Objects {
		placed, err := r.place(o)
		if err != nil {
			return err
		}
		if err := r.addSolidObject(flat, &placed); err != nil {
			return err
		}
		flat.objects = append(flat.objects, placed)
	}
	return nil
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) })
}

// checkSolidLayers refuses a name in level.solid that no layer has, and notes if nothing is solid.
func (r *reader) checkSolidLayers() error {
	var names, quoted []string
	for _, l := range r.layers {
		names, quoted = append(names, strings.TrimSpace(l.name)), append(quoted, textio.Quote(l.name))
	}
	list := cmp.Or(strings.Join(quoted, ", "), "none")
	for _, name := range r.options.Solid {
		if !containsFold(names, name) {
			return fmt.Errorf("level.solid: the map has no layer called %s; its layers are %s", textio.Quote(name), list)
		}
	}
	if len(r.solids.parts) == 0 {
		r.note("nothing is solid, so the map has no walls; list the solid layers in level.solid. The layers are %s", list)
	}
	return nil
}

// frame returns the corners of the ground, in tiles. An infinite map has ground under all of
// its chunks and objects, with a margin around them.
func (r *reader) frame() ([]point, error) {
	const margin = 16
	low, high := point{}, point{float64(r.Width), float64(r.Height)}
	if r.Infinite {
		low, high = r.contentBounds()
		low, high = low.add(point{-margin, -margin}), high.add(point{margin, margin})
	}
	frame := rectangle(low, point{high.X - low.X, high.Y - low.Y})
	return frame, r.round(frame)
}

// contentBounds returns the bounding box of the chunks and objects, in whole tiles.
func (r *reader) contentBounds() (low, high point) {
	found := false
	include := func(p point) {
		if !found {
			low, high, found = p, p, true
		}
		low = point{math.Floor(min(low.X, p.X)), math.Floor(min(low.Y, p.Y))}
		high = point{math.Ceil(max(high.X, p.X)), math.Ceil(max(high.Y, p.Y))}
	}
	for _, l := range r.layers {
		for _, g := range l.grids {
			at := r.toTiles(l.offset).add(point{float64(g.column), float64(g.row)})
			include(at)
			include(at.add(point{float64(g.width), float64(g.height())}))
		}
		for _, o := range l.objects {
			corners, _ := o.outline()
			for _, p := range append(corners, point{o.X, o.Y}) {
				include(r.toTiles(p.add(l.offset)))
			}
		}
	}
	return low, high
}
