package poslog_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/document"
	"aoiviz/replays/internal/replaytest"
)

func TestSettingsSayHowToReadALog(t *testing.T) {
	for sets, text := range map[string]string{
		"log.columns=tick=f,id=who,x=east,y=4":     "f,who,east,north\n" + replaytest.TickRows("%s,%s,%s,%s\n"),
		"log.columns=tick=2,id=3,x=4,y=5":          replaytest.TickRows("7 %s %s %s %s\n"),
		"log.columns=time=tick rate=1":             replaytest.CleanLog,
		"log.columns=x=p[0],y=p[2]":                replaytest.TickRows(`{"tick":%s,"id":"%s","p":[%s,77,%s]}` + "\n"),
		"log.columns=id=u[].n,x=u[].e,y=u[].pos.z": replaytest.TickRows(`{"tick":%s,"u":[{"n":"%s","e":%s,"pos":{"z":%s}}]}` + "\n"),
		"log.up=y":       "tick,id,x,y,z\n" + replaytest.TickRows("%s,%s,%s,77,%s\n"),
		"log.scale=0.01": "tick,id,x,y\n" + replaytest.TickRows("%s,%s,%se2,%se2\n"),
	} {
		t.Run(sets, func(t *testing.T) {
			replaytest.WantPositions(t, replaytest.MustRead(t, text, strings.Fields(sets)...), replaytest.CleanPositions)
		})
	}
}

func TestBadLogsNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"tick,id,pos_x,loc_x,y\n0,a,1,2,3":   "file:1: x could be column pos_x or loc_x; choose with --columns x=pos_x",
		"# v2\ntick,x,y,hp\n0,1,2,3":         `file:2: no column for id among "tick, x, y, hp"; name it with --columns id=COLUMN`,
		"tick,id,x,z\n0,a,1,2":               "pass --set log.up=y",
		"0 1 2 3 4\n1 1 2 3 4":               "file:1: there is no header, and the 5 columns could be read in more than one way",
		"0 0 1 1\n0 1 2 2\n1 0 2 2\n1 1 3 3": "could be read in more than one way",
		"tick,id,x,y\n0.5,a,1,2":             `file:2: no position row can be read with columns tick=tick,id=id,x=x,y=y: tick is "0.5"`,
		replaytest.CleanLog + "21,a,1e8,0":   `file:6: x is "1e8", past the coordinate limit`,
	} {
		replaytest.WantError(t, text, want)
	}
	replaytest.WantError(t, replaytest.CleanLog, `--columns x=xx: there is no such column; did you mean "x"?`, "log.columns=x=xx")
	replaytest.WantError(t, replaytest.CleanLog, "a column has one role", "log.columns=x=3,y=x")
}

func TestAKeyAfterTheSampleIsRead(t *testing.T) {
	text := strings.Repeat(`{"tick":1,"id":"a","x":0,"y":0}`+"\n", 3000) + `{"tick":2,"event":"despawn","id":"a"}`
	replaytest.WantPositions(t, replaytest.MustRead(t, text), "1: a@0,0 | 2:")
}

func TestAKeyAfterTheSampleTakesItsRole(t *testing.T) {
	log := strings.Repeat(`{"msg":"move","tick":0,"id":"a","x":0,"y":0}`+"\n", 2100) +
		`{"msg":"aoi","tick":1,"event":"enter","what":"leave","observer":"a","subject":"b"}`
	for columns, want := range map[string]document.EventKind{"": document.Enter, "event=what": document.Leave} {
		if got := replaytest.MustRead(t, log, "log.columns="+columns).Source.(document.EventLog).Events(1); len(got) != 1 || got[0].Kind != want {
			t.Errorf("with %q: %v", columns, got)
		}
	}
	if replaytest.MustRead(t, log, "log.columns=event=none").Source.(document.EventLog).Summary().Has.AnyEvents() {
		t.Error("none did not keep the role vacant")
	}
	replaytest.WantError(t, log, `--columns event=evnt: there is no such column; did you mean "event"?`, "log.columns=event=evnt")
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
			replaytest.WantPositions(t, replaytest.MustRead(t, c.text, strings.Fields(c.set)...), "0: a@0,0 b@1,0 | 1: a@0,0")
		})
	}
	spawn := `{"tick":1,"event":"spawn","id":"c","x":2,"y":3}`
	replaytest.WantPositions(t, replaytest.MustRead(t, both+spawn, "log.columns=x=units[].x", "log.vanish=never"), "0: a@0,0 b@1,0 | 1: a@0,0 b@1,0 c@2,3")
	replaytest.WantError(t, `{"tick":0,"id":"zone","units":[{"id":"a","x":0,"y":0}]}`, "id could be column id or units[].id")
}

func TestAnAmbiguousLogHasAPreview(t *testing.T) {
	const text = "f,who,z,east,north\n1,a,9,2,3\n"
	_, err := replaytest.Read(text)
	ambiguous, ok := errors.AsType[*document.AmbiguousColumnsError](err)
	if !ok || !slices.Equal(ambiguous.Preview.Rows[0], []string{"1", "a", "9", "2", "3"}) {
		t.Fatal(err)
	}
	picked := document.Preview{Columns: slices.Clone(ambiguous.Preview.Columns)}
	picked.Columns[0].Role, picked.Columns[2].Role, picked.Columns[3].Role, picked.Columns[4].Role = "tick", "", "x", "y"
	mapping := picked.Mapping(ambiguous.Preview)
	if replaytest.WantPositions(t, replaytest.MustRead(t, text, "log.columns="+mapping), "1: a@2,3"); mapping != "tick=f,id=who,x=east,y=north,z=none" {
		t.Errorf("mapping = %s", mapping)
	}
}

func TestUnreadablePositionsAreAnErrorEvenWithEvents(t *testing.T) {
	const events = "0,enter,,,,a,b\n"
	for text, want := range map[string]string{
		"tick,event,id,east,north,observer,subject\n0,,a,1,2,,\n" + events: "no x; name the right ones with --columns",
		"tick,event,id,x,y,observer,subject\n0,,a,(1),2,,\n" + events:      `x is "(1)", not a finite number; name the right ones with --columns`,
	} {
		_, err := replaytest.Read(text)
		if _, ok := errors.AsType[*document.AmbiguousColumnsError](err); !ok || !strings.HasPrefix(err.Error(), "file:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		replaytest.MustRead(t, text, "log.columns=x=none")
	}
	replaytest.MustRead(t, "tick,event,id,east,north,observer,subject\n0,chat,a,,,,\n0,,,,,,\n"+events)
}

func TestAPlayerColumnMayHaveOnlyWords(t *testing.T) {
	var players []bool
	for _, command := range replaytest.MustRead(t, "tick,id,x,y,player\n0,a,0,0,PC\n0,b,1,0,npc\n").Commands(0) {
		change, _ := command.Change()
		players = append(players, change.Traits.Player)
	}
	if !slices.Equal(players, []bool{true, false}) {
		t.Errorf("the players are %v", players)
	}
}
