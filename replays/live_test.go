package replays_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/replays"
)

// The first two of fourTicks are closed, and the others wait for rows that lag.
const fourTicks = "tick,id,x,y 1,a,1,0 2,a,2,0 3,a,3,0 4,a,4,0 "

func TestEventsKeepUpWithALiveLog(t *testing.T) {
	s := follow(t, fourTicks)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	out, in := io.Pipe()
	go func() {
		in.CloseWithError(report.Events(ctx, in, s.doc, []report.Layer{report.Moves}, func(int, int) {}))
	}()
	rows := bufio.NewScanner(out)
	await := func(want string) {
		for !strings.HasPrefix(rows.Text(), want) {
			if !rows.Scan() {
				t.Fatalf("no row starts %s: %v", want, rows.Err())
			}
		}
	}
	await(`{"tick":2,`)
	s.write(os.O_APPEND, "5,a,5,0 ")
	await(`{"tick":3,`)
	if cancel(); rows.Scan() || !errors.Is(rows.Err(), context.Canceled) {
		t.Errorf("after cancelling: %q, %v", rows.Text(), rows.Err())
	}
}

func TestARecordingOfALiveLogIsWholeWhenInterrupted(t *testing.T) {
	s := follow(t, fourTicks)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var file bytes.Buffer
	err := replays.RecordAll(ctx, history.New(s.doc, s.doc.Settings.Engine, 0), &file, func(done, _ int) {
		switch done {
		case 2:
			s.write(os.O_APPEND, "5,a,5,0 ")
		case 3:
			go cancel()
		}
	})
	doc := mustRead(t, file.String())
	if wantStory(t, doc, "1: a@1,0 | 2: a@2,0 | 3: a@3,0"); !errors.Is(err, context.Canceled) || len(doc.Notes) > 0 {
		t.Error(err, doc.Notes)
	}
}
