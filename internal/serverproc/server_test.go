package serverproc_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/history"
	"aoiviz/internal/serverproc"
	"aoiviz/replays"
)

// TestMain lets the test binary be the server program, when its first argument is "serve".
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "serve" {
		serve(os.Args[2])
		return
	}
	os.Exit(m.Run())
}

// serve tells the hero when the wolf is within 50 m of the origin. On tick 2, it misbehaves as the mode says.
func serve(mode string) {
	switch mode {
	case "sleep":
		time.Sleep(time.Minute)
		return
	case "aoiviz":
		actAsAoiviz()
	}
	fmt.Fprintln(os.Stderr, "started")
	near, entered := false, false
	for rows := bufio.NewScanner(os.Stdin); rows.Scan(); {
		var row struct {
			Tick      int
			Event, ID string
			X         float64
		}
		if err := json.Unmarshal(rows.Bytes(), &row); err != nil {
			panic(err)
		}
		if row.ID == "wolf" && row.Event == "" {
			near = math.Abs(row.X) <= 50
		}
		if row.Event != "end" {
			continue
		}
		fmt.Fprintln(os.Stderr, "tick", row.Tick)
		if row.Tick == 2 {
			misbehave(mode)
		}
		switch {
		case mode == "sets":
			fmt.Printf(`{"observer":"hero","sees":[%s]}`+"\r\n\n", map[bool]string{true: `"wolf"`}[near])
		case near != entered:
			fmt.Printf(`{"event":%q,"observer":"hero","subject":"wolf"}`+"\n", map[bool]string{true: "enter", false: "leave"}[near])
		}
		entered = near
		fmt.Println(`{"event":"end"}`)
	}
	fmt.Fprintln(os.Stderr, "input closed")
}

func misbehave(mode string) {
	switch mode {
	case "exit":
		os.Exit(3)
	case "hang":
		time.Sleep(time.Minute)
	case "junk":
		fmt.Println("listening")
	case "half":
		fmt.Println(`{"event":"enter","observer":"hero"}`)
	case "flood", "long":
		text := map[string]string{"flood": `{"event":"enter","observer":"a","subject":"b"}` + "\n", "long": "x"}[mode]
		for block := strings.Repeat(text, 1<<16); ; {
			fmt.Print(block)
		}
	case "child":
		child := exec.CommandContext(context.Background(), os.Args[0], "serve", "sleep")
		if err := child.Start(); err != nil {
			panic(err)
		}
		fmt.Fprintln(os.Stderr, "pids", os.Getpid(), child.Process.Pid)
	}
}

// actAsAoiviz runs a server that has a child, and then waits to be killed.
func actAsAoiviz() {
	doc, err := replays.Options{}.Open(context.Background(), "hysteresis")
	if err != nil {
		panic(err)
	}
	command := serverproc.Command{Args: []string{os.Args[0], "serve", "child"}, Timeout: time.Minute, Stderr: os.Stdout}
	served, _ := serverproc.New(context.Background(), command).Attach(doc).Served()
	served.Events(2)
	time.Sleep(time.Minute)
}

const scene = `version: 1
ticks: 6
entities:
  - {id: hero, player: true}
  - {id: wolf, at: [40, 0]}
script:
  - {tick: 3, entity: wolf, place: [70, 0]}
`

type fixture struct {
	doc    *document.Document
	served document.Served
	server *serverproc.Server
	stderr bytes.Buffer // read it only after Close
}

func attach(t *testing.T, mode string, timeout time.Duration) *fixture {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scene.yaml")
	if err := os.WriteFile(path, []byte(scene), 0o600); err != nil {
		t.Fatal(err)
	}
	doc, err := replays.Options{}.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{}
	f.server = serverproc.New(t.Context(), serverproc.Command{Args: []string{os.Args[0], "serve", mode}, Timeout: timeout, Stderr: &f.stderr})
	t.Cleanup(func() { f.server.Close(0) })
	f.doc = f.server.Attach(doc)
	f.served, _ = f.doc.Served()
	return f
}

// wantTranscript closes the server, and compares the ticks that each of its processes was sent.
func (f *fixture) wantTranscript(t *testing.T, want string) {
	t.Helper()
	f.server.Close(time.Minute)
	if got := strings.Join(strings.Fields(strings.ReplaceAll(f.stderr.String(), "tick", "")), " "); got != want {
		t.Errorf("the program saw %q, want %q", got, want)
	}
}

func describe(doc *document.Document, steps int) string {
	log, _ := doc.EventLog()
	var words []string
	for step := range steps {
		for _, e := range log.Events(step) {
			words = append(words, fmt.Sprintf("%d:%s %s", step, [...]string{"leave", "enter", "spawn", "despawn"}[e.Kind], e.Subject))
		}
	}
	return strings.Join(words, ", ")
}

const spawns = "0:spawn hero, 0:spawn wolf, "

func wantEvents(t *testing.T, doc *document.Document, steps int, want string) {
	t.Helper()
	if got := describe(doc, steps); got != spawns+want {
		t.Errorf("the events are %q, want %q", got, spawns+want)
	}
}

func TestAnswersBecomeEventsAndAreAskedForOnce(t *testing.T) {
	for _, mode := range []string{"correct", "sets"} {
		f := attach(t, mode, time.Minute)
		wantEvents(t, f.doc, 6, "0:enter wolf, 3:leave wolf")
		wantEvents(t, f.doc, 6, "0:enter wolf, 3:leave wolf")
		f.wantTranscript(t, "started 0 1 2 3 4 5 input closed")
	}
}

