package ui

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

// droppedFiles is what Ebitengine gives for a drop: a folder whose entries know their real paths.
type droppedFiles struct {
	fstest.MapFS
	entries []fs.DirEntry
}

func (d droppedFiles) ReadDir(string) ([]fs.DirEntry, error) { return d.entries, nil }

type droppedFile struct {
	fs.DirEntry
	path string
}

func (f droppedFile) AbsPath() string { return f.path }

func (d *testApp) drop(names ...string) {
	d.t.Helper()
	var dropped droppedFiles
	for _, name := range names {
		path, err := filepath.Abs(name)
		uitest.Must(d.t, err)
		dropped.entries = append(dropped.entries, droppedFile{path: path})
	}
	d.send(input.State{Dropped: dropped})
}

// clickLabel clicks the frontmost text that equals label.
func (d *testApp) clickLabel(label string) {
	d.t.Helper()
	for _, run := range slices.Backward(d.list.Texts) {
		if run.Text == label {
			d.click(display.V(float64(run.Origin.X)+run.Width/2, float64(run.Origin.Y)-4))
			return
		}
	}
	d.t.Fatalf("there is no %q in %q", label, d.shownText())
}

// walkingApart returns a log in which two players walk out of range, and only one gets a Leave.
// Each format takes a tick and two more values.
func walkingApart(position, enter, leave string) (text string) {
	for i, x := range []float64{10.5, 20.5, 90.5, 91.5, 92.5, 93.5, 94.5, 95.5} {
		tick := 100 + i
		text += fmt.Sprintf(position+"\n"+position+"\n", tick, 71, 0.5, tick, 72, x)
		switch tick {
		case 100:
			text += fmt.Sprintf(enter+"\n"+enter+"\n", tick, 71, 72, tick, 72, 71)
		case 102:
			text += fmt.Sprintf(leave+"\n", tick, 71, 72)
		}
	}
	return text
}

func TestFromADroppedTextLogToItsFindingsWithTheMouse(t *testing.T) {
	d := openScene(t, uitest.Couple)
	log := walkingApart("tick %d: unit %d is %v east and 3.25 north", "tick %d: player %d now sees %d", "tick %d: player %d forgot %d")
	uitest.WriteFile(t, "server.log", log)
	d.drop("server.log")
	d.wantShown("How to read server.log", "16 not used", "2 enter", "1 not used")

	for _, label := range []string{"100", "tick", "71", "id", "0.5", "x"} {
		d.clickLabel(label)
	}
	d.wantShown("16 needs y")
	d.clickLabel("3.25")
	d.clickLabel("y")
	d.wantShown("16 a position", "2 entities on 8 ticks, with 2 Enters and 0 Leaves", "cover 95.0 m by 0.0 m")

	for _, label := range []string{"tick 102: player 71 forgot 72", "102", "tick", "71", "observer", "72", "subject", "no event", "leave"} {
		d.clickLabel(label)
	}
	d.wantShown("with 2 Enters and 1 Leave")
	d.click(display.V(5, 5)) // outside the dialog
	d.clickLabel("Save as a config")
	d.clickLabel("Open")
	d.keys("End")
	d.wantTitle("server.log: ")
	d.wantTitle("1 finding")

	// The saved config is enough next time, and the dialog shows its roles.
	d.launch("scene.yaml", replays.Options{})
	d.drop("server.log", "server.log.aoiviz.yaml")
	d.keys("End")
	d.wantTitle("1 finding")
	d.keys("M")
	d.clickLabel("How to read this log…")
	d.wantShown("16 a position", "1 leave", "with 2 Enters and 1 Leave")
	if d.clickLabel("Save as a config"); d.wantFile("server.log.aoiviz-2.yaml") != d.wantFile("server.log.aoiviz.yaml") || d.wantFile("server.log") != log {
		t.Error("saving again has changed the settings or the log")
	}
}

func TestNamingEventWords(t *testing.T) {
	const position, enter, leave = "tick=%d id=%d x=%v y=0", "tick=%d event=OnEnterAOI observer=%d subject=%d", "tick=%d event=Bye observer=%d subject=%d"
	var positions, events string
	for line := range strings.Lines(walkingApart(position, enter, leave)) {
		if strings.Contains(line, "event") {
			events += line
		} else {
			positions += line
		}
	}
	for _, files := range [][]string{{positions + events}, {positions, events}} {
		d := openScene(t, uitest.Couple)
		uitest.Must(t, os.Mkdir("logs", 0o700))
		for i, text := range files {
			uitest.WriteFile(t, fmt.Sprint("logs/", i), text)
		}
		d.drop("logs")
		d.wantShown("OnEnterAOI 2 rows enter a guess", "Bye 1 row unknown")
		for _, label := range []string{"unknown", "leave", "Save as a config", "Open"} {
			d.clickLabel(label)
		}
		d.keys("End")
		d.wantTitle("1 finding")
		d.wantFile("logs.aoiviz.yaml", "OnEnterAOI", "Bye")
	}
}

