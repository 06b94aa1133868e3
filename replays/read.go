package replays

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"aoiviz/internal/document"
	"aoiviz/internal/memlimit"
	"aoiviz/internal/settings"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog"
	"aoiviz/replays/internal/recording"
	"aoiviz/replays/internal/scenario"
)

func (o *loader) readScenario(text *textio.Text) error {
	o.origin.path, o.origin.encoding, o.origin.needsBOM = o.path, text.Encoding, cmp.Or(o.Encoding, textio.UTF8Encoding) != textio.UTF8Encoding
	return readScenario(o.doc, &o.origin, text, func(own []settings.Assignment) (settings.Settings, error) {
		s, err := o.resolve(slices.Concat(own, o.Overrides))
		o.origin.inputs = slices.DeleteFunc(slices.Clone(o.doc.Inputs), func(input string) bool { return input == o.path })
		return s, err
	})
}

// readScenario fills in d. The origin is passed by pointer because resolve may change it.
func readScenario(d *document.Document, from *origin, text io.Reader, resolve scenario.Resolve) error {
	var source bytes.Buffer
	s, err := scenario.Parse(d.Name, io.TeeReader(text, &source), resolve)
	if err != nil {
		return err
	}
	setScenario(d, from, s, source.Bytes())
	return nil
}

func setScenario(d *document.Document, from *origin, s *scenario.Scenario, source []byte) {
	editable := &editableScenario{Scenario: s, origin: *from, name: d.Name}
	if editable.text, _ = textio.UTF8(source); !utf8.Valid(source) {
		editable.encoding, editable.guessed = textio.Windows1252, true
		d.Notes = append(d.Notes, textio.EncodingWarnings(d.Name, source)...)
	}
	d.Settings, d.Cues, d.Map = s.Settings, s.Cues, loadMap(d, s.Map)
	editable.mapImage, d.Tiles = d.Map, from.tiles
	if d.Inputs = editable.otherInputs(); from.path != "" {
		d.Inputs = append(d.Inputs, from.path)
	}
	d.Source, d.About, d.Expectations, d.InitialBounds = editable, s.About, s.Expectations, s.Bounds
	d.OpensAtFinding = s.OpensAtFinding
	if s.Title != "" {
		d.Title = s.Title
	}
	if i := slices.IndexFunc(s.Expectations, func(x document.Expectation) bool { return int(x.Tick) >= d.Steps() }); i >= 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("%s:%d: skipped %s past the last tick, which is %d",
			d.Name, s.Expectations[i].Line, textfmt.Count(len(s.Expectations)-i, "expectation"), d.Steps()-1))
	}
	if i := slices.IndexFunc(s.Expectations, func(x document.Expectation) bool { return int(x.Tick) < d.Steps() && int(x.Until) >= d.Steps() }); i >= 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("%s:%d: the expectation lasts until tick %d, but is checked only up to the last tick, which is %d",
			d.Name, s.Expectations[i].Line, s.Expectations[i].Until, d.Steps()-1))
	}
	d.Notes = append(d.Notes, s.Warnings...)
	if !s.HasPlayer {
		d.Notes = append(d.Notes, d.Name+": there are no players, so nothing is observed; set player: true on an entity, or players: 0.5 on a crowd")
	}
}

func setLogSource(d *document.Document, log *poslog.Log) {
	summary := log.Summary()
	d.Source, d.InitialBounds, d.Clock, d.Notes = log, summary.Bounds, summary.Clock, slices.Concat(summary.Notes, d.Notes)
}

func (o *loader) resolveLogSettings() (err error) {
	s := &o.doc.Settings
	*s, err = o.resolve(o.Overrides)
	s.Engine.Collide, s.Engine.NoCarry = false, true // the positions of a log are already final
	return err
}

func (o *loader) readLog(text *textio.Text) error {
	if !o.stream {
		return o.readLogFile(poslog.File{Name: o.doc.Name, Text: text, Path: o.path})
	}
	if err := o.resolveLogSettings(); err != nil {
		return err
	}
	s, err := poslog.NewStream(poslog.File{Name: o.doc.Name, Text: text, Rotations: o.rotations}, o.doc.Settings)
	if err != nil {
		return err
	}
	return o.runStream(s)
}

func (o *loader) readParquet(file *io.SectionReader) error {
	return o.readLogFile(poslog.File{Name: o.doc.Name, Parquet: file})
}

func (o *loader) readLogFile(f poslog.File) error {
	if err := o.resolveLogSettings(); err != nil {
		return err
	}
	log, err := poslog.Read(f, o.doc.Settings, o.logHooks())
	if err == nil {
		setLogSource(o.doc, log)
	}
	return err
}

func (o *loader) logHooks() poslog.Hooks {
	hooks := poslog.Hooks{MaxRows: o.MaxRows, OnProgress: func(fraction float64) error {
		return o.reportProgress(parseFraction + (1-parseFraction)*fraction)
	}}
	if o.OnPartial != nil {
		hooks.OnPartial = func(log *poslog.Log) {
			partial := *o.doc
			setLogSource(&partial, log)
			partial.Partial = true
			o.OnPartial(&partial)
		}
	}
	return hooks
}

// runStream returns at the end of the stream. With Options.Live, it returns at the first
// tick instead, and a goroutine reads the rest and then runs the cleanups.
func (o *loader) runStream(s *poslog.Stream) (err error) {
	started, ended, cleanups := make(chan struct{}), make(chan error, 1), o.cleanups
	if s.Restarts, o.cleanups = o.restarts, nil; o.Live {
		s.Started = func() { close(started) }
	}
	go func() {
		defer cleanups.run()
		ended <- s.Run()
	}()
	select {
	case <-started:
	case err = <-ended:
	}
	if err == nil {
		setLogSource(o.doc, s.Log)
	}
	return err
}

func (o *loader) readRecording(file *io.SectionReader) error {
	d := o.doc
	r, err := recording.Open(d.Name, file)
	if err != nil {
		return err
	}
	r.Settings.Engine.MemoryBytes = memlimit.Room()
	if d.Settings, err = r.Settings.With(o.Overrides...); err != nil {
		return err
	}
	d.Settings.Engine.Collide, d.Settings.Engine.NoCarry = false, true
	d.Source, d.Title, d.About, d.InitialBounds = r.Source(), cmp.Or(r.Title, d.Title), r.About, r.InitialBounds
	d.Expectations, d.Cues, d.Map = r.Expectations, r.Cues, embeddedMap(d.Name, r.Map)
	d.Tiles, d.Clock = embeddedTiles(d.Name, r.Tiles), r.Clock
	if r.Warning != "" {
		d.Notes = append(d.Notes, r.Warning)
	}
	return nil
}
