package main

import (
	"errors"
	"fmt"
	"image"
	"io"
	"strconv"
	"strings"

	"aoiviz/internal/document"
)

const leastSide = 64

type pictureSize image.Point

// UnmarshalText reads a size such as 960x540.
func (s *pictureSize) UnmarshalText(text []byte) error {
	width, height, _ := strings.Cut(strings.ToLower(strings.Replace(string(text), "×", "x", 1)), "x")
	x, errX := strconv.Atoi(width)
	y, errY := strconv.Atoi(height)
	if errX != nil || errY != nil || min(x, y) < leastSide || max(x, y) > document.MaxPictureSide {
		return fmt.Errorf("expected WIDTHxHEIGHT, from %d pixels a side to the picture limit of %d, found %q", leastSide, document.MaxPictureSide, text)
	}
	s.X, s.Y = x, y
	return nil
}

// byteSize is a cap on a file. 0 is none.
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

var errTooLarge = errors.New("too large")

// cap returns a Writer that fails once it is given more than s.
func (s byteSize) cap(w io.Writer) io.Writer {
	if s == 0 {
		return w
	}
	return &capped{w, int64(s)}
}

type capped struct {
	io.Writer
	room int64
}

func (c *capped) Write(p []byte) (int, error) {
	if c.room -= int64(len(p)); c.room < 0 {
		return 0, errTooLarge
	}
	return c.Writer.Write(p)
}
