package replays

import (
	"cmp"
	"context"
	"io"

	"aoiviz/engine/oracle"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/replays/internal/recording"
)

// Record writes the steps from first to last, including edits, as a recording. If progress
// returns an error, Record ends the recording as a valid file and returns that error.
//
// If out has a method Checkpoint() error, Record calls it whenever the bytes so far can be opened.
// A map that cannot be read is left out.
func Record(h *history.History, out io.Writer, first, last int, progress func(done, total int) error) error {
	return record(h, out, first, last, nil, progress)
}

// RecordAll is Record for the whole run, and follows a live log until the log ends. If ctx
// ends first, RecordAll ends the recording as a valid file and returns ctx's error.
func RecordAll(ctx context.Context, h *history.History, out io.Writer, progress func(done, total int)) error {
	await := func(step int) bool { return h.Document().Await(ctx, step) }
	err := record(h, out, 0, untilEnd, await, func(done, _ int) error {
		progress(done, h.Steps())
		return ctx.Err()
	})
	return cmp.Or(err, ctx.Err())
}

// untilEnd stands for the last step of a run whose length is not known yet.
const untilEnd = -1

func record(h *history.History, out io.Writer, first, last int, await func(step int) bool, progress func(done, total int) error) error {
	d := h.Document()
	source, _ := d.Recorded()
	log, _ := d.EventLog()
	slice := first > 0 || h.Recorded() && source.IsSlice()
	w := recording.NewWriter(out, recordingHead(h, first, last, slice), log)
	var (
		drained []oracle.Finding
		stopped error
		latest  history.Tick
	)
	if first == 0 && h.Recorded() && slice {
		w.StartFromSlice(source)
	}
	for t := range h.Play(history.PlayOptions{Audit: true, Steps: last + 1, Await: await}) {
		if t.Step < first {
			w.Skip(t.View, t.Step, t.Step == first-1)
		} else if err := w.Add(t.View, t.Step, t.Commands); err != nil {
			return err
		}
		latest = t
		if stopped = progress(t.Step+1, last+1); stopped != nil || t.Step == last {
			break
		}
	}
	if latest.View != nil && (latest.Step == last || last == untilEnd && stopped == nil && d.Err() == nil) {
		drained = latest.Finish()
	}
	if err := w.Close(drained); err != nil {
		return err
	}
	return stopped
}

func recordingHead(h *history.History, first, last int, slice bool) recording.Head {
	d := h.Document()
	head := recording.Head{
		Title: d.Title, About: d.About, InitialBounds: d.InitialBounds, Slice: slice, Tiles: recording.NewTiles(d.Tiles),
		Settings: settings.Settings{Engine: h.Config(), Log: h.LogSettings()},
		Clock:    d.Clock,
		Cues:     d.Cues, // a cue before a slice still sets the slice's caption and camera
	}
	if last == untilEnd {
		last = d.Steps() - 1
	}
	head.Expectations = d.ExpectedBetween(d.Tick(first), d.Tick(last))
	if d.Map != nil {
		if file, err := d.Map.File(); err == nil {
			head.Map = &recording.Map{At: d.Map.At, WidthCm: d.Map.WidthCm, File: file}
		}
	}
	return head
}
