package ui

import (
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aoiviz/assets"
	"aoiviz/engine/geom"
	"aoiviz/engine/oracle"
	"aoiviz/engine/world"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/ui/internal/uitest"
	"aoiviz/ui/internal/workspace"
)

// dropToyLog drops on the window a log that has clock times and no settings. In that log,
// player6 teleports at 10:03:02.250, and the server forgets its Leaves.
func dropToyLog(t *testing.T) *testApp {
	t.Helper()
	log, err := exec.CommandContext(t.Context(), "go", "run", "aoiviz/internal/testutil/toyserver",
		"-clock", "-bug", "teleport", "-ticks", "300", "-entities", "24", "-seed", "2").Output()
	uitest.Must(t, err)
	d := openScene(t, uitest.Couple)
	uitest.WriteFile(t, "match.csv", string(log))
	d.drop("match.csv")
	return d
}

// shownText returns all the text of the picture, with a space after each run.
func (d *testApp) shownText() string {
	var text strings.Builder
	for _, run := range d.list.Texts {
		text.WriteString(run.Text + " ")
	}
	return text.String()
}

func (d *testApp) wantShown(parts ...string) {
	d.t.Helper()
	for _, part := range parts {
		if shown := d.shownText(); !strings.Contains(shown, part) {
			d.t.Fatalf("the window does not say %q: %s", part, shown)
		}
	}
}

// clickText clicks the topmost text that starts with a prefix.
func (d *testApp) clickText(prefix string) {
	d.t.Helper()
	for _, run := range slices.Backward(d.list.Texts) {
		if strings.HasPrefix(run.Text, prefix) {
			d.click(display.V(float64(run.Origin.X+4), float64(run.Origin.Y-4)))
			d.mouse(restingPoint, false)
			return
		}
	}
	d.t.Fatalf("nothing starts with %q: %s", prefix, d.shownText())
}

func TestTheDrawerOffersTheSimulationsSettingsOnlyInASimulation(t *testing.T) {
	d := dropToyLog(t)
	titles := func() (all []string) {
		for _, section := range d.sidebar.Sections()[1:] {
			all = append(all, section.Title)
		}
		return all
	}
	if got, want := titles(), []string{"Audit", "Relevancy rules", "Layers"}; !slices.Equal(got, want) {
		t.Errorf("the Server layout has the sections %q, want %q", got, want)
	}
	if d.clickText("Simulate these moves"); !slices.Contains(titles(), "Network") {
		t.Errorf("a simulation has only the sections %q", titles())
	}
}

// The ticket says "player21 saw a ghost of player6 at about 10:03:04".
func TestATicketGoesFromADropToItsCauseAndAPage(t *testing.T) {
	d := dropToyLog(t)
	d.wantShown("Learned rule: cells of 25 m, with a range of 2; explains", "player6 teleported")
	d.wantTitle("the server, playing, 8 findings")
	if share := d.layout.Canvas.Area() / (defaultWidth * defaultHeight); share < 0.6 {
		t.Errorf("the map has %.3f of the window", share)
	}
	doc, err := replays.Open("match.csv")
	uitest.Must(t, err)
	want, err := auditrun.Options{Learn: true}.Run(t.Context(), doc)
	uitest.Must(t, err)
	if got := d.logs.Audit(); got.Hash != want.Hash || len(d.current().Scene().Findings) != len(want.Findings) || got.Learned.Summary != want.Learned.Summary {
		t.Errorf("the window's audit is %+v, want %+v", got, want)
	}

	d.clickText("player6: tele")
	d.wantShown("player6 teleported at 10:03:02.250", "for 12.75 s")
	d.clickText("player21 →")
	d.wantShown("ghost from 10:03:02.250", "10:03:02.250,teleport,player6")
	d.keys("Ctrl-G")
	d.answer("10:03:04")
	d.wantShown("10:03:04.000 (tick 80)", "The server says that player21 sees player6. The rule says no")
	d.wantTitle("the server, 10:03:04.000 (tick 80), ")
	if share := d.layout.Canvas.Area() / (defaultWidth * defaultHeight); share < 0.6 {
		t.Errorf("with a pair selected, the map has %.3f of the window", share)
	}

	d.clickText("Copy finding")
	copied, _ := d.held.Clipboard.Read()
	for _, part := range []string{"ghost player21 → player6, from 10:03:02.250 (tick 45)", "cells of 25 m", "Likely cause (inferred): teleport", "match.csv:", ",teleport,player6"} {
		if !strings.Contains(copied, part) {
			t.Errorf("the copied finding has no %q:\n%s", part, copied)
		}
	}
	d.clickText("Export")
	d.clickText("Save a page")
	d.wantFile("match.html", "player6 teleported", "The distance from player21 to player6", ",teleport,player6")
	if page, _ := os.ReadFile("match.html"); strings.Contains(string(page), filepath.Dir(d.current().Editor().Document().Name)+string(filepath.Separator)) {
		t.Error("the page gives away the log's folder")
	}
	d.clickText("Export")
	d.clickText("Save a picture")
	file, err := os.Open("match.png")
	uitest.Must(t, err)
	defer file.Close()
	if _, err := png.Decode(file); err != nil {
		t.Error(err)
	}
}