func TestAFailureGivesTheTickAndStandardError(t *testing.T) {
	for _, c := range []struct {
		mode  string
		kind  serverproc.FailureKind
		cause string
	}{
		{"exit", serverproc.Crash, "exit status 3"},
		{"junk", serverproc.BadRow, `"listening" on line 4`},
		{"half", serverproc.BadRow, `needs an "observer" and a "subject"`},
		{"flood", serverproc.Flood, "no end row"},
		{"long", serverproc.Flood, "no line break"},
	} {
		f := attach(t, c.mode, time.Minute)
		failure, ok := errors.AsType[*serverproc.Failure](f.served.Answer(4))
		if !ok || failure.Kind != c.kind || failure.Tick != 2 || !strings.Contains(failure.Cause, c.cause) ||
			!slices.Equal(failure.Stderr, []string{"started", "tick 0", "tick 1", "tick 2"}) {
			t.Errorf("%s: got %v", c.mode, failure)
		}
		if !errors.Is(f.doc.Err(), failure) || f.served.Answer(1) != nil {
			t.Errorf("%s: Err is %v, and the answer to tick 1 is %v", c.mode, f.doc.Err(), f.served.Answer(1))
		}
	}
}

func TestAProgramThatNeverAnswersTimesOut(t *testing.T) {
	f := attach(t, "sleep", 20*time.Millisecond)
	if failure, ok := errors.AsType[*serverproc.Failure](f.served.Answer(0)); !ok || failure.Kind != serverproc.Hang {
		t.Errorf("got %v", failure)
	}
}

func TestCloseEndsAnExchange(t *testing.T) {
	f := attach(t, "hang", time.Hour)
	f.served.Events(1)
	done := make(chan error)
	go func() { done <- f.served.Answer(2) }()
	f.server.Close(0)
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSplitExpandsNothing(t *testing.T) {
	words, err := serverproc.Split(`./aoi "two words" $HOME ; *`)
	if want := []string{"./aoi", "two words", "$HOME", ";", "*"}; err != nil || !slices.Equal(words, want) {
		t.Errorf("got %q, %v", words, err)
	}
	if _, err := serverproc.Split(""); err == nil {
		t.Error("an empty command was accepted")
	}
}

func reported(h *history.History, step int) (n int) {
	for _, f := range h.Seek(step).Frame().Oracle.Open {
		if f.Layer == world.LayerReported {
			n++
		}
	}
	return n
}

func drag(t *testing.T, h *history.History, step int, metres int32) {
	t.Helper()
	h.Edit(step, engine.Place("wolf", geom.Point{X: metres * 100}))
	if n := reported(h, step); n > 0 {
		t.Errorf("%d findings after a drag to %d m on step %d", n, metres, step)
	}
}

func TestADragOnTheLatestTickCostsOneExchange(t *testing.T) {
	f := attach(t, "correct", time.Minute)
	h := history.New(f.doc, f.doc.Settings.Engine, history.DefaultBudget)
	h.Seek(1)
	drag(t, h, 1, 90)
	wantEvents(t, h.Document(), 2, "0:enter wolf, 1:leave wolf")
	h.Edit(1, engine.Place("wolf", geom.Point{X: 8000})) // replaced before it is run
	drag(t, h, 1, 30)
	wantEvents(t, h.Document(), 2, "0:enter wolf")
	drag(t, h, 2, 90)
	h.Seek(0)
	wantEvents(t, h.Document(), 3, "0:enter wolf, 2:leave wolf")
	f.wantTranscript(t, "started 0 1 1 1 2 input closed")
}

func TestAnEditOfThePastAndARestartReplay(t *testing.T) {
	f := attach(t, "correct", time.Minute)
	h := history.New(f.doc, f.doc.Settings.Engine, history.DefaultBudget)
	h.Seek(3)
	drag(t, h, 1, 90)
	h.RestartServer()
	h.Seek(2)
	wantEvents(t, h.Copy().Document(), 3, "0:enter wolf, 1:leave wolf")
	f.wantTranscript(t, "started 0 1 2 3 started 0 1 started 0 1 2 input closed")
}

func TestARevisedScenarioKeepsItsServer(t *testing.T) {
	f := attach(t, "correct", time.Minute)
	h := history.New(f.doc, f.doc.Settings.Engine, history.DefaultBudget)
	h.Seek(5)
	text, _ := f.doc.Editable()
	revised, err := text.Revise(strings.Replace(scene, "tick: 3", "tick: 4", 1), f.doc.Settings)
	if err != nil {
		t.Fatal(err)
	}
	h.Revise(revised)
	if _, editable := revised.Editable(); !editable || revised.IsTextLog() || reported(h, 4) > 0 {
		t.Errorf("editable: %v, text log: %v, findings: %d", editable, revised.IsTextLog(), reported(h, 4))
	}
	wantEvents(t, h.Document(), 5, "0:enter wolf, 4:leave wolf")
}

func TestTheSilenceOfAFailedProgramIsNotJudged(t *testing.T) {
	f := attach(t, "exit", time.Minute)
	h := history.New(f.doc, f.doc.Settings.Engine, history.DefaultBudget)
	if n := reported(h, 5); n > 0 || f.doc.Err() == nil {
		t.Errorf("%d findings, and Err is %v", n, f.doc.Err())
	}
}
