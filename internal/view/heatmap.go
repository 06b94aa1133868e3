package view

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/ranges"
	"aoiviz/internal/analysis/churn"
	"aoiviz/internal/textfmt"
)

// HeatMap draws a blurred picture of where a run's events happened.
func HeatMap(heat *churn.Heat) *Overlay {
	const maxSide, blur = 600, 4
	o := &Overlay{Picture: image.NewRGBA(image.Rect(0, 0, 1, 1)), Caption: "This run has no Enter or Leave events after its first tick."}
	cells := slices.SortedFunc(maps.Keys(heat.Counts), func(a, b ranges.Cell) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	if len(cells) == 0 {
		return o
	}
	var bounds image.Rectangle
	for _, c := range cells {
		bounds = bounds.Union(image.Rect(int(c.X), int(c.Y), int(c.X)+1, int(c.Y)+1))
	}
	per := max(bounds.Dx(), bounds.Dy())/maxSide + 1 // cells for each pixel
	width := bounds.Dx()/per + 2*blur + 1
	height := bounds.Dy()/per + 2*blur + 1
	levels := make([]float64, width*height)
	for _, c := range cells {
		x := (int(c.X)-bounds.Min.X)/per + blur
		y := height - 1 - (int(c.Y)-bounds.Min.Y)/per - blur
		for dy := -blur; dy <= blur; dy++ {
			for dx := -blur; dx <= blur; dx++ {
				nearness := max(1-float64(dx*dx+dy*dy)/(blur*blur+1), 0)
				levels[(y+dy)*width+x+dx] += float64(heat.Counts[c]) * nearness * nearness
			}
		}
	}
	o.Picture = image.NewRGBA(image.Rect(0, 0, width, height))
	peak := slices.Max(levels)
	for i, level := range levels {
		share := math.Sqrt(level / peak)
		o.Picture.Set(i%width, i/width, assets.Fade(assets.Mix(assets.Extent, assets.Door, share*share), 0.85*share))
	}
	size := int64(per) * int64(heat.CellCm)
	corner := geom.Point{}.Offset(int64(bounds.Min.X)*int64(heat.CellCm), int64(bounds.Min.Y)*int64(heat.CellCm))
	o.Area = geom.Rect{Min: corner.Offset(-blur*size, -blur*size), Max: corner.Offset(int64(width-blur)*size, int64(height-blur)*size)}
	o.Caption = fmt.Sprintf("Heat map of the subjects' positions at the run's %s. Pink areas have few events, and yellow areas have the most.", textfmt.Count(heat.Events, "aoi event"))
	return o
}
