package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
	"aoiviz/render"
)

type renderCommand struct {
	fileArgument
	Output   string      `short:"o" required:"" placeholder:"OUT.gif" help:"The file to write: a GIF, an offline page (OUT.html), or one tick (OUT.png or OUT.svg)."`
	Size     pictureSize `default:"960x540" placeholder:"WxH" help:"The size in pixels (960x540)."`
	Compare  []string    `placeholder:"A,B" help:"Two strategies to show side by side."`
	Observer string      `placeholder:"ID" help:"The player whose rings and links are drawn."`
	Subject  string      `placeholder:"ID" help:"The entity whose pair with the observer is explained."`
	Client   bool        `help:"Draw what the observer's client believes, on top of the true state."`
	Solver   bool        `help:"Follow the subject, or else the observer, through the solver's jobs."`
	Simulate bool        `help:"For a log with events, draw aoiviz's own run of the moves, and not what the server did."`
	Layers   []string    `placeholder:"L" help:"The layers to draw, or none: ${layers}."`
	Panels   []string    `placeholder:"P" help:"The panels to draw, or none: legend, timeline, inside, inspector."`

	rangeFlags `group:"GIF and HTML"`
	FPS        float64  `group:"GIF" name:"fps" placeholder:"N" help:"The highest frame rate. The default is one frame for each tick, up to 50 a second."`
	MaxSize    byteSize `group:"GIF" placeholder:"5MB" help:"Lower the frame rate, and then the size, until the file fits."`

	Tick tickOrTime `group:"PNG and SVG" placeholder:"T" help:"The tick or time to draw. The default is the tick of the first finding, or else the last tick that has the most entities."`
	Step *int       `group:"PNG and SVG" placeholder:"N" help:"How many of the tick's worker steps to show as taken; 0 shows the whole tick. The default stops at the step that caused a finding."`
}

func (c *renderCommand) Run(flags *Flags) error {
	write, known := map[string]func(*document.Document, render.ExportOptions) error{
		".gif": c.writeGIF, ".html": c.writePage, ".htm": c.writePage, ".png": c.writeTick(render.WritePNG), ".svg": c.writeTick(render.WriteSVG),
	}[strings.ToLower(filepath.Ext(c.Output))]
	if !known {
		return fmt.Errorf("-o %s: end the name in .gif or .png, or in .html or .svg", c.Output)
	}
	opts, err := c.exportOptions(flags)
	if err != nil {
		return err
	}
	doc, err := flags.open(c.File, c.More...)
	if err != nil {
		return err
	}
	if opts.Tick, err = c.Tick.resolve("--tick", doc); err != nil {
		return err
	}
	if doc.HasServerEvents() && !opts.NeedsSimulation() {
		if doc, err = withFittingRule(doc); err != nil {
			return err
		}
	}
	return write(doc, opts)
}

// withFittingRule returns a log under the rule that its events follow, if the user has given
// no rule and the default rule is wrong.
func withFittingRule(doc *document.Document) (*document.Document, error) {
	if auditrun.HasRule(doc.Settings) {
		return doc, nil
	}
	result, err := auditrun.Options{Progress: newProgress()}.RunOrLearn(context.Background(), doc)
	if err != nil {
		return nil, err
	}
	if result.Learned != nil {
		warn("no rule was given, so the picture shows the rule that the log follows: " + result.Learned.Summary)
	}
	return result.Document(), nil
}

