package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
)

// tiles returns the map's picture, which covers the frame. It returns nil if none of the
// image files is there, and adds a note if any is missing.
func (r *reader) tiles(frame []point) *document.Tiles {
	var missing []string
	paths := r.imagePaths()
	for _, path := range paths {
		if err := r.checkImage(path); err != nil {
			missing = append(missing, fmt.Sprintf("%s: %v", path, err))
		}
	}
	if len(missing) > 0 {
		r.note("the tiles of %s are not drawn: %s", textfmt.Count(len(missing), "picture"), strings.Join(missing[:min(len(missing), 3)], "; "))
	}
	if len(missing) == len(paths) {
		return nil
	}
	southWest, _ := r.toWorld(frame[3])
	northEast, _ := r.toWorld(frame[1])
	return &document.Tiles{
		Area:    geom.Rect{Min: southWest.Point(), Max: northEast.Point()},
		Picture: sync.OnceValue(func() *image.RGBA { return r.paint(frame) }),
	}
}

// imagePaths returns the image files of the tilesets and the image layers.
func (r *reader) imagePaths() []string {
	paths, sets := map[string]bool{}, slices.Clone(r.sets)
	for _, t := range r.templates {
		sets = append(sets, t.sets...)
	}
	for _, set := range sets {
		paths[set.Image.Source] = true
		for _, t := range set.Tiles {
			paths[t.Image.Source] = true
		}
	}
	for _, l := range r.layers {
		paths[l.image.Source] = true
	}
	delete(paths, "")
	return slices.Sorted(maps.Keys(paths))
}

// checkImage reads only the header of an image file.
func (r *reader) checkImage(path string) error {
	file, err := r.options.Open(path)
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err)
	}
	defer file.Close()
	config, _, err := image.DecodeConfig(file)
	if err == nil && max(config.Width, config.Height) > document.MaxPictureSide {
		return fmt.Errorf("past the picture limit of %d pixels a side", document.MaxPictureSide)
	}
	return err
}

// painter draws a map's visible layers into one picture.
type painter struct {
	*reader
	canvas      *image.RGBA
	origin      point // the top left of the canvas, in tiles
	perTile     point // pixels of the canvas
	images      map[picture]*image.RGBA
	pixelBudget float64 // limits the time that huge overlapping tiles can take
	painted     bool
}

func (r *reader) paint(frame []point) *image.RGBA {
	const maxSide, maxOverdraw = 4000, 32
	size := point{frame[2].X - frame[0].X, frame[2].Y - frame[0].Y}
	width, height := math.Ceil(min(size.X*r.TileWidth, maxSide)), math.Ceil(min(size.Y*r.TileHeight, maxSide))
	p := painter{
		reader: r, canvas: image.NewRGBA(image.Rect(0, 0, int(width), int(height))), origin: frame[0],
		perTile: point{width / size.X, height / size.Y}, images: map[picture]*image.RGBA{}, pixelBudget: maxOverdraw * maxSide * maxSide,
	}
	for i := range r.layers {
		if l := &r.layers[i]; l.opacity > 0 {
			p.paintLayer(l)
		}
	}
	if !p.painted {
		return nil
	}
	return p.canvas
}

func (p *painter) paintLayer(l *flatLayer) {
	if source := p.image(l.image); source != nil {
		p.paintImage(l, source, rectangle(point{}, sizeOf(source)), 0)
	}
	for _, g := range l.grids {
		for i, cell := range g.cells {
			tile, _ := p.sets.find(cell) // any error has already been reported
			if source := p.tileImage(tile); source != nil {
				p.paintImage(l, source, p.cellCorners(tile, sizeOf(source), g.column+i%g.width, g.row+i/g.width), cell)
			}
		}
	}
	for i := range l.objects {
		o := &l.objects[i]
		if source := p.tileImage(o.tile); source != nil && valueOr(o.Visible, true) {
			corners, _ := o.outline()
			p.paintImage(l, source, corners, o.GID)
		}
	}
}

// cellCorners returns where a tile is drawn. A tile that is larger than its cell extends up and to the right.
func (p *painter) cellCorners(tile tileRef, size point, column, row int) []point {
	cell := point{p.TileWidth, p.TileHeight}
	if tile.set.TileRenderSize == "grid" {
		size = cell
	} else if tile.gid&flipDiagonal != 0 {
		size = point{size.Y, size.X}
	}
	bottomLeft := cell.times(point{float64(column), float64(row + 1)}).add(tile.set.TileOffset)
	return rectangle(bottomLeft.add(point{Y: -size.Y}), size)
}

