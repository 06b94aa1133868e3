package view

import (
	"cmp"
	"fmt"
	"image"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/interest"
	"aoiviz/engine/world"
)

// computeRevealMap tests, at each pixel around the selected entity, whether a player who
// arrives there would see the entity.
func (snap *Snapshot) computeRevealMap() *Overlay {
	const side = 240
	if snap.Selected == world.Nobody {
		return nil
	}
	subject := snap.Selected
	for snap.World.Parent(subject) != world.Nobody { // a child is seen wherever its parent is seen
		subject = snap.World.Parent(subject)
	}
	b := snap.World.Bodies[subject]
	var own world.Standing
	if snap.Observer != world.Nobody {
		own = snap.World.Entities[snap.Observer].Standing
		if snap.HeightMatters() && snap.World.Level == nil {
			b.Pos.Z = snap.World.Bodies[snap.Observer].Pos.Z
		}
	}
	reveals := interest.Reveals(snap.Config.Interest, &snap.World, subject, own)
	enterCm, _ := snap.Config.Interest.Radii(&own)
	enterCm = cmp.Or(snap.World.Entities[subject].SeenWithinCm, enterCm)
	reach := min(int64(enterCm)+int64(b.ExtentCm), geom.LimitCm/2)*(side+4)/side + 1
	o := &Overlay{Picture: image.NewRGBA(image.Rect(0, 0, side, side)), Area: geom.Around(b.Pos, int32(reach))}
	const unless = "unless %[1]s is hidden or in another instance."
	if snap.Observer != world.Nobody && snap.isAlways(subject) {
		o.Caption = fmt.Sprintf("%[2]s sees %[1]s from anywhere, "+unless, snap.Focus.Selected, snap.Focus.Observer)
		return o
	}
	o.Caption = fmt.Sprintf("A player who enters the green area sees %[1]s, "+unless, snap.Focus.Selected)
	if own.Cap > 0 || snap.Config.Interest.Cap > 0 {
		o.Caption += " The cap may still hide it."
	}
	// offset returns the distance from the centre of the picture to the centre of a column or row.
	offset := func(pixel int) int64 { return int64(2*pixel+1-side) * reach / side }
	for y := range side {
		for x := range side {
			if at, floored := snap.onFloor(b.Pos.Offset(offset(x), -offset(y))); floored && reveals(at) {
				o.Picture.Set(x, y, assets.Fade(assets.Seen, 0.28))
			}
		}
	}
	return o
}

// onFloor returns the place on the floor where a player near a point would stand, or false if
// there is no floor.
func (snap *Snapshot) onFloor(at geom.Point) (geom.Point, bool) {
	if snap.World.Level == nil {
		return at, true
	}
	at.Z += snap.Config.Interest.EyeCm / 2
	return snap.World.Level.Landing(at, snap.Config.Interest.EyeCm)
}
