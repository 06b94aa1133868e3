package poslog_test

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

// folder writes files into a new folder, which becomes the working directory.
func folder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		appendTo(t, name, text)
	}
}

func appendTo(t *testing.T, name, text string) {
	t.Helper()
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err == nil {
		_, err = file.WriteString(text)
	}
	if err != nil || file.Close() != nil {
		t.Fatal(err)
	}
}

func mustOpen(t *testing.T, options replays.Options, name string) *document.Document {
	t.Helper()
	doc, err := options.Open(t.Context(), name)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func parquetOf[T any](t *testing.T, rows ...T) string {
	var file bytes.Buffer
	if err := parquet.Write(&file, rows, parquet.MaxRowsPerRowGroup(3)); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestParquet(t *testing.T) {
	type row struct {
		Time     time.Time `parquet:"time,timestamp(millisecond)"`
		ID       string    `parquet:"id,dict"`
		Position []float32 `parquet:"position,list"`
		Sees     []string  `parquet:"sees,list"`
		Radius   int64     `parquet:"radius,decimal(2:12)"`
		Team     *string   `parquet:"team,optional"`
	}
	start := time.Date(2026, 12, 25, 10, 3, 0, 0, time.UTC)
	later := start.Add(time.Second)
	file := parquetOf(t, row{start, "a", []float32{1.5, -2}, []string{"b"}, 50, nil}, row{start, "b", []float32{1234.25, 4}, nil, 0, nil},
		row{later, "a", []float32{2.5, -2}, nil, 50, nil}, row{later, "b", []float32{1235, 4}, nil, 0, new("red")})
	folder(t, map[string]string{"log": file, "cut": file[:len(file)-9]})
	doc := mustOpen(t, replays.Options{}, "log")
	replaytest.WantPositions(t, doc, replaytest.CleanPositions)
	wantEvents(t, doc, "0: a+b | 20: a-b")
	rows := doc.Source.(document.RawLog).Rows(document.RowQuery{Subject: "b", Last: 1, Limit: 1})
	if len(rows) != 1 || rows[0].Line != 4 || rows[0].Text != "time=2026-12-25T10:03:01Z id=b position=[1235,4] radius=0e-2 team=red" {
		t.Errorf("%+v", rows)
	}
	if _, err := replays.Open("cut"); err == nil || !strings.Contains(err.Error(), "cut: the Parquet file is damaged or incomplete") {
		t.Error(err)
	}
	replaytest.WantError(t, file, "seems to be Parquet, which can be read only from a file")
}

func TestSeveralFilesAreOneLog(t *testing.T) {
	type move struct {
		Tick int32
		ID   string
		X, Y float64
	}
	const positions, pairs = "0: a@1,0 b@2,0 | 20: a@3,0 b@4,0", "0: a+b | 20: a-b a+b"
	for name, files := range map[string]map[string]string{
		"rotated pieces in three forms": {
			"a.parquet":  parquetOf(t, move{0, "a", 1, 0}, move{20, "a", 3, 0}),
			"b.csv":      "frame,entity,x (cm),y (cm)\n20,b,400,0\n0,b,200,0\n",
			"e.log":      "tick=20 event=enter observer=a subject=b\n",
			"e.log.1":    replaytest.Gzip("tick=0 event=enter observer=a subject=b\ntick=20 event=leave observer=a subject=b\n"),
			"empty.log":  "",
			"header.csv": "tick,id,x,y\n",
		},
		"times in three forms, and one file with ticks too": {
			"1.csv":   "tick,time,id,x,y\n7,2026-12-25T10:03:00Z,a,1,0\n8,2026-12-25T10:03:01Z,a,3,0\n",
			"2.jsonl": `{"ts":1798192980000,"id":"b","x":2,"y":0}` + "\n" + `{"ts":1798192981000,"id":"b","x":4,"y":0}`,
			"3.log":   "10:03:00.000 enter observer=a subject=b\n10:03:01.002 enter observer=a subject=b\n",
			"4.csv":   "time,event,observer,subject\n10:03:01.001,leave,a,b\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder(t, files)
			names := slices.Sorted(maps.Keys(files))
			named := mustOpen(t, replays.Options{Merge: names}, names[0])
			appendTo(t, "README", "These are the logs of run 7.\n")
			appendTo(t, "scene.yaml", "aoi: {enter: 3}\n")
			for _, doc := range []*document.Document{named, mustOpen(t, replays.Options{}, ".")} {
				replaytest.WantPositions(t, doc, positions)
				wantEvents(t, doc, pairs)
				for _, name := range names {
					if doc.CheckOutput(name) == nil {
						t.Errorf("%s is not guarded", name)
					}
				}
			}
		})
	}
}

func TestFilesThatCannotBeMerged(t *testing.T) {
	folder(t, map[string]string{
		"ticks": replaytest.CleanLog, "seconds": "time,id,x,y\n1.5,a,0,0\n", "dates": "time,id,x,y\n2026-12-25 10:00:00,a,0,0\n", "scene": "aoi: {enter: 3}\n",
	})
	for names, want := range map[[2]string]string{
		{"ticks", "dates"}:   "ticks:1: this file has ticks but no times",
		{"dates", "seconds"}: "seconds:2: one file has date-times and another has seconds",
		{"ticks", "scene"}:   "scene: this seems to be a scenario",
		{"ticks", "-"}:       "standard input cannot be merged",
		{"ticks", "gone"}:    "gone: ",
	} {
		if _, err := (replays.Options{Merge: names[1:]}).Open(t.Context(), names[0]); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for i := range 1000 {
		appendTo(t, fmt.Sprint(i), "")
	}
	if _, err := replays.Open("."); err == nil || !strings.Contains(err.Error(), "past the limit of 1,000 files") {
		t.Error(err)
	}
}

func TestRowsRememberTheirFileAndLine(t *testing.T) {
	lines := []string{"tick,id,x,y"}
	for tick := range 30_000 {
		lines = append(lines, fmt.Sprintf("%d,%c,%d,0", tick/2, 'a'+tick%2, tick))
	}
	const enter = "tick=9000 event=enter observer=a subject=b"
	for name, moves := range map[string]string{
		"plain": strings.Join(lines, "\n"), "CRLF and BOM": "\ufeff" + strings.Join(lines, "\r\n"), "gzip": replaytest.Gzip(strings.Join(lines, "\r")),
	} {
		t.Run(name, func(t *testing.T) {
			folder(t, map[string]string{"moves": moves, "events": "\n" + enter + "\ntick=9000 event=enter observer=b subject=a\n"})
			doc := mustOpen(t, replays.Options{Merge: []string{"events"}}, "moves")
			log := doc.Source.(document.RawLog)
			want := []document.RawRow{{File: "events", Line: 2, Text: enter, Tick: 9000}}
			if got := log.Rows(document.RowQuery{Observer: "a", Subject: "b", SkipMoves: true, Last: 14_999}); !slices.Equal(got, want) {
				t.Errorf("%+v", got)
			}
			if e := doc.Source.(document.EventLog).Events(9000)[0]; e.File != "events" || e.Line != 2 {
				t.Errorf("%+v", e)
			}
			for step := 0; step < 15_000; step += 499 {
				line := 2*step + 3
				want := []document.RawRow{{File: "moves", Line: line, Text: lines[line-1], Tick: doc.Tick(step)}}
				if got := log.Rows(document.RowQuery{Subject: "b", Last: step, Limit: 1}); !slices.Equal(got, want) {
					t.Fatalf("got %+v, want %+v", got, want)
				}
			}
		})
	}
}

func TestFollowingAFolder(t *testing.T) {
	const enter = "tick=%d event=enter observer=a subject=%s\n"
	backlog := "tick,id,x,y\n" + strings.Repeat("2,a,2,0\n", 50_000) + "3,a,3,0\n4,a,4,0\n"
	folder(t, map[string]string{"moves": backlog, "moves.2.gz": replaytest.Gzip("tick,id,x,y\n1,a,1,0\n"), "events": fmt.Sprintf(enter, 1, "b"), "events.1": fmt.Sprintf(enter, 1, "z")})
	doc := mustOpen(t, replays.Options{Live: true, Follow: true, Overrides: []settings.Assignment{settings.Assign("test", settings.LogLag, "0")}}, ".")
	await := func(steps int, want string) {
		t.Helper()
		if !doc.Await(t.Context(), steps-1) {
			t.Fatal(doc.Err())
		}
		wantEvents(t, doc, want)
	}
	await(3, "1: a+b a+z | 2: | 3:")

	appendTo(t, "events", fmt.Sprintf(enter, 4, "c"))
	appendTo(t, "moves", "5,a,5,0\n")
	await(4, "1: a+b a+z | 2: | 3: | 4: a+c")

	// After the rotation, "events.1" has rows that have been read. The new worker is found last.
	if err := os.Rename("events", "events.1"); err != nil {
		t.Fatal(err)
	}
	appendTo(t, "events", fmt.Sprintf(enter, 5, "d"))
	appendTo(t, "worker2", `{"tick":6,"id":"w","x":0,"y":0}`+"\n")
	await(5, "1: a+b a+z | 2: | 3: | 4: a+c | 5: a+d")
	if log, _ := doc.EventLog(); log.Summary().Late != 0 {
		t.Error(log.Summary().Notes)
	}
}

func TestABadRowDoesNotEndAStream(t *testing.T) {
	long := strings.Repeat("x", 1<<20+1)
	folder(t, map[string]string{"stdin": "tick,id,x,y\n0,a,1,0\n1,a,3.4028235e38,0\n1," + long[:2000] + ",0,0\n" + long + "\n" + long + long + "\r\n1,a,2,0\n2,a,?,0\n"})
	stdin := os.Stdin
	defer func() { os.Stdin = stdin }()
	os.Stdin, _ = os.Open("stdin")
	defer os.Stdin.Close()
	doc := mustOpen(t, replays.Options{}, "-")
	replaytest.WantPositions(t, doc, "0: a@1,0 | 1: a@2,0")
	if log, _ := doc.EventLog(); log.Summary().Skipped != 5 {
		t.Error(doc.Notes)
	}
	if rows := doc.Source.(document.RawLog).Rows(document.RowQuery{Subject: "a", Last: 1, Limit: 1}); rows[0].Line != 7 || rows[0].Text != "1,a,2,0" {
		t.Errorf("%+v", rows)
	}
}

func TestARowKeepsItsOwnFileAndLineAfterARotation(t *testing.T) {
	const enter = "tick=%d event=enter observer=a subject=b\n"
	rows := func(tick int) string { return fmt.Sprintf("tick=%d id=a x=0 y=0\n"+enter, tick, tick) }
	for _, name := range []string{"log", "."} {
		t.Run(name, func(t *testing.T) {
			folder(t, map[string]string{"log": rows(0) + rows(1)})
			doc := mustOpen(t, replays.Options{Live: true, Follow: true, Overrides: []settings.Assignment{settings.Assign("test", settings.LogLag, "0")}}, name)
			write := func(tick int, change error) {
				appendTo(t, "log", rows(tick))
				if change != nil || !doc.Await(t.Context(), tick-1) {
					t.Fatal(change, doc.Err())
				}
			}
			write(2, os.Rename("log", "log.1"))
			write(3, cmp.Or(os.Rename("log.1", "log.2"), os.Rename("log", "log.1")))
			write(4, os.Truncate("log", 0))
			write(5, nil)

			raw := doc.Source.(document.RawLog).Rows(document.RowQuery{Observer: "a", SkipMoves: true, Last: 4})
			for step, want := range []string{"log.2:2", "log.2:4", "log.1:2", "log (before it was replaced):2", "log:2"} {
				event, row := doc.Source.(document.EventLog).Events(step)[0], raw[step]
				if fmt.Sprint(event.File, ":", event.Line) != want || fmt.Sprint(row.File, ":", row.Line) != want || row.Text+"\n" != fmt.Sprintf(enter, step) {
					t.Errorf("got %+v and %+v, want %s", event, row, want)
				}
			}
		})
	}
}

func TestALaterFileOfAFollowedFolderIsAnInput(t *testing.T) {
	folder(t, map[string]string{"moves": "tick,id,x,y\n1,a,1,0\n2,a,2,0\n"})
	doc := mustOpen(t, replays.Options{Live: true, Follow: true, Overrides: []settings.Assignment{settings.Assign("test", settings.LogLag, "0")}}, ".")
	if err := doc.CheckOutput("later"); err != nil {
		t.Error(err)
	}
	if appendTo(t, "later", "tick,id,x,y\n3,b,1,0\n"); doc.CheckOutput("later") == nil {
		t.Error("an output may replace the new file")
	}
}

func TestMaxRowsReadsTheStartOfEachFile(t *testing.T) {
	folder(t, map[string]string{"a": "tick,id,x,y\n1,a,1,0\n2,a,2,0\n3,a,3,0\n", "b": `[{"tick":1,"id":"b","x":1,"y":0},{"tick":2,"id":"b","x":2,"y":0},{"tick":3,"id":"b","x":3,"y":0}]`})
	replaytest.WantPositions(t, mustOpen(t, replays.Options{MaxRows: 2}, "."), "1: a@1,0 b@1,0 | 2: a@2,0 b@2,0")
}
