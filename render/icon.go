package render

import (
	"image"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/render/internal/raster"
)

// Icon draws the program's square icon: a player with its enter and leave rings, and one
// entity that the player sees.
func Icon(pixels int) *image.RGBA {
	const side = 32
	var l display.List
	l.Reset(display.V(side, side), float64(pixels)/side)
	centre := l.Bounds.Centre()
	l.FillRounded(l.Bounds, 7, assets.Background)
	l.Annulus(centre, 10, 13.5, assets.Fade(assets.Band, 0.25))
	l.Circle(centre, 13.5, display.Pen{Color: assets.Band, Width: 1.6})
	l.Circle(centre, 10, display.Pen{Color: assets.Player, Width: 1.8})
	l.Disc(centre, 3.6, assets.Player)
	at := centre.Add(display.V(7, -7))
	l.Mark(display.Mark{Shape: display.Diamond, Radius: 6}, at, assets.Background)
	l.Mark(display.Mark{Shape: display.Diamond, Radius: 4}, at, assets.Seen)
	return raster.Paint(&l)
}
