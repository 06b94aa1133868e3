package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/render"
	"aoiviz/render/raster"
)

type renderCommand struct {
	fileArgument
	Output   string      `short:"o" required:"" placeholder:"OUT.gif" help:"The animation to write, or OUT.png for one tick."`
	Size     pictureSize `default:"960x540" placeholder:"WxH" help:"The size in pixels (960x540)."`
	Compare  []string    `placeholder:"A,B" help:"Two strategies to show side by side."`
	Observer string      `placeholder:"ID" help:"The player whose rings and links are drawn."`
	Subject  string      `placeholder:"ID" help:"The entity whose pair with the observer is explained."`
	Client   bool        `help:"Draw what the observer's client believes over the truth."`
	Solver   bool        `help:"Follow the subject, or else the observer, through the solver's jobs."`
	Layers   []string    `placeholder:"L" help:"Which to draw, or none: cells, range, rings, extents, sight, links, findings, labels."`
	Panels   []string    `placeholder:"P" help:"Which to draw, or none: legend, timeline, inside, inspector."`

	rangeFlags `group:"GIF"`
	FPS        float64  `group:"GIF" name:"fps" placeholder:"N" help:"The most frames a second. Without it: one a tick, up to 50."`
	MaxSize    byteSize `group:"GIF" placeholder:"5MB" help:"Lower the frame rate, and then the size, until the file fits."`

	Tick *world.Tick `group:"PNG" placeholder:"T" help:"The tick to draw. Without it: that of the first finding, or else the last of the most crowded."`
	Step *int        `group:"PNG" placeholder:"N" help:"How many of the tick's worker steps to show as taken; 0 is the tick whole. Without it: up to the one that caused a finding."`
}

func (c *renderCommand) Run(flags *Flags) error {
	write, known := map[string]func(*document.Document, render.Shot) error{".png": c.still, ".gif": c.film}[strings.ToLower(filepath.Ext(c.Output))]
	if !known {
		return fmt.Errorf("-o %s: end the name in .gif or .png", c.Output)
	}
	shot, err := c.shot(flags)
	if err != nil {
		return err
	}
	doc, err := flags.open(c.File)
	if err != nil {
		return err
	}
	return write(doc, shot)
}

func (c *renderCommand) shot(flags *Flags) (render.Shot, error) {
	shot := render.Shot{Size: image.Point(c.Size), Tick: c.Tick, Step: c.Step, Client: c.Client, Solve: c.Solver, Observer: c.Observer, Subject: c.Subject}
	var errLayers, errPanels error
	if c.Layers != nil {
		shot.Layers = &render.Layers{}
		known := map[string]*bool{}
		for l := range shot.Layers {
			known[render.Layer(l).Key()] = &shot.Layers[l]
		}
		errLayers = switchOn("--layers", c.Layers, known)
	}
	if c.Panels != nil {
		p := &render.Panels{Compact: !c.Client}
		shot.Panels, errPanels = p, switchOn("--panels", c.Panels, map[string]*bool{"legend": &p.Legend, "timeline": &p.Timeline, "inside": &p.Inside, "inspector": &p.Inspector})
	}
	if err := cmp.Or(errLayers, errPanels); err != nil || c.Compare == nil {
		return shot, err
	}
	if len(c.Compare) != 2 {
		return shot, errors.New("--compare: expected two strategies, such as naive,a2")
	}
	rival, err := settings.Default().With(
		settings.Assign("--compare", settings.Strategy, c.Compare[0]), settings.Assign("--compare", settings.Strategy, c.Compare[1]))
	flags.Strategy, shot.Rival = &c.Compare[0], &rival.Engine.Ranges.Strategy
	return shot, err
}

func switchOn(flag string, names []string, known map[string]*bool) error {
	for _, name := range names {
		if on, ok := known[strings.TrimSpace(name)]; ok {
			*on = true
		} else if name != "none" {
			return fmt.Errorf("%s: expected none, or some of %s; found %q", flag, strings.Join(slices.Sorted(maps.Keys(known)), ", "), name)
		}
	}
	return nil
}

func (c *renderCommand) still(doc *document.Document, shot render.Shot) error {
	if c.From != nil || c.To != nil || c.FPS != 0 {
		return errors.New("--from, --to and --fps are for a GIF; a PNG takes --tick")
	}
	list, err := render.Still(doc, shot, unstoppable(newProgress()))
	if err != nil {
		return err
	}
	err = writeWhole(c.Output, func(w io.Writer) error { return png.Encode(c.MaxSize.cap(w), raster.Paint(list)) })
	if errors.Is(err, errTooLarge) {
		return errors.New("--max-size: the picture is larger; pass a smaller --size")
	}
	return err
}

func (*renderCommand) Help() string {
	return examples("aoiviz render ghost-enter --compare naive,a2 -o ghost.gif", "aoiviz render door --tick 30 --subject giant -o door.png")
}
