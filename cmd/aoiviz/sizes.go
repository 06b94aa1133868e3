package main

import (
	"fmt"
	"image"
	"strconv"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/render"
)

type pictureSize image.Point

// UnmarshalText reads a size such as 960x540.
func (s *pictureSize) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(strings.Replace(string(text), "×", "x", 1)), "x")
	x, errX := strconv.Atoi(width)
	y, errY := strconv.Atoi(height)
	if errX != nil || errY != nil || min(x, y) < render.MinPictureSide || max(x, y) > document.MaxPictureSide {
		return fmt.Errorf("expected WIDTHxHEIGHT, from %d pixels a side to the picture limit of %d, found %q", render.MinPictureSide, document.MaxPictureSide, text)
	}
	s.X, s.Y = x, y
	return nil
}

// byteSize is a limit on the size of a file. 0 means no limit.
type byteSize int64

// UnmarshalText reads a size such as 5MB, which is 5,000,000 bytes, or 512KiB.
func (s *byteSize) UnmarshalText(text []byte) error {
	lower := strings.ToLower(strings.TrimSpace(string(text)))
	digits := strings.TrimRight(lower, "kmgib ")
	unit := map[string]float64{"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "ki": 1 << 10, "mi": 1 << 20, "gi": 1 << 30}[strings.Trim(lower[len(digits):], "b ")]
	n, err := strconv.ParseFloat(digits, 64)
	if n *= unit; err != nil || !(1 <= n && n <= 1e15) {
		return fmt.Errorf("expected a size such as 5MB or 800KB, found %q", text)
	}
	*s = byteSize(n)
	return nil
}

// count is a whole number that must be 1 or more.
type count int

func (n count) Validate() error {
	if n < 1 {
		return fmt.Errorf("expected 1 or more, found %d", n)
	}
	return nil
}
