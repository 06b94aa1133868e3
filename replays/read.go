package replays

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"

	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog"
	"aoiviz/replays/internal/recording"
	"aoiviz/replays/internal/scenario"
)

// readScenario fills in d. It reads from only after it has called resolve, which may set the level's path there.
func readScenario(d *document.Document, from *origin, text io.Reader, resolve scenario.Resolve) error {
	var source bytes.Buffer
	s, err := scenario.Parse(d.Name, io.TeeReader(text, &source), resolve)
	if err != nil {
		return err
	}
	editable := &editableScenario{Scenario: s, origin: *from, name: d.Name}
	editable.text, _ = textio.UTF8(source.Bytes())
	d.Settings, d.Cues, d.Map = s.Settings, s.Cues, loadMap(d, s.Map)
	editable.backdrop = d.Map
	d.Source, d.About, d.Expectations, d.InitialBounds = editable, s.About, s.Expectations, s.Bounds
	d.OpensAtFinding = s.OpensAtFinding
	if s.Title != "" {
		d.Title = s.Title
	}
	if i := slices.IndexFunc(s.Expectations, func(x document.Expectation) bool { return int(x.Tick) >= d.Steps() }); i >= 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("%s:%d: skipped %s past the last tick, which is %d",
			d.Name, s.Expectations[i].Line, textfmt.Count(len(s.Expectations)-i, "expectation"), d.Steps()-1))
	}
	if !s.HasPlayer {
		d.Notes = append(d.Notes, d.Name+": nobody observes; give an entity player: true, or a crowd players: 0.5")
	}
	return nil
}

func takeLog(d *document.Document, log *poslog.Log) {
	about := log.Summary()
	d.Source, d.InitialBounds, d.Notes = log, about.Bounds, slices.Concat(about.Notes, d.Notes)
}

func (o *loader) readLog(text *textio.Text) (err error) {
	d := o.doc
	if d.Settings, err = o.resolve(o.Overrides); err != nil {
		return err
	}
	d.Settings.Engine.Collide = false // the server has solved these positions already
	if o.stream {
		return o.readStream(text)
	}

	hooks := poslog.Hooks{Sorted: func(share float64) error { return o.report(readingShare + (1-readingShare)*share) }}
	if o.OnPartial != nil {
		hooks.Glimpse = func(log *poslog.Log) {
			start := *d
			takeLog(&start, log)
			start.Partial = true
			o.OnPartial(&start)
		}
	}
	log, err := poslog.Read(d.Name, text, d.Settings, hooks)
	if err == nil {
		takeLog(d, log)
	}
	return err
}

// readStream returns at the end of the stream or, if it is live, at its first tick.
func (o *loader) readStream(text *textio.Text) error {
	s, err := poslog.NewStream(o.doc.Name, text, o.doc.Settings)
	if err != nil {
		return err
	}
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
		takeLog(o.doc, s.Log)
	}
	return err
}

func (o *loader) readRecording(file *io.SectionReader) error {
	d := o.doc
	r, err := recording.Open(d.Name, file)
	if err != nil {
		return err
	}
	if d.Settings, err = r.Settings.With(o.Overrides...); err != nil {
		return err
	}
	d.Settings.Engine.Collide = false
	d.Source, d.Title, d.About, d.InitialBounds = r, cmp.Or(r.Title, d.Title), r.About, r.Action
	if r.Warning != "" {
		d.Notes = append(d.Notes, r.Warning)
	}
	return nil
}
