package poslog_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/document"
	"aoiviz/internal/report"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

// events describes a log's events, as in "0: a+b | 1: a-b b:despawn".
func events(doc *document.Document) string {
	log, _ := doc.EventLog()
	var ticks []string
	for step := range doc.Steps() {
		tick := fmt.Sprint(doc.Tick(step), ":")
		for _, e := range log.Events(step) {
			tick += " " + [...]string{e.Observer + "-" + e.Subject, e.Observer + "+" + e.Subject, e.Subject + ":spawn", e.Subject + ":despawn"}[e.Kind]
		}
		ticks = append(ticks, tick)
	}
	return strings.Join(ticks, " | ")
}

func wantEvents(t *testing.T, doc *document.Document, want string) {
	t.Helper()
	if got := events(doc); got != want {
		t.Errorf("\n got %s\nwant %s\n%q", got, want, doc.Notes)
	}
}

func wantNote(t *testing.T, doc *document.Document, want string) {
	t.Helper()
	if !strings.Contains(strings.Join(doc.Notes, "\n"), want) {
		t.Errorf("notes = %q\nwant %s", doc.Notes, want)
	}
}

func config(t testing.TB, text string) []settings.Assignment {
	t.Helper()
	assignments, err := settings.ReadConfig("config", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return assignments
}

func templatesOf(t *testing.T, err error) *document.Templates {
	t.Helper()
	unknown, ok := errors.AsType[*document.UnknownLinesError](err)
	if !ok {
		t.Fatalf("got %v, want templates", err)
	}
	return unknown.Templates
}

func TestColourCodesAreNotPartOfATextLog(t *testing.T) {
	var log strings.Builder
	for _, line := range []string{"unit a walked to 1.5, 2.5", "unit b walked to 2.5, 2.5", "player a now sees b", "player b now sees a"} {
		log.WriteString("\x1b[32m10:03:00.000 " + line + "\x1b[0m\n")
	}
	_, err := replays.Read("log", strings.NewReader(log.String()))
	doc, err := replays.Read("log", strings.NewReader(log.String()), config(t, templatesOf(t, err).Config())...)
	if err != nil {
		t.Fatal(err)
	}
	wantEvents(t, doc, "0: a+b b+a")
}

func TestPatternsReadRowsAndClocks(t *testing.T) {
	const patterns = `log.patterns=['id=(?P<id>\S+) pos=(?P<position><[^>]*>)', '^(?P<time>\S+) \|', {match: '(?P<observer>\w+) spots (?P<subject>\w+)', event: enter}]`
	log := strings.Repeat("loading asset 7\n", 2500) + `17:10:13 | Player "Ash" (id=Zk3= pos=<5640.2, 13126.7, 190.0>) hit by "Bo" (id=b pos=<1, 2, 3>)
17:10:14 | round 2
a spots b, and b spots a
`
	doc := replaytest.MustRead(t, log, patterns, "log.vanish=never")
	replaytest.WantPositions(t, doc, "0: b@1,2 Zk3=@5640.2,13126.7 | 20: b@1,2 Zk3=@5640.2,13126.7")
	wantEvents(t, doc, "0: | 20: a+b b+a")
	wantNote(t, doc, `skipped 2501 lines with no row: 2500 like line 1, "loading asset *"`)

	replaytest.WantError(t, log, "log.patterns has no group for tick", `log.patterns=id=(?P<id>\S+) pos=(?P<position><[^>]*>)`)
	replaytest.WantError(t, log, "no pattern matches any of its lines. It has 2500 lines like", `log.patterns=(?P<tick>\d) (?P<id>q) (?P<position>.*)`)
}

func TestEventWordsAreTheServersOwnOrAreCounted(t *testing.T) {
	const log = "tick=0 id=a x=0 y=0\ntick=0 what=OnIn observer=a subject=b\ntick=1 what=on_out observer=a subject=b\ntick=1 what=Chat id=a\ntick=1 what=Chat id=a\ntick=1 what=Ping\n"
	doc := replaytest.MustRead(t, log, "log.events=OnIn=enter,OnOut=leave,Ping=ignore")
	wantEvents(t, doc, "0: a+b | 1: a-b")
	wantNote(t, doc, `unknown event words: "Chat" (2); say`)
	wantEvents(t, replaytest.MustRead(t, "0.5 spawn id=a x=0 y=0\n0.5 [aoi] enter observer=a subject=b\n"), "0: a:spawn a+b")
}

func TestSetsBecomeEvents(t *testing.T) {
	const want = "1: a+b a+c | 2: | 3: a-b a+d | 4: a-c a-d"
	for _, log := range []string{
		`{"tick":4,"observer":"a","sees":[]}` + "\n" + `{"tick":1,"observer":"a","sees":["b","c"]}` + "\n" + `{"tick":2,"observer":"a","sees":["c","b","b"]}` + "\n" + `{"tick":3,"observer":"a","sees":["c","d"]}`,
		"tick,observer,sees\n1,a,b;c\n2,a,c b\n3,a,\"c, d\"\n4,a,\n",
		"tick,id,x,y,sees\n1,a,0,0,b;c\n2,a,0,0,b;c\n3,a,0,0,c;d\n4,a,0,0,\n",
		"tick=1 observer=a sees=[b c]\ntick=2 observer=a sees=b,c\ntick=3 observer=a sees=\"[c d]\"\ntick=4 observer=a sees=[]\n",
	} {
		wantEvents(t, replaytest.MustRead(t, log), want)
	}
	const despawns = "tick,event,id,x,y,sees\n1,,a,0,0,b;c\n2,despawn,b,,,\n2,,a,0,0,c\n3,despawn,a,,,\n"
	wantEvents(t, replaytest.MustRead(t, despawns), "1: a+b a+c | 2: b:despawn a-b | 3: a-c a:despawn")
	wantEvents(t, replaytest.MustRead(t, despawns, "log.despawn_leaves=true"), "1: a+b a+c | 2: b:despawn | 3: a-c a:despawn")
	wantEvents(t, replaytest.MustRead(t, "tick,id,x,y,sees\n1,a,0,0,12\n"), "1:")
}

func TestAUnitInTheHeaderYieldsToTheSetting(t *testing.T) {
	const log = "tick,id,x (cm),y (cm)\n0,a,150,200\n"
	wantNote(t, replaytest.MustRead(t, log), "one unit is 0.01 m")
	replaytest.WantPositions(t, replaytest.MustRead(t, log, "log.scale=1"), "0: a@150,200")
}

func TestTheSuggestedConfigReadsTheLog(t *testing.T) {
	const positions, pairs = "0: boss@3,4 hero@1.5,2 | 20: boss@3,4 hero@2.5,2", "0: hero+boss | 20: hero-boss"
	for _, log := range []string{
		`INFO: 10:00:00 hero moved to 1.5, 2
INFO: 10:00:00 boss moved to 3, 4
INFO: 10:00:00 boss is visible to hero
WARN: 10:00:01 the disk is 90% full # ' "
INFO: 10:00:01 hero moved to 2.5, 2
INFO: 10:00:01 boss moved to 3, 4
INFO: 10:00:01 hero no longer sees boss`,
		`--- frame 0 ---
Player "hero" at (1.5, 2)
Player "boss" at (3, 4)
"hero" OnEnterView "boss"
--- frame 20 ---
Player "hero" at (2.5, 2)
Player "boss" at (3, 4)
"hero" OnLeaveView "boss"`,
	} {
		_, err := replaytest.Read(log)
		found := templatesOf(t, err)
		for _, assignments := range [][]settings.Assignment{config(t, found.Config()), found.Assignments("test")} {
			doc, err := replays.Read("file", strings.NewReader(log), assignments...)
			if err != nil {
				t.Fatalf("%v with\n%s", err, found.Config())
			}
			replaytest.WantPositions(t, doc, positions)
			wantEvents(t, doc, pairs)
		}
	}
}

func TestTheUserCanCorrectATemplate(t *testing.T) {
	const log = "7 hero walks 1.5 2\n8 hero walks 2.5 2\n"
	_, err := replaytest.Read(log)
	guessed := templatesOf(t, err)
	chosen := guessed.Clone()
	template := &chosen.List[0]
	for text, role := range map[string]string{"7": "tick", "hero": "id", "1.5": "y", "2": "x"} {
		template.SetRole(slices.IndexFunc(template.Parts, func(p document.TemplatePart) bool { return p.CanHaveRole() && p.Text == text }), role)
	}
	doc, err := replays.Read("file", strings.NewReader(log), chosen.Assignments("test")...)
	if err != nil || template.Count != 2 || template.String() != "* hero walks * *" || guessed.List[0].IsUsed() {
		t.Fatal(err, template, guessed.List)
	}
	replaytest.WantPositions(t, doc, "7: hero@2,1.5 | 8: hero@2,2.5")
}

// Every template must match its own sample, and its config must be valid, whatever the text.
func FuzzTemplates(f *testing.F) {
	f.Add("[10:00:00][  1] a\\b \"x y\" (1, 2) id=Zk3= 'é'\u2028 -1e5 moved to 1.5, 2.\nsee 7 # {")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := replaytest.Read(text)
		if unknown, ok := errors.AsType[*document.UnknownLinesError](err); ok {
			if _, err := settings.Default().With(config(t, unknown.Templates.Config())...); err != nil {
				t.Error(err)
			}
			for _, template := range unknown.Templates.List {
				if pattern := template.Pattern().Match; !regexp.MustCompile(pattern).MatchString(template.Sample()) {
					t.Errorf("%q does not match %q", pattern, template.Sample())
				}
			}
		}
	})
}