func TestTheListsAndThePairShareANarrowWindow(t *testing.T) {
	d := openBundled(t, "server-log")
	wantSides := func(when string, left, right bool) {
		t.Helper()
		if docks := d.docks(); docks.Left.Area().Empty() == left || docks.Right.Area().Empty() == right {
			t.Fatalf("%s, the sides are at %v and %v", when, docks.Left.Area(), docks.Right.Area())
		}
	}
	d.keys("Home", "Escape")
	wantSides("with no pair", true, false)
	d.keys("N")
	wantSides("at a finding", false, true)
	d.clickText("← Incidents")
	wantSides("after going back", true, false)
	d.click(display.V(1210, 19)) // the right side's switch
	wantSides("after asking for the right side", true, true)
	d.clickText("Close")
	wantSides("with the pair closed", true, false)
}

func TestTheGhostOfADespawnedSubjectIsBroughtIntoView(t *testing.T) {
	d := openScene(t, uitest.Couple)
	uitest.WriteFile(t, "gone.csv", "tick,id,x,y,player,event,observer\n0,a,0,0,true,,\n0,b,9,0,false,,\n0,b,,,,enter,a\n1,b,,,,despawn,\n9,a,0,0,true,,\n")
	d.drop("gone.csv")
	viewport := d.current().Viewport()
	viewport.Camera().Pan(display.V(5000, 0))
	d.keys("N")
	if at := viewport.ToScreen(geom.Point{}); !viewport.Area().Contains(at) {
		t.Errorf("the observer is at %v, outside %v", at, viewport.Area())
	}
	d.wantShown("b: despawned, with no Leave")
}

func TestAScenarioIsExportedAsAPage(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.keys("Ctrl-E")
	d.clickText("Save a page")
	d.wantFile("scene.html", "Couple", "tick 19")
}

func TestTheServerLayoutsLists(t *testing.T) {
	d := dropToyLog(t)
	d.keys("Home")
	w := d.current()

	d.clickText("Entities")
	d.clickText("search by id")
	d.answer("player9")
	d.wantShown("1 of 24")
	d.click(display.V(30, 215)) // the only row
	d.wantTitle("player9 sees")

	d.clickText("an id, or two ids")
	d.answer("player21 player6")
	d.clickText("all kinds")
	d.clickText("enter")
	d.click(display.V(defaultWidth-100, defaultHeight-serverHeight+34)) // the first event
	if focus := w.Selection().Focus(); focus.Observer+focus.Subject != "player21player6" && focus.Observer+focus.Subject != "player6player21" {
		t.Errorf("the filtered event selects %+v", focus)
	}

	d.keys("Ctrl-G")
	d.answer("11:00:00")
	d.wantMessage("outside the run")
	d.keys("Escape")

	d.clickText("Simulate these moves")
	d.wantShown("This is not what the server did")
	if w.Layout() != workspace.SyncLayout || w.Snapshot().Server != nil {
		t.Errorf("the simulation is in layout %v", w.Layout())
	}
	if slices.ContainsFunc(w.Scene().Findings, func(f *oracle.Finding) bool { return f.Layer != world.LayerReported }) {
		t.Error("the learned rule makes the simulation fail too")
	}
	d.keys("Ctrl-3")
	d.wantTitle("8 findings")
}

func TestAGivenRuleIsKeptUntilTheUserAsksToLearn(t *testing.T) {
	d := openBundled(t, "server-log")
	d.keys("Home")
	d.wantShown("Your rule, cells")

	d.clickText("Boundary")
	scatter := d.docks().Left.Area()
	scatter.CutBottom(250)
	outlier := -1
	for i, op := range d.list.Ops {
		if op.Color == assets.Finding && op.Kind == display.KindSprite && scatter.Contains(display.V(float64(op.Rect.Min.X), float64(op.Rect.Min.Y))) {
			outlier = i
		}
	}
	if outlier < 0 {
		t.Fatal("the scatter has no outlier")
	}
	at := d.list.Ops[outlier].Rect
	d.click(display.V(float64(at.Min.X+at.Max.X)/2, float64(at.Min.Y+at.Max.Y)/2))
	d.wantShown("Copy finding")
	d.clickText("← Boundary")

	uitest.Must(t, d.current().SetSetting("grid.range", "5"))
	d.waitIdle()
	d.wantShown("Your rule does not fit")
	d.clickText("Learn")
	d.wantShown("Learned rule: cells of 25 m, with a range of 2")

	defaults, err := auditrun.WithoutRule(d.current().Editor().Settings())
	uitest.Must(t, err)
	uitest.Must(t, d.current().Editor().AdoptSettings(defaults))
	uitest.Must(t, d.current().Editor().SetSettings(settings.Assign("test", settings.Enter, "50")))
	d.waitIdle()
	d.wantShown("radius: must be in within 50 m")
}
