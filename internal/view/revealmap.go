package view

import (
	"fmt"
	"image"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// revealMap tries a player at every spot round the selected entity.
func (m *Snapshot) revealMap() *Overlay {
	const side = 240
	if m.Selected == world.Nobody {
		return nil
	}
	var own world.Standing
	if m.Observer != world.Nobody {
		own = m.World.Entities[m.Observer].Standing
	}
	b := m.World.Bodies[m.Selected]
	reveals := interest.Reveals(m.Config.Interest, &m.World, m.Selected, own)
	enterCm, _ := m.Config.Interest.Radii(&own)
	reach := min(int64(enterCm)+int64(b.ExtentCm), geom.LimitCm/2)*(side+4)/side + 1
	o := &Overlay{
		Picture: image.NewRGBA(image.Rect(0, 0, side, side)), Area: geom.Around(b.Pos, int32(reach)),
		Caption: fmt.Sprintf("Green: a player who comes here sees %s, unless it is hidden or in another instance.", m.Focus.Selected),
	}
	// offset is how far the middle of a column or row is from that of the picture.
	offset := func(pixel int) int64 { return int64(2*pixel+1-side) * reach / side }
	for y := range side {
		for x := range side {
			if at, floored := m.standing(b.Pos.Offset(offset(x), -offset(y))); floored && reveals(at) {
				o.Picture.Set(x, y, assets.Fade(assets.Seen, 0.28))
			}
		}
	}
	return o
}

// standing puts a player on the floor near a point, if there is one.
func (m *Snapshot) standing(at geom.Point) (geom.Point, bool) {
	if m.World.Level == nil {
		return at, true
	}
	at.Z += m.Config.Interest.EyeCm / 2
	return m.World.Level.Landing(at, m.Config.Interest.EyeCm)
}