func TestRelevancyColumnsSurviveTheEventsCommand(t *testing.T) {
	doc := replaytest.MustRead(t, `tick,id,x,y,party,owner,hidden,enter,leave,seen_within,always,parent,cap,eyes
0,a,0,0,p,b,true,12,14.5,40,team,b,3,b
0,b,1,0,,,,,,,,,,
1,a,0,0,p,b,true,12,14.5,40,team,b,3,b
2,a,0,0,,,false,0,0,0,none,,0,
2,b,1,0,,,,,,,,,,
`)
	var moves strings.Builder
	if err := report.Events(t.Context(), &moves, doc, []report.Layer{report.Moves}, func(int, int) {}); err != nil {
		t.Fatal(err)
	}
	for _, doc := range []*document.Document{doc, replaytest.MustRead(t, moves.String())} {
		e := engine.New(doc.Settings.Engine)
		for step := range doc.Steps() {
			s := e.Step(doc.Tick(step), doc.Commands(step)).World.Entities[0].Standing
			got := fmt.Sprintln(s.Party, s.Owner, s.Hidden, s.EnterCm, s.LeaveCm, s.SeenWithinCm, s.Always, s.Parent, s.Cap, slices.Collect(s.Eyes.Each))
			if want := [...]string{"p b true 1200 1450 4000 team b 3 [b]\n", "  false 0 0 0 none  0 []\n"}[step/2]; got != want {
				t.Errorf("step %d: got %q, want %q\n%s", step, got, want, &moves)
			}
		}
	}
}

