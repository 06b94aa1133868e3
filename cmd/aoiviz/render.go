package main

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"path/filepath"
	"strconv"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/files"
	"aoiviz/render"
	"aoiviz/render/raster"
	"aoiviz/replays/settings"
)

type renderCommand struct {
	fileArgument
	Output   string      `short:"o" required:"" placeholder:"OUT.png" help:"The picture to write."`
	Tick     *world.Tick `placeholder:"T" help:"The tick to draw. Without it: that of the first finding, or else the last of the most crowded."`
	Step     *int        `placeholder:"N" help:"How many of the tick's worker steps to show as taken; 0 is the tick whole. Without it: up to the one that caused a finding."`
	Client   bool        `help:"Draw what the observer's client believes over the truth."`
	Solver   bool        `help:"Follow the subject, or else the observer, through the solver's jobs."`
	Compare  []string    `placeholder:"A,B" help:"Two strategies to show side by side."`
	Size     pictureSize `default:"960x540" placeholder:"WxH" help:"The size in pixels (960x540)."`
	Observer string      `placeholder:"ID" help:"The player whose rings and links are drawn."`
	Subject  string      `placeholder:"ID" help:"The entity whose pair with the observer is explained."`
}

func (c *renderCommand) Run(flags *Flags) error {
	if !strings.EqualFold(filepath.Ext(c.Output), ".png") {
		return fmt.Errorf("-o %s: render writes PNG; end the name in .png", c.Output)
	}
	shot := render.Shot{Size: image.Point(c.Size), Tick: c.Tick, Step: c.Step, Client: c.Client, Solve: c.Solver, Observer: c.Observer, Subject: c.Subject}
	if c.Compare != nil {
		if len(c.Compare) != 2 {
			return errors.New("--compare: expected two strategies, such as naive,a2")
		}
		rival, err := settings.Default().With(
			settings.Assign("--compare", settings.Strategy, c.Compare[0]), settings.Assign("--compare", settings.Strategy, c.Compare[1]))
		if err != nil {
			return err
		}
		flags.Strategy, shot.Rival = &c.Compare[0], &rival.Engine.Ranges.Strategy
	}
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	list, err := render.Still(doc, shot, newProgress())
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, raster.Paint(list)); err != nil {
		return err
	}
	return files.WriteBytes(c.Output, encoded.Bytes())
}

type pictureSize image.Point

// UnmarshalText reads a size such as 960x540.
func (s *pictureSize) UnmarshalText(text []byte) error {
	const least, most = 64, 8192
	width, height, _ := strings.Cut(strings.ToLower(strings.Replace(string(text), "×", "x", 1)), "x")
	x, errX := strconv.Atoi(width)
	y, errY := strconv.Atoi(height)
	if errX != nil || errY != nil || min(x, y) < least || max(x, y) > most {
		return fmt.Errorf("expected WIDTHxHEIGHT, from %d pixels a side to the picture limit of %d, found %q", least, most, text)
	}
	s.X, s.Y = x, y
	return nil
}
