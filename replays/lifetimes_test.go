package replays_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/replays"
)

func TestWhenLoggedEntitiesComeAndGo(t *testing.T) {
	const gappy = "1,a,1,0 1,b,5,0 2,a,2,0 5,a,3,0 7,a,4,0 7,b,6,0 8,a,5,0"
	for _, c := range []struct{ name, rows, set, want string }{
		{"goes after its last row", gappy, "",
			"1: a@1,0 b@5,0 | 2: a@2,0 b@5,0 | 5: a@3,0 b@5,0 | 7: a@4,0 b@6,0 | 8: a@5,0"},
		{"never goes", gappy, "log.vanish=never",
			"1: a@1,0 b@5,0 | 2: a@2,0 b@5,0 | 5: a@3,0 b@5,0 | 7: a@4,0 b@6,0 | 8: a@5,0 b@6,0"},
		{"goes after silent ticks", gappy, "log.vanish=1",
			"1: a@1,0 b@5,0 | 2: a@2,0 b@5,0 | 5: a@3,0 | 7: a@4,0 b'@6,0 | 8: a@5,0 b'@6,0"},
		{"ticks counts those run", gappy, "ticks=2", "1: a@1,0 b@5,0 | 2: a@2,0 b@5,0"},
		{"stays if the file has despawns", "1,a,1,0 1,b,5,0 2,a,,,despawn 3,,,,leave", "", "1: a@1,0 b@5,0 | 2: b@5,0 | 3: b@5,0"},
		{"respawns in any row order", "1,a,1,0 2,a,7,0 2,a,,,spawn 2,a,,,despawn", "", "1: a@1,0 | 2: a'@7,0"},
		{"respawns with no spawn row", "1,a,1,0 2,a,,,despawn 2,a,7,0 3,a,8,0", "", "1: a@1,0 | 2: a'@7,0 | 3: a'@8,0"},
		{"a last position revives nothing", "1,a,1,0 2,a,,,despawn 2,a,7,0", "", "1: a@1,0 | 2:"},
		{"comes and goes in a tick", "1,a,1,0,spawn 1,a,,,despawn 2,b,1,1", "", "1: | 2: b@1,1"},
		{"waits for a position", "1,a,,,spawn 2,a,1,0", "", "1: | 2: a@1,0"},
		{"teleports", "1,a,1,0 2,a,,,teleport 2,a,90,0 3,a,9,0,teleport", "", "1: a@1,0 | 2: a!@90,0 | 3: a!@9,0"},
		{"keeps its traits", "1,a,1,0,,true 1,b,2,0 2,a,1,0 2,b,2,0,,1", "", "1: a@1,0 b-@2,0 | 2: a@1,0 b@2,0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := "tick,id,x,y,event,player\n" + strings.ReplaceAll(c.rows, " ", "\n")
			wantStory(t, mustRead(t, text, strings.Fields(c.set)...), c.want)
		})
	}
}

func TestAKeyThatFirstShowsLateStillCounts(t *testing.T) {
	text := strings.Repeat(`{"tick":1,"id":"a","x":0,"y":0}`+"\n", 3000) + `{"tick":2,"event":"despawn","id":"a"}`
	wantStory(t, mustRead(t, text), "1: a@0,0 | 2:")
}

func TestAnEmptyKeyIsNoColumn(t *testing.T) {
	wantStory(t, mustRead(t, `{"":7,"tick":0,"id":"a","x":1,"y":2}`+"\n"+`{"":{"x":9},"tick":1,"id":"a","x":3,"y":2}`), "0: a@1,2 | 1: a@3,2")
}

func TestFramesAndEventRowsBothNameEntities(t *testing.T) {
	const (
		both    = `{"tick":0,"units":[{"id":"a","x":0,"y":0},{"id":"b","x":1,"y":0}]}` + "\n"
		despawn = `{"tick":1,"id":"b","event":"despawn"}`
	)
	for name, c := range map[string]struct{ text, set string }{
		"by name":          {both + despawn, ""},
		"listed is chosen": {both + despawn, "log.columns=id=units[].id"},
		"other is chosen":  {both + despawn, "log.columns=id=id"},
		"two names":        {strings.ReplaceAll(both, "id", "name") + despawn, ""},
		"an unusual name":  {strings.ReplaceAll(both+despawn, "id", "n"), "log.columns=id=units[].n"},
		"after the sample": {strings.Repeat(both, 3000) + despawn, ""},
		"a list of events": {both + `{"tick":1,"events":[{"id":"b","event":"despawn"}]}`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			wantStory(t, mustRead(t, c.text, strings.Fields(c.set)...), "0: a@0,0 b@1,0 | 1: a@0,0")
		})
	}
	spawn := `{"tick":1,"event":"spawn","id":"c","x":2,"y":3}`
	wantStory(t, mustRead(t, both+spawn, "log.columns=x=units[].x", "log.vanish=never"), "0: a@0,0 b@1,0 | 1: a@0,0 b@1,0 c@2,3")
	wantError(t, `{"tick":0,"id":"zone","units":[{"id":"a","x":0,"y":0}]}`, "id could be column id or units[].id")
}

func TestRealLogsPassCheck(t *testing.T) {
	for name, want := range map[string]struct{ ticks, entities, widestCm int }{
		"wow_battleground_kotmogu.csv": {2260, 61, 60000},
		"ucy_students003.tsv":          {541, 434, 2000},
		"lastrow_real_barcelona.csv":   {289, 22, 11000},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("..", "..", "shared", "data", "logs", name)
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				t.Skip("this third-party log is not beside the checkout")
			}
			doc, err := replays.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			c := check.Run(doc, func(int, int) {})
			if !c.OK || c.Ticks != want.ticks || c.Entities != want.entities || c.Metrics.AOIEnters == 0 || len(doc.Notes) != 1 {
				t.Errorf("%v%q", c, doc.Notes)
			}
			if width, height := doc.InitialBounds.Min.To(doc.InitialBounds.Max); max(width, height) > int64(want.widestCm) {
				t.Errorf("the loader view is %d by %d cm", width, height)
			}
		})
	}
}

func TestAKeyThatFirstShowsLateTakesItsRole(t *testing.T) {
	log := strings.Repeat(`{"msg":"move","tick":0,"id":"a","x":0,"y":0}`+"\n", 2100) +
		`{"msg":"aoi","tick":1,"event":"enter","what":"leave","observer":"a","subject":"b"}`
	for columns, want := range map[string]document.EventKind{"": document.Enter, "event=what": document.Leave} {
		if got := mustRead(t, log, "log.columns="+columns).Source.(document.EventLog).Events(1); len(got) != 1 || got[0].Kind != want {
			t.Errorf("with %q: %v", columns, got)
		}
	}
	if mustRead(t, log, "log.columns=event=none").Source.(document.EventLog).Summary().Has.AnyEvents() {
		t.Error("none did not keep the role vacant")
	}
	wantError(t, log, `--columns event=evnt: there is no such column; did you mean "event"?`, "log.columns=event=evnt")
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
		doc := mustRead(t, log)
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
		if notes := strings.Join(mustRead(t, log).Notes, "\n"); strings.Contains(notes, "the header is repeated on line 4") != want {
			t.Error(notes)
		}
	}
}
