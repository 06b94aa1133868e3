package poslog_test

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/replays/internal/replaytest"
)

func TestIDsAreText(t *testing.T) {
	doc := replaytest.MustRead(t, `{"tick":0,"id":18446744073709551614,"x":0,"y":0}
{"tick":0,"id":18446744073709551615,"x":1,"y":0}
{"tick":0,"id":"늑대 1","x":2,"y":0}`)
	replaytest.WantPositions(t, doc, "0: 늑대 1@2,0 18446744073709551614@0,0 18446744073709551615@1,0")
}

func TestSkippedRowsAreReported(t *testing.T) {
	doc := replaytest.MustRead(t, replaytest.CleanLog+"20,c,NaN,0\n\n20,c,1,2,3\nserver stopped\n")
	replaytest.WantPositions(t, doc, replaytest.CleanPositions)
	if want := `file: skipped 3 rows, on lines 6, 8, 9 (the first: x is "NaN", not a finite number)`; doc.Notes[1] != want {
		t.Errorf("notes = %q, want %s", doc.Notes, want)
	}
}

func TestTheFastNumberPathRoundsLikeTheSlowPath(t *testing.T) {
	for n := range strings.FieldsSeq("0 -0 1. 1.005 -1.005 1.0049 0.995 -0.004 12.3 999999.99999999 007.5") {
		if short, long := replaytest.Positions(replaytest.MustRead(t, "tick,id,x,y\n0,a,"+n+",0")), replaytest.Positions(replaytest.MustRead(t, "tick,id,x,y\n0,a,"+n+"e0,0")); short != long {
			t.Errorf("%s is %s, but %se0 is %s", n, short, n, long)
		}
	}
}

func TestWhenAnEmptyInstanceMeansNone(t *testing.T) {
	const header, row = "tick,event,id,x,y,instance\n", `{"tick":%d,"id":"a","x":0,"y":0%s}` + "\n"
	for log, want := range map[string]string{
		header + "0,,a,0,0,cave\n1,,a,0,0,cave\n2,,a,0,0,":                                 "cave cave -",
		header + "0,spawn,a,0,0,cave\n1,,a,0,0,\n2,,a,0,0,":                                "cave cave cave",
		header + "0,,a,0,0,cave\n1,,a,0,0,\n2,,a,0,0,pit":                                  "cave cave pit",
		fmt.Sprintf(row+row+row, 0, `,"instance":"cave"`, 1, "", 2, `,"instance":""`):      "cave cave -",
		fmt.Sprintf(row+row, 0, `,"instance":"cave"`, 1, `,"instance":null`):               "cave -",
		fmt.Sprintf(row+row, 0, `,"event":"spawn","instance":"cave"`, 1, `,"instance":""`): "cave cave",
	} {
		doc := replaytest.MustRead(t, log)
		var got []string
		for step, e := 0, engine.New(doc.Settings.Engine); step < doc.Steps(); step++ {
			got = append(got, cmp.Or(e.Step(doc.Tick(step), doc.Commands(step)).World.Entities[0].Instance, "-"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s\n got %v, want %s", log, got, want)
		}
	}
}

func TestTwoRunsInOneFileAreNoted(t *testing.T) {
	const run = "tick,id,x,y\n1,a,0,0\n2,a,1,0\n"
	for log, want := range map[string]bool{run + run: true, run + "tick,id,x,y\n3,a,2,0": false} {
		if notes := strings.Join(replaytest.MustRead(t, log).Notes, "\n"); strings.Contains(notes, "the header is repeated on line 4") != want {
			t.Error(notes)
		}
	}
}

func TestPropertyColumnsBecomeTraits(t *testing.T) {
	doc := replaytest.MustRead(t, "tick,id,x,y,instance_id,team,worker_id,region,radius,is_player\n0,a,0,0,cave,red,worker-3,west,1.5,true\n1,a,0,0,,,,,0,1")
	want := engine.Traits{Player: true, Region: "west", Worker: 3, Assigned: true, Shape: geom.Shape{Kind: geom.Sphere, RadiusCm: 150}}
	want.Team, want.Instance = "red", "cave"
	if got := doc.Commands(0); !reflect.DeepEqual(got, []engine.Command{engine.Spawn("a", geom.Point{}, want)}) {
		t.Errorf("tick 0: %+v", got)
	}
	want.Shape = geom.Shape{}
	if got := doc.Commands(1); !reflect.DeepEqual(got, []engine.Command{engine.Set("a", want)}) {
		t.Errorf("tick 1: %+v", got)
	}
	const note = "file: columns tick=tick,id=id,x=x,y=y,player=is_player,radius=radius,region=region,worker=worker_id,team=team,instance=instance_id"
	if doc.Notes[0] != note {
		t.Errorf("notes = %q", doc.Notes)
	}
}

func TestEveryLimitIsRefusedByName(t *testing.T) {
	long, mebibyte := strings.Repeat("x", 1025), strings.Repeat("x", 1<<20)
	var million strings.Builder
	for i := range 1_000_001 {
		fmt.Fprintf(&million, "0,e%d,0,0\n", i)
	}
	for text, want := range map[string]string{
		"tick,id,x,y\n0,a,0,0\nx" + mebibyte + "\n":                 "file:3: past the line limit",
		"tick,id,x,y\n0,a,0,0\n0," + long + ",0,0":                  "file:3: id is past the name limit",
		"tick,id,x,y,team\n0,a,0,0,red\n0,b,0,0," + long:            "file:3: team is past the name limit",
		"tick,id,x,y\n0,a,0,0\n1,a,1e8,0":                           `file:3: x is "1e8", past the coordinate limit`,
		"tick,id,x,y\n" + million.String():                          "file:1000002: past the limit of 1,000,000 entities alive",
		replaytest.Gzip("tick,id,x,y\n0,a,0,0\n", mebibyte, "more"): "file:3: past the line limit of 1 MiB",
	} {
		replaytest.WantError(t, text, want)
	}
}
