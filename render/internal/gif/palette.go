package gif

import (
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"math"
	"slices"
)

const transparent = 255

type rgb [3]uint8

// Palette chooses colours greedily, by weighted farthest-point sampling: it repeatedly adds
// the colour with the highest error, weighted by how common the colour is. Flat areas then get
// their exact colours, and antialiased edges get gradients.
type Palette struct {
	colours [256]rgb
	count   int
	cache   []uint32 // indexed by a colour's hash; holds the colour, with its palette index in the alpha byte
}

// Histogram counts the colours that a Palette should represent. The zero Histogram is empty.
type Histogram struct{ counts map[uint32]int }

// Count adds a picture's pixels.
func (c *Histogram) Count(picture *image.RGBA) {
	for i, run := 0, 0; i < len(picture.Pix); i += 4 {
		pixel := binary.LittleEndian.Uint32(picture.Pix[i:])
		run++
		if i+4 == len(picture.Pix) || pixel != binary.LittleEndian.Uint32(picture.Pix[i+4:]) {
			c.add(pixel, run)
			run = 0
		}
	}
}

// Expect adds a colour that may appear in later frames, as if it covered a number of pixels.
func (c *Histogram) Expect(colour color.NRGBA, pixels int) {
	c.add(binary.LittleEndian.Uint32([]byte{colour.R, colour.G, colour.B, 0}), pixels)
}

func (c *Histogram) add(pixel uint32, count int) {
	const maxExact, coarse = 1 << 15, 0xf8f8f8 // past maxExact colours, as in a photograph, similar colours are merged
	if c.counts == nil {
		c.counts = map[uint32]int{}
	}
	pixel &= 0xffffff
	if len(c.counts) >= maxExact && c.counts[pixel] == 0 {
		pixel &= coarse
	}
	c.counts[pixel] += count
}

func toRGB(pixel uint32) rgb { return rgb{uint8(pixel), uint8(pixel >> 8), uint8(pixel >> 16)} }

func distance(a, b rgb) int {
	r := int(a[0]) - int(b[0])
	g := int(a[1]) - int(b[1])
	bl := int(a[2]) - int(b[2])
	return 3*r*r + 4*g*g + 2*bl*bl
}

// Palette takes, again and again, the colour that is worst served for how common
// it is. So flat areas are exact, and edges get ramps.
func (c *Histogram) Palette() *Palette {
	p := &Palette{cache: make([]uint32, 1<<16)}
	pixels := slices.Sorted(maps.Keys(c.counts))
	weights := make([]float64, len(pixels))
	distances := slices.Repeat([]int{1 << 20}, len(pixels))
	for i, pixel := range pixels {
		weights[i] = math.Sqrt(float64(c.counts[pixel]))
	}
	for ; p.count < transparent; p.count++ {
		worst, highest := -1, 0.0
		for i, pixel := range pixels {
			if p.count > 0 {
				distances[i] = min(distances[i], distance(toRGB(pixel), p.colours[p.count-1]))
			}
			if cost := weights[i] * float64(distances[i]); cost > highest {
				worst, highest = i, cost
			}
		}
		if worst < 0 {
			break
		}
		p.colours[p.count] = toRGB(pixels[worst])
	}
	for i := range p.cache {
		p.cache[i] = transparent << 24
	}
	return p
}

func (p *Palette) index(pixel uint32) uint8 {
	pixel &= 0xffffff
	entry := &p.cache[pixel*0x9e3779b1>>16]
	if *entry&0xffffff != pixel || *entry>>24 == transparent {
		nearest, least := 0, math.MaxInt
		for i, c := range p.colours[:p.count] {
			if d := distance(toRGB(pixel), c); d < least {
				nearest, least = i, d
			}
		}
		*entry = pixel | uint32(nearest)<<24
	}
	return uint8(*entry >> 24)
}