func (c *renderCommand) exportOptions(flags *Flags) (render.ExportOptions, error) {
	opts := render.ExportOptions{Size: image.Point(c.Size), WorkerStep: c.Step, Observer: c.Observer, Subject: c.Subject, Warn: warn}
	setsStrategy := func(item string) bool { return strings.HasPrefix(strings.TrimSpace(item), string(settings.Strategy)) }
	opts.Simulate = c.Simulate || flags.Strategy != nil || slices.ContainsFunc(flags.Set, setsStrategy)
	switch {
	case c.Solver:
		opts.Mode = view.ModeSolver
	case c.Client:
		opts.Mode = view.ModeClient
	}
	var errLayers, errPanels error
	if c.Layers != nil {
		opts.Layers = &view.Layers{}
		keys := view.LayerKeys()
		var chosen []string
		chosen, errLayers = parseNames("--layers", c.Layers, keys)
		for l, key := range keys {
			opts.Layers[l] = slices.Contains(chosen, key)
		}
	}
	if c.Panels != nil {
		var chosen []string
		chosen, errPanels = parseNames("--panels", c.Panels, append(render.PanelNames(), "legend"))
		opts.Panels = &render.Panels{Right: true, Bottom: true, Only: chosen, Legend: slices.Contains(chosen, "legend"), Compact: !c.Client}
	}
	if err := cmp.Or(errLayers, errPanels); err != nil || c.Compare == nil {
		return opts, err
	}
	if len(c.Compare) != 2 {
		return opts, errors.New("--compare: expected two strategies, such as naive,a2")
	}
	second, err := settings.Default().With(
		settings.Assign("--compare", settings.Strategy, c.Compare[0]), settings.Assign("--compare", settings.Strategy, c.Compare[1]))
	flags.Strategy, opts.Comparison = &c.Compare[0], &second.Engine.Ranges.Strategy
	return opts, err
}

// parseNames checks a flag's list of names. The result is empty, but not nil, for "none".
func parseNames(flag string, names, known []string) ([]string, error) {
	chosen := []string{}
	for _, name := range names {
		if trimmed := strings.TrimSpace(name); slices.Contains(known, trimmed) {
			chosen = append(chosen, trimmed)
		} else if name != "none" {
			return nil, fmt.Errorf("%s: expected none, or some of %s; found %q", flag, strings.Join(slices.Sorted(slices.Values(known)), ", "), name)
		}
	}
	return chosen, nil
}

// writeTick returns a function that writes one tick with a painter.
func (c *renderCommand) writeTick(paint func(io.Writer, *display.List) error) func(*document.Document, render.ExportOptions) error {
	return func(doc *document.Document, opts render.ExportOptions) error {
		if c.isSet() || c.FPS != 0 {
			return errors.New("--from, --to and --fps are for a GIF; a PNG or an SVG takes --tick")
		}
		list, err := render.DrawTick(doc, opts, unstoppable(newProgress()))
		if err != nil {
			return err
		}
		err = writeWhole(c.Output, func(w io.Writer) error { return paint(render.LimitWriter(w, int64(c.MaxSize)), list) })
		if errors.Is(err, render.ErrTooLarge) {
			return errors.New("--max-size: the picture is larger than this limit; pass a smaller --size")
		}
		return err
	}
}

func (c *renderCommand) writePage(doc *document.Document, opts render.ExportOptions) error {
	first, last, err := c.steps(doc)
	switch {
	case err != nil:
		return err
	case c.Step != nil:
		return errors.New("--step is for a PNG or an SVG; in a page, a script step with view: inside plays a tick's worker steps")
	case c.FPS != 0:
		return errors.New("--fps is for a GIF; a page has every tick, and its reader chooses the speed")
	}
	err = writeWhole(c.Output, func(w io.Writer) error {
		// The history is played forward, so it needs no keyframes.
		return render.WritePage(render.LimitWriter(w, int64(c.MaxSize)), history.New(doc, doc.Settings.Engine, 0), opts, first, last, unstoppable(newProgress()))
	})
	if errors.Is(err, render.ErrTooLarge) {
		return errors.New("--max-size: the page is larger than this limit; export fewer ticks with --from and --to")
	}
	return err
}

func (*renderCommand) Help() string {
	return examples("aoiviz render ghost-enter --compare naive,a2 -o ghost.gif", "aoiviz render door --tick 30 --subject giant -o door.png", "aoiviz render door -o door.html")
}
