// Package assets holds the palette and the fonts of aoiviz, beside the pictures of
// the manual.
//
// It is part of the aoiviz application and may change in any release. Only
// aoiviz/engine/... is for other programs to import.
package assets

import "image/color"

// The palette. The hues stay distinct under the common kinds of colour blindness,
// and colour is never the only sign of a meaning: shape or fill shows it too.
var (
	Background = rgb(0x0f131a)
	Panel      = rgb(0x1b2029)
	Raised     = rgb(0x2a3140) // buttons, dividers and the current row
	Lit        = rgb(0x3a4458) // a button under the pointer
	Text       = rgb(0xdde3ec)
	Muted      = rgb(0x8d97a8)
	Faint      = rgb(0x626d80)

	Player  = rgb(0x56b4e9) // also the enter ring
	Band    = rgb(0xe69f00)
	Seen    = rgb(0x2fbf94)
	Extent  = rgb(0xcc79a7)
	Door    = rgb(0xf0e442)
	Wall    = rgb(0xaab4c5)
	Low     = rgb(0x161e2b) // a level's floor, far below the slice height
	High    = rgb(0x4c5e78) // a level's floor, just below the slice height
	Shadow  = color.NRGBA{A: 0x80}
	Finding = rgb(0xf0642d) // for findings only
)

// Inks returns the foreground colours, from which a GIF's palette is built.
func Inks() []color.NRGBA {
	return []color.NRGBA{Raised, Text, Muted, Player, Band, Seen, Extent, Door, Wall, Finding}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

// Fade returns c with its opacity multiplied.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A)*min(opacity, 1) + 0.5)
	return c
}

// Mix returns the colour that is a share of the way from a to b.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	part := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share + 0.5) }
	return color.NRGBA{R: part(a.R, b.R), G: part(a.G, b.G), B: part(a.B, b.B), A: part(a.A, b.A)}
}
