package replays_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// server is a log file that is being written, and followed.
type server struct {
	*testing.T
	name string
	doc  *document.Document
}

func follow(t *testing.T, start string) *server {
	s := &server{T: t, name: filepath.Join(t.TempDir(), "live.csv")}
	s.write(os.O_CREATE, start)
	var err error
	options := replays.Options{Live: true, Follow: true, Overrides: []settings.Assignment{settings.Assign("test", settings.LogLag, "1")}}
	if s.doc, err = options.Open(t.Context(), s.name); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *server) write(flag int, text string) {
	file, err := os.OpenFile(s.name, os.O_WRONLY|flag, 0o666)
	if err == nil {
		_, err = file.WriteString(strings.ReplaceAll(text, " ", "\n"))
	}
	if err != nil || file.Close() != nil {
		s.Fatal(err)
	}
}

func (s *server) await(steps int, want string) {
	s.Helper()
	for deadline := time.Now().Add(20 * time.Second); s.doc.Steps() < steps && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
	}
	wantStory(s.T, s.doc, want)
}

func TestFollowingAFileThatGrowsRotatesAndIsCut(t *testing.T) {
	const head = "tick,id,x,y "
	s := follow(t, head+"1,a,1,0 2,a,2,0 3,a,3,0 4,a,4")
	story := "1: a@1,0"
	s.await(1, story)

	// The rest of a half-written line, a row one tick late, and one too late.
	s.write(os.O_APPEND, "4,0 3,b,7,0 1,b,9,9 5,a,5,0 6,a,6,0 7,a,7")
	story += " | 2: a@2,0 | 3: a@3,0 b@7,0 | 4: a@44,0 b@7,0"
	s.await(4, story)

	if err := os.Rename(s.name, s.name+".1"); err != nil {
		t.Skip("this system cannot rename an open file")
	}
	s.write(os.O_CREATE, head+"8,a,8,0 ")
	story += " | 5: a@5,0 b@7,0"
	s.await(5, story)

	s.write(os.O_TRUNC, head+"0,a,0.5,0 1,a,1.5,0 2,a,2.5,0 ")
	s.await(9, story+" | 6: a@6,0 b@7,0 | 8: a@8,0 b@7,0 | 9: | 10: a'@0.5,0")
}

func TestAStreamReportsLateRowsAndForgetsTheSilent(t *testing.T) {
	rows := []string{"time,id,x,y", "23:59:59.95,b,1,0"}
	for i := range 150 {
		rows = append(rows, fmt.Sprintf("00:00:%05.2f,a,0,0", float64(i)/20))
	}
	name := filepath.Join(t.TempDir(), "stdin")
	if err := os.WriteFile(name, []byte(strings.Join(append(rows, "00:00:01,c,0,0"), "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	stdin := os.Stdin
	defer func() { os.Stdin = stdin }()
	os.Stdin, _ = os.Open(name)
	doc, err := replays.Open("-")
	if err != nil {
		t.Fatal(err)
	}
	if told := story(doc); !strings.Contains(told, "| 100: b@1,0 a@0,0 | 101: a@0,0 |") || strings.Contains(told, "c@") {
		t.Errorf("story = %s", told)
	}
	if want := "dropped as too late 1 row, on line 153 (tick 21)"; !strings.Contains(doc.Notes[1], want) {
		t.Errorf("notes = %q, want %s", doc.Notes, want)
	}
}

// These are long enough to spill to disk, and to be sorted in several runs.
func TestALongLogReadsAlikeInAnyOrder(t *testing.T) {
	const ticks = 1100
	glimpsed := 0
	options := replays.Options{OnPartial: func(start *document.Document) { glimpsed = start.Steps() }}
	sorted, errSorted := options.Open(t.Context(), writeWalk(t, ticks, false))
	byEntity, err := replays.Open(writeWalk(t, ticks, true))
	if err != nil || errSorted != nil || sorted.Steps() != ticks || byEntity.Steps() != ticks || glimpsed != 200 {
		t.Fatal(err, errSorted, glimpsed)
	}
	for step := 1; step < ticks; step++ {
		if a, b := sorted.Commands(step), byEntity.Commands(step); len(a) != crowd || !slices.Equal(a, b) {
			t.Fatalf("step %d differs", step)
		}
	}
}

func TestAnUnclearLogOffersItsRows(t *testing.T) {
	const text = "f,who,z,east,north\n1,a,9,2,3\n"
	_, err := read(text)
	unclear, ok := errors.AsType[*document.AmbiguousColumnsError](err)
	if !ok || !slices.Equal(unclear.Preview.Rows[0], []string{"1", "a", "9", "2", "3"}) {
		t.Fatal(err)
	}
	picked := document.Preview{Columns: slices.Clone(unclear.Preview.Columns)}
	picked.Columns[0].Role, picked.Columns[2].Role, picked.Columns[3].Role, picked.Columns[4].Role = "tick", "", "x", "y"
	mapping := picked.Mapping(unclear.Preview)
	if wantStory(t, mustRead(t, text, "log.columns="+mapping), "1: a@2,3"); mapping != "tick=f,id=who,x=east,y=north,z=none" {
		t.Errorf("mapping = %s", mapping)
	}
}

func TestEventsDoNotExcusePositionsThatCannotBeRead(t *testing.T) {
	const events = "0,enter,,,,a,b\n"
	for text, want := range map[string]string{
		"tick,event,id,east,north,observer,subject\n0,,a,1,2,,\n" + events: "no x; name the right ones with --columns",
		"tick,event,id,x,y,observer,subject\n0,,a,(1),2,,\n" + events:      `x is "(1)", not a finite number; name the right ones with --columns`,
	} {
		_, err := read(text)
		if _, ok := errors.AsType[*document.AmbiguousColumnsError](err); !ok || !strings.HasPrefix(err.Error(), "file:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		mustRead(t, text, "log.columns=x=none")
	}
	mustRead(t, "tick,event,id,east,north,observer,subject\n0,chat,a,,,,\n0,,,,,,\n"+events)
}

func TestShortNumbersRoundAsLongOnesDo(t *testing.T) {
	for n := range strings.FieldsSeq("0 -0 1. 1.005 -1.005 1.0049 0.995 -0.004 12.3 999999.99999999 007.5") {
		if short, long := story(mustRead(t, "tick,id,x,y\n0,a,"+n+",0")), story(mustRead(t, "tick,id,x,y\n0,a,"+n+"e0,0")); short != long {
			t.Errorf("%s is %s, but %se0 is %s", n, short, n, long)
		}
	}
}
