package replays_test

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/report"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

// With a lag of 1, the first two of fourTicks are closed, and the others wait for late
// rows.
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
	doc := replaytest.MustRead(t, file.String())
	if replaytest.WantPositions(t, doc, "1: a@1,0 | 2: a@2,0 | 3: a@3,0"); !errors.Is(err, context.Canceled) || len(doc.Notes) > 0 {
		t.Error(err, doc.Notes)
	}
}

// followedLog is a log file that a test writes while a Document follows it.
type followedLog struct {
	*testing.T
	name string
	doc  *document.Document
}

func follow(t *testing.T, start string) *followedLog {
	s := &followedLog{T: t, name: filepath.Join(t.TempDir(), "live.csv")}
	s.write(os.O_CREATE, start)
	var err error
	options := replays.Options{Live: true, Follow: true, Overrides: []settings.Assignment{settings.Assign("test", settings.LogLag, "1")}}
	if s.doc, err = options.Open(t.Context(), s.name); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *followedLog) write(flag int, text string) {
	file, err := os.OpenFile(s.name, os.O_WRONLY|flag, 0o666)
	if err == nil {
		_, err = file.WriteString(strings.ReplaceAll(text, " ", "\n"))
	}
	if err != nil || file.Close() != nil {
		s.Fatal(err)
	}
}

func (s *followedLog) await(steps int, want string) {
	s.Helper()
	for deadline := time.Now().Add(20 * time.Second); s.doc.Steps() < steps && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	replaytest.WantPositions(s.T, s.doc, want)
}

func TestFollowingAFileThatGrowsRotatesAndIsTruncated(t *testing.T) {
	const head = "tick,id,x,y "
	s := follow(t, head+"1,a,1,0 2,a,2,0 3,a,3,0 4,a,4")
	want := "1: a@1,0"
	s.await(1, want)

	// The rest of a half-written line, a row one tick late, and one too late.
	s.write(os.O_APPEND, "4,0 3,b,7,0 1,b,9,9 5,a,5,0 6,a,6,0 7,a,7")
	want += " | 2: a@2,0 | 3: a@3,0 b@7,0 | 4: a@44,0 b@7,0"
	s.await(4, want)

	if err := os.Rename(s.name, s.name+".1"); err != nil {
		t.Fatal(err)
	}
	s.write(os.O_CREATE, head+"8,a,8,0 ")
	want += " | 5: a@5,0 b@7,0"
	s.await(5, want)

	s.write(os.O_TRUNC, head+"0,a,0.5,0 1,a,1.5,0 2,a,2.5,0 ")
	s.await(9, want+" | 6: a@6,0 b@7,0 | 8: a@8,0 b@7,0 | 9: | 10: a'@0.5,0")
}
