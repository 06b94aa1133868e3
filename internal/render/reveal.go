package render

import (
	"fmt"
	"image"

	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
	"aoiviz/internal/assets"
)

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