func TestOddRelevancyColumnsCostNoRow(t *testing.T) {
	for log, note := range map[string]string{
		"hidden\n0,a,1,2,behind a tree\n0,b,3,4,no idea": "column hidden is not used, because its values do not fit",
		"enter\n0,a,1,2,1\n0,b,3,4,0":                    "column enter is not used",
		"cap\n0,a,1,2,-1\n0,b,3,4,-2":                    "ignored a value in 2 rows, on lines 2, 3 (the first: cap: expected a whole number",
		"parent\n0,a,1,2,b\n0,b,3,4,a":                   `file:3: the parents of "b" form a cycle`,
		"parent\n0,a,1,2,q\n0,b,3,4,q":                   `file:2: parent names "q", which is not the id of an entity, so it is ignored (2 in all)`,
	} {
		doc := replaytest.MustRead(t, "tick,id,x,y,"+log)
		replaytest.WantPositions(t, doc, "0: a@1,2 b@3,4")
		wantNote(t, doc, note)
	}
}

func TestRealTextLogsGiveTheFindingsOfTheirSource(t *testing.T) {
	data := filepath.Join("..", "..", "..", "..", "shared", "data")
	if _, err := os.Stat(filepath.Join(data, "text-logs")); err != nil {
		t.Skip("these third-party logs are not beside the checkout")
	}
	const rule = "grid: {cell: 10, range: 3}\nlog.rule: cells\n"
	findings := func(name, extra string) string {
		path := filepath.Join(data, name)
		doc, err := replays.Open(path, config(t, rule+extra)...)
		if err != nil {
			doc, err = replays.Open(path, config(t, rule+templatesOf(t, err).Config())...)
		}
		if err != nil {
			t.Fatal(err)
		}
		result, err := auditrun.Run(doc, func(int, int) {})
		if err != nil || len(result.Findings) == 0 {
			t.Fatal(name, err)
		}
		var all []string
		for _, f := range result.Findings {
			to, _ := json.Marshal(f.To)
			all = append(all, strings.ReplaceAll(fmt.Sprintln(f.Kind, f.Observer, f.Subject, f.From, string(to)), "BP_Char_C_", ""))
		}
		return strings.Join(slices.Sorted(slices.Values(all)), "\n")
	}
	want := findings("servers/goaoi_tower_bug.csv.gz", "")
	for name, extra := range map[string]string{
		"logfmt.log.gz": "log.events: {OnEnterAOI: enter, OnLeaveAOI: leave}", "unity_style.csv.gz": "log.up: y", "sentences.log.gz": "", "unreal_style.log.gz": "",
	} {
		if got := findings("text-logs/"+name, extra); got != want {
			t.Errorf("%s:\n got %.300s\nwant %.300s", name, got, want)
		}
	}

	doc, err := replays.Open(filepath.Join(data, "text-logs", "sumo_fcd.xml"))
	if err != nil {
		t.Fatal(err)
	}
	if log, _ := doc.EventLog(); log.Summary().Rows != 943 || doc.Steps() != 60 {
		t.Errorf("SUMO has %d positions on %d ticks", log.Summary().Rows, doc.Steps())
	}
}
