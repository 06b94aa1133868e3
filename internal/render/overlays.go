package render

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strings"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/ranges"
	"aoiviz/engine/world"
	"aoiviz/internal/assets"
	"aoiviz/internal/render/display"
	"aoiviz/internal/replays/study"
	"aoiviz/internal/words"
)

// Overlay is a picture that lies on the ground.
type Overlay struct {
	picture *image.RGBA
	area    geom.Rect
	caption string
}

func (c *canvas) lay(picture *image.RGBA, area geom.Rect, opacity float64) {
	corner := func(x, y int32) display.Vec { return c.Camera.Screen(geom.Point{X: x, Y: y}, c.view) }
	c.Image(picture, display.Rect{Min: corner(area.Min.X, area.Max.Y), Max: corner(area.Max.X, area.Min.Y)}, opacity)
}

// backdrop draws the map, dimly enough for all else to show on it.
func (c *canvas) backdrop() {
	if c.Map == nil {
		return
	}
	if picture, err := c.Map.Picture(); err == nil {
		half := int64(c.Map.WidthCm) / 2
		tall := half * int64(picture.Rect.Dy()) / int64(picture.Rect.Dx())
		c.lay(picture, geom.Rect{Min: c.Map.At.Offset(-half, -tall), Max: c.Map.At.Offset(half, tall)}, 0.35)
	}
}

func (c *canvas) overlays() []*Overlay {
	return slices.DeleteFunc([]*Overlay{c.Heat, c.m.reveal}, func(o *Overlay) bool { return o == nil })
}

func (c *canvas) studies() {
	for _, o := range c.overlays() {
		c.lay(o.picture, o.area, 1)
	}
}

func (c *canvas) studyCaption() string {
	var captions []string
	for _, o := range c.overlays() {
		captions = append(captions, o.caption)
	}
	return strings.Join(captions, "\n")
}

// revealMap tries a player at every spot round the selected entity.
func (m *Moment) revealMap() *Overlay {
	const side = 240
	if m.selected == world.Nobody {
		return nil
	}
	var own world.Standing
	if m.observer != world.Nobody {
		own = m.World.Entities[m.observer].Standing
	}
	b := m.World.Bodies[m.selected]
	reveals := interest.Reveals(m.Config.Interest, &m.World, m.selected, own)
	enterCm, _ := m.Config.Interest.Radii(&own)
	reach := min(int64(enterCm)+int64(b.ExtentCm), geom.LimitCm/2)*(side+4)/side + 1
	o := &Overlay{
		picture: image.NewRGBA(image.Rect(0, 0, side, side)), area: geom.Around(b.Pos, int32(reach)),
		caption: fmt.Sprintf("Green: a player who comes here sees %s, unless it is hidden or in another instance.", m.Focus.Selected),
	}
	for i := range int64(side * side) {
		at := b.Pos.Offset((2*(i%side)+1-side)*reach/side, (side-1-2*(i/side))*reach/side)
		floored := true
		if level := m.World.Level; level != nil {
			at.Z += m.Config.Interest.EyeCm / 2
			at, floored = level.Landing(at, m.Config.Interest.EyeCm)
		}
		if floored && reveals(at) {
			o.picture.Set(int(i%side), int(i/side), assets.Fade(assets.Seen, 0.28))
		}
	}
	return o
}

// HeatMap blurs where a run's events were into a picture.
func HeatMap(heat *study.Heat) *Overlay {
	const mostSide, blur = 600, 4
	o := &Overlay{picture: image.NewRGBA(image.Rect(0, 0, 1, 1)), caption: "Nothing enters or leaves in this run, after its first tick."}
	cells := slices.SortedFunc(maps.Keys(heat.Counts), func(a, b ranges.Cell) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	if len(cells) == 0 {
		return o
	}
	var bounds image.Rectangle
	for _, c := range cells {
		bounds = bounds.Union(image.Rect(int(c.X), int(c.Y), int(c.X)+1, int(c.Y)+1))
	}
	per := max(bounds.Dx(), bounds.Dy())/mostSide + 1 // cells to a pixel
	width := bounds.Dx()/per + 2*blur + 1
	height := bounds.Dy()/per + 2*blur + 1
	levels := make([]float64, width*height)
	for _, c := range cells {
		x := (int(c.X)-bounds.Min.X)/per + blur
		y := height - 1 - (int(c.Y)-bounds.Min.Y)/per - blur
		for i := range (2*blur + 1) * (2*blur + 1) {
			dx, dy := i%(2*blur+1)-blur, i/(2*blur+1)-blur
			levels[(y+dy)*width+x+dx] += float64(heat.Counts[c]) * math.Pow(max(1-float64(dx*dx+dy*dy)/(blur*blur+1), 0), 2)
		}
	}
	o.picture = image.NewRGBA(image.Rect(0, 0, width, height))
	peak := slices.Max(levels)
	for i, level := range levels {
		share := math.Sqrt(level / peak)
		o.picture.Set(i%width, i/width, assets.Fade(assets.Mix(assets.Extent, assets.Door, share*share), 0.85*share))
	}
	size := int64(per) * int64(heat.CellCm)
	corner := geom.Point{}.Offset(int64(bounds.Min.X)*int64(heat.CellCm), int64(bounds.Min.Y)*int64(heat.CellCm))
	o.area = geom.Rect{Min: corner.Offset(-blur*size, -blur*size), Max: corner.Offset(int64(width-blur)*size, int64(height-blur)*size)}
	o.caption = fmt.Sprintf("Where subjects were at the run's %s: pink is some, and yellow the most.", words.Count(heat.Events, "aoi event"))
	return o
}

// subtitle makes room for a demo's caption at the foot of the canvas, and returns the way to draw it.
func (d *drawing) subtitle(r display.Rect) (draw func()) {
	const padding = 6
	font := display.Font{Size: 15}
	lines, width := d.Wrap(d.Caption, font, r.Width()-120, 3), 0.0
	for _, line := range lines {
		width = max(width, d.Width(line, font)+4*padding)
	}
	height := float64(len(lines))*font.LineHeight() + padding
	d.subtitleCard = display.R(r.Centre().X-width/2, r.Max.Y-height-36, width, height)
	return func() {
		d.Clip(r)
		if len(lines) > 0 {
			d.Rounded(d.subtitleCard, 5, assets.Fade(assets.Raised, 0.94))
		}
		for i, line := range lines {
			d.Centred(line, display.V(r.Centre().X, d.subtitleCard.Min.Y+padding/2+(float64(i)+0.5)*font.LineHeight()), font, assets.Text)
		}
	}
}