// paintImage stretches an image over a rectangle, whose corners are in the layer's pixels.
func (p *painter) paintImage(l *flatLayer, source *image.RGBA, corners []point, flags gid) {
	// corner returns where on the canvas the corner (x, y) of the unit square goes.
	corner := func(x, y int) point {
		if flags&flipDiagonal != 0 {
			x, y = y, x
		}
		if flags&flipX != 0 {
			x = 1 - x
		}
		if flags&flipY != 0 {
			y = 1 - y
		}
		at := p.toTiles(corners[[2][2]int{{0, 1}, {3, 2}}[y][x]].add(l.offset))
		return point{at.X - p.origin.X, at.Y - p.origin.Y}.times(p.perTile)
	}
	at, right, down, size := corner(0, 0), corner(1, 0), corner(0, 1), sizeOf(source)
	width := math.Abs(right.X-at.X) + math.Abs(down.X-at.X)
	height := math.Abs(right.Y-at.Y) + math.Abs(down.Y-at.Y)
	if area := width * height; !(area > 0 && area < p.pixelBudget) { // also true if a position is NaN
		return
	}
	p.pixelBudget, p.painted = p.pixelBudget-width*height, true
	var options draw.Options
	if l.opacity < 1 {
		options.SrcMask = image.NewUniform(color.Alpha{A: uint8(l.opacity * 0xff)})
	}
	toCanvas := f64.Aff3{(right.X - at.X) / size.X, (down.X - at.X) / size.Y, at.X, (right.Y - at.Y) / size.X, (down.Y - at.Y) / size.Y, at.Y}
	draw.NearestNeighbor.Transform(p.canvas, toCanvas, source, source.Rect, draw.Over, &options)
}

func sizeOf(source *image.RGBA) point {
	return point{float64(source.Rect.Dx()), float64(source.Rect.Dy())}
}

// tileImage returns the pixels of a tile, or nil.
func (p *painter) tileImage(t tileRef) *image.RGBA {
	if t.set == nil {
		return nil
	}
	if own := t.set.byID[t.gid.id()]; own != nil && own.Image.Source != "" {
		source := p.image(own.Image)
		if source == nil || own.Width == 0 {
			return source
		}
		return crop(source, image.Pt(int(own.X), int(own.Y)), image.Pt(int(own.Width), int(own.Height)))
	}
	sheet, size := p.image(t.set.Image), image.Pt(int(t.set.TileWidth), int(t.set.TileHeight))
	id, margin, spacing := int(t.gid.id()), int(t.set.Margin), int(t.set.Spacing)
	if sheet == nil || size.X+spacing <= 0 {
		return nil
	}
	columns := max((sheet.Rect.Dx()-margin+spacing)/(size.X+spacing), 1)
	return crop(sheet, image.Pt(margin+id%columns*(size.X+spacing), margin+id/columns*(size.Y+spacing)), size)
}

// crop returns a part of an image with its origin at (0, 0), or nil if the part is not inside the image.
func crop(source *image.RGBA, at, size image.Point) *image.RGBA {
	if area := (image.Rectangle{Min: at, Max: at.Add(size)}); area.Empty() || !area.In(source.Rect) {
		return nil
	}
	return &image.RGBA{Pix: source.Pix[source.PixOffset(at.X, at.Y):], Stride: source.Stride, Rect: image.Rectangle{Max: size}}
}

// image returns a decoded file, or nil if the file cannot be read.
func (p *painter) image(file picture) *image.RGBA {
	source, tried := p.images[file]
	if tried || file.Source == "" {
		return source
	}
	source, _ = p.options.ReadPicture(file.Source) // the map's notes name a file that is missing or is not a picture
	if rgb, err := strconv.ParseUint(strings.TrimPrefix(file.Transparent, "#"), 16, 32); err == nil && source != nil {
		for pixel := range slices.Chunk(source.Pix, 4) {
			if [3]uint8(pixel) == [3]uint8{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb)} {
				clear(pixel)
			}
		}
	}
	p.images[file] = source
	return source
}