func TestChoosingALogsColumns(t *testing.T) {
	d := newTestApp(t)
	uitest.WriteFile(t, "log.csv", "f,who,east,north\n1,a,0,0\n1,b,3000,0\n2,a,0,0\n2,b,3000,0\n")
	d.launch("log.csv", replays.Options{})
	d.wantTitle("tick 0")
	for _, role := range []string{"y", "x", "tick"} { // from the last column that is not used
		d.clickLabel("not used")
		d.clickLabel(role)
	}
	d.clickLabel("cm")
	d.wantShown("2 entities on 2 ticks")
	d.clickLabel("Save as a config")
	d.keys("Enter")
	d.waitTitle("tick 2, a sees 1")
	d.wantFile("log.csv.aoiviz.yaml", `log: {scale: 0.01, columns: 'tick=f,id=who,x=east,y=north'}`)
}

func TestDroppingFilesTogether(t *testing.T) {
	d := openScene(t, uitest.Couple)
	for name, text := range map[string]string{
		"a.csv": "tick,id,x,y\n1,a,0,0\n", "b.jsonl": `{"tick":1,"id":"b","x":30,"y":0}`, "near.yaml": "aoi: {enter: 5, leave: 6}",
		"map.png": blackPNG(t, 8, 8), "floor.obj": "v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n", "floor.mtl": "newmtl stone\n",
		"plain.yaml": uitest.Couple, "built.yaml": "title: Built\nentities: [{id: hero}]\nmap: {image: map.png, width: 10}\nlevel: {file: floor.obj}\n",
	} {
		uitest.WriteFile(t, name, text)
	}
	d.drop("a.csv", "b.jsonl")
	d.wantTitle("a.csv and 1 more file")
	d.keys("Home")
	d.wantTitle("a sees 1")
	d.drop("near.yaml")
	d.wantTitle("a sees 0")

	d.drop("floor.obj", "a.csv")
	if level := d.current().Editor().Settings().Level.File; filepath.Base(level) != "floor.obj" {
		t.Errorf("the log's level is %q", level)
	}
	d.keys("Escape")
	d.drop("floor.mtl", "floor.obj", "map.png", "built.yaml")
	if d.wantTitle("Built: "); d.toast.Message() != "" {
		t.Errorf("the toast says %q", d.toast.Message())
	}
	d.drop("map.png", "floor.obj", "plain.yaml")
	if d.wantMessage("does not use floor.obj"); !strings.Contains(d.text(), "map.png") {
		t.Errorf("the scene is %q", d.text())
	}
}

func TestLaterFilesGetTheEncodingAndTheConfigs(t *testing.T) {
	d := newTestApp(t)
	uitest.WriteFile(t, "near.yaml", "aoi: {enter: 5, leave: 6}")
	uitest.WriteFile(t, "first.csv", "f,id,x,y\n1,a,0,0\n")
	uitest.WriteFile(t, "later.csv", "tick,id,x,y\n1,\xe2\xee\xeb\xea,0,0\n1,\xff\xff,30,0\n")
	var encoding textio.Encoding
	uitest.Must(t, encoding.UnmarshalText([]byte("windows-1251")))
	options, err := replays.Options{Encoding: encoding, Overrides: []settings.Assignment{settings.Assign("--columns", settings.LogColumns, "tick=f")}}.WithConfig("near.yaml")
	uitest.Must(t, err)
	d.launch("first.csv", options)
	d.drop("later.csv")
	d.wantTitle("later.csv")
	if doc := d.current().Editor().Document(); !doc.Mentions("волк", 0) || doc.Settings.Engine.Interest.LeaveCm != 600 {
		t.Errorf("the commands are %v, and the settings are %q", doc.Commands(0), doc.Settings.YAML())
	}
}

func TestFollowingSeveralFiles(t *testing.T) {
	d := newTestApp(t)
	rows := func(id string, x, ticks int) string {
		text := "tick,id,x,y\n"
		for tick := range ticks {
			text += fmt.Sprintf("%d,%s,%d,0\n", tick, id, x)
		}
		return text
	}
	uitest.WriteFile(t, "a.csv", rows("a", 0, 8))
	uitest.WriteFile(t, "b.csv", rows("b", 30, 8))
	d.launch("a.csv", replays.Options{Follow: true, Merge: []string{"b.csv"}})
	d.wantTitle("live")
	file, err := os.OpenFile("b.csv", os.O_APPEND|os.O_WRONLY, 0)
	uitest.Must(t, err)
	defer file.Close()
	_, err = file.WriteString(strings.TrimPrefix(rows("b", 30, 20), rows("b", 30, 8)))
	uitest.Must(t, err)
	uitest.Poll(t, "the new rows", func() bool { return d.current().Editor().Document().Steps() == 17 })
	d.keys("End", "Space")
	d.wantTitle("tick 16, a sees 1")
}

func TestALongLineIsCutAndCanStillBeRead(t *testing.T) {
	d := openScene(t, uitest.Couple)
	var log string
	for i := range 20 {
		log += fmt.Sprintf("step %d unit 71 at %d.5 and 3.25 \x1b[0m%s\n", 100+i, i, strings.Repeat("and 1 more ", 500))
	}
	uitest.WriteFile(t, "long.log", log)
	d.drop("long.log")
	for _, label := range []string{"100", "tick", "71", "id", "0.5", "x", "3.25", "y"} {
		d.clickLabel(label)
	}
	d.wantShown("20 a position", "1 entity on 20 ticks")
}
