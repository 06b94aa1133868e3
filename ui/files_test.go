package ui

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/replays"
	"aoiviz/ui/internal/files"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/uitest"
)

func blackPNG(t *testing.T, width, height int) string {
	var picture bytes.Buffer
	uitest.Must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, height))))
	return picture.String()
}

func TestABadFileIsAMessageAndChangesNothing(t *testing.T) {
	d := openScene(t, uitest.Couple)
	for _, c := range []struct{ text, want string }{
		{"", "empty"},
		{"\x00\x01\x02", "control characters"},
		{"walls: [oops", "bad.yaml:"},
		{"level: {obj: gone.obj}", "gone.obj"},
		{blackPNG(t, 9000, 1), "picture limit"},
		{blackPNG(t, 90, 90)[:50], "the map bad.yaml"},
	} {
		uitest.WriteFile(t, "bad.yaml", c.text)
		d.keys("Ctrl-O")
		d.answer("bad.yaml")
		d.wantMessage(c.want)
		if d.text() != uitest.Couple {
			t.Fatalf("after %q, the scene is %q", c.want, d.text())
		}
	}
}

func TestAMissingMapIsReportedForAsLongAsItIsMissing(t *testing.T) {
	d := openScene(t, uitest.Couple+"map: {image: gone.png, width: 10}")
	d.keys("Escape")
	d.wantMessage("Line 4: the map gone.png")
}

func TestDropsThatCannotBeOpened(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.send(input.State{Dropped: fstest.MapFS{}})
	d.wantMessage("not a file")
	d.send(input.State{Dropped: fstest.MapFS{"a": {}, "b": {}}})
	d.wantMessage("not a file")
	uitest.WriteFile(t, "a.png", blackPNG(t, 8, 8))
	uitest.WriteFile(t, "b.png", blackPNG(t, 8, 8))
	d.drop("a.png", "b.png")
	d.wantMessage("Drop a picture or a config by itself")
}

func TestEditsSurviveWhateverHappensToTheirFile(t *testing.T) {
	for name, text := range map[string]string{"emptied": "", "broken": "walls: [oops", "now a log": "tick,id,x,y\n1,a,0,0\n"} {
		t.Run(name, func(t *testing.T) {
			d := openScene(t, uitest.Couple)
			d.keys("Shift-ArrowRight")
			e, edited := d.current().Editor(), d.text()
			uitest.WriteFile(t, "scene.yaml", text)
			d.waitIdle()
			if e.Text() != edited || !e.Dirty() || !e.ModifiedExternally() {
				t.Errorf("the scene is now %q", e.Text())
			}
		})
	}
}

func TestADeletedFileIsUnsavedWork(t *testing.T) {
	d := openScene(t, uitest.Couple)
	uitest.Must(t, os.Remove("scene.yaml"))
	d.waitIdle()
	d.wantMessage("no longer on disk")
	if d.send(input.State{CloseRequested: true}); d.readyToClose() {
		t.Fatal("the window closed without asking")
	}
	d.keys("Enter")
	if text := d.wantFile("scene.yaml"); text != uitest.Couple || !d.readyToClose() {
		t.Errorf("the file is %q", text)
	}
}

func TestWhatCannotBeWrittenIsAMessage(t *testing.T) {
	d := openScene(t, uitest.Couple)
	uitest.Must(t, os.Mkdir("folder.yaml", 0o700))
	for name, want := range map[string]string{"folder.yaml": "not a regular file", "no/such.yaml": "cannot write", "": "type a name"} {
		d.keys("Ctrl-Shift-S")
		d.answer(name)
		d.wantMessage(want)
		d.keys("Escape")
	}

	doc, err := replays.Read(strings.Repeat("x", 300), strings.NewReader(uitest.Couple)) // too long for the name of an export
	uitest.Must(t, err)
	d.workspaces.Add(doc)
	d.keys("Home", "R")
	d.wantMessage("cannot write")
	d.keys("Escape", "G", "G")
	uitest.Poll(t, "the GIF to fail", func() bool { d.update(input.State{}); return !d.tasks.Writing() })
	d.wantMessage("cannot write")
	d.wantNoTempFiles()
}

func TestClosingKeepsEveryScenesWork(t *testing.T) {
	d := openScene(t, uitest.Couple)
	d.keys("Shift-ArrowRight")
	first := d.text()
	d.files.OpenBundled("door")
	d.keys("Home")
	hero, _ := d.current().Snapshot().Body("hero")
	d.mouse(d.current().Viewport().ToScreen(hero.Pos), true)
	d.mouse(d.layout.Canvas.Min, true) // the drag has not ended
	d.close()

	d.held.Down = false
	d.launch("tour", replays.Options{})
	d.wantMessage("unsaved work")
	recovered := map[string]string{}
	for _, work := range d.files.Recoverable() {
		d.files.Recover(work)
		d.waitIdle()
		recovered[d.current().Editor().Document().Title] = d.text()
	}
	if recovered["Couple"] != first || !strings.Contains(recovered["Door"], "entity: hero, drag:") {
		t.Errorf("recovered %q", recovered)
	}
}

func TestWorkSurvivesACrashAndAnotherEditor(t *testing.T) {
	const scene = "# By hand.\ntitle: Mine\nentities:\n  - {id: hero, player: true}   # us\n  - {id: wolf, at: [50.5, 0]}\n"
	d := openScene(t, scene)
	d.keys("Shift-ArrowRight")
	d.wantTitle("tick 1, hero sees 1, 0 findings, unsaved")

	d.launch("tour", replays.Options{}) // without closing the first app
	if n := len(d.files.Recoverable()); n != 1 {
		t.Fatalf("%d scenes were autosaved, want 1", n)
	}
	d.keys("M")
	d.clickText("Recover ")
	d.wantTitle("Mine: ")
	d.keys("Ctrl-S")
	d.wantFile("scene.yaml", scene+"\nscript:\n  - {tick: 1, entity: hero, drag: [[1, 0]]}\n")

	uitest.WriteFile(t, "scene.yaml", strings.Replace(scene, "Mine", "Theirs", 1))
	d.waitIdle()
	d.wantTitle("Theirs: ")
	d.keys("Ctrl-Z")
	d.wantTitle("Mine: ")

	// A file that cannot be read is not overwritten without a question.
	uitest.WriteFile(t, "scene.yaml", "walls: [oops")
	d.keys("Ctrl-S", "Escape")
	d.wantFile("scene.yaml", "oops")
	d.keys("Ctrl-S")
	d.click(display.V(735, 449))
	d.wantFile("scene.yaml", "title: Mine")
}

func TestASlowSceneDelaysNoOther(t *testing.T) {
	d := openScene(t, uitest.Couple)
	blocked := make(chan struct{})
	defer close(blocked)
	d.files.OpenBundled("door")
	d.current().Session().CopyHistory(func(*history.History) { <-blocked })
	d.update(uitest.Press(ebiten.KeyR))
	if !d.tasks.Writing() {
		t.Fatal("the recording has not started")
	}
	d.update(uitest.Press(ebiten.KeyEscape))
	if !d.current().Session().Starting() || d.tasks.Writing() {
		t.Error("the first tick has run, or Esc has waited for it")
	}
	d.workspaces.Show(d.workspaces.All()[0])
	d.keys("Period")
	d.wantTitle("Couple: A-2, tick 1, hero sees 1")
}

func TestNoFileThatIsReadIsReplaced(t *testing.T) {
	d, picture := newTestApp(t), blackPNG(t, 8, 8)
	uitest.WriteFile(t, "map.png", picture)
	uitest.WriteFile(t, "other.png", picture)
	uitest.WriteFile(t, "floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n")
	uitest.WriteFile(t, "scene.yaml", uitest.Couple+"map: {image: map.png, width: 10}\nlevel: {obj: floor.obj}\n")
	d.launch("scene.yaml", replays.Options{})
	for name, want := range map[string]string{"map.png": "is a picture", "other.png": "is a picture", "floor.obj": "this run reads"} {
		before := d.wantFile(name)
		d.keys("Ctrl-Shift-S")
		d.answer(name)
		d.keys("Enter") // which would confirm an ordinary replacement
		d.wantMessage(want)
		if d.keys("Escape"); d.wantFile(name) != before {
			t.Errorf("%s was replaced", name)
		}
	}

	d.keys("Home", "R", "Ctrl-O")
	d.answer("scene.aoiv")
	before := d.wantFile("scene.aoiv")
	if d.keys("Home", "R"); d.wantFile("scene.aoiv") != before || d.wantFile("scene-2.aoiv") == "" {
		t.Error("a recording replaced the recording that is open")
	}
}

func TestAnotherEncodingIsNotRewrittenWithoutAsking(t *testing.T) {
	const latin1 = "title: Caf\xe9\nentities: [{id: hero, player: true}]\n"
	d := openScene(t, latin1)
	d.keys("Shift-ArrowRight", "Ctrl-S")
	if !d.dialogs.IsOpen() || d.wantFile("scene.yaml") != latin1 {
		t.Fatal("the file was saved without a question")
	}
	d.click(display.V(735, 449))
	d.wantFile("scene.yaml", "Café", "drag:")
}

func TestADragOnALogIsUnsavedWork(t *testing.T) {
	d := openScene(t, "tick,id,x,y\n1,a,0,0\n2,a,0,0\n3,a,0,0\n")
	d.keys("Shift-ArrowRight")
	d.wantTitle("unsaved")
	if d.send(input.State{CloseRequested: true}); d.readyToClose() {
		t.Fatal("the window closed without asking")
	}
	if d.keys("Enter"); d.wantFile("scene.aoiv") == "" || !d.readyToClose() {
		t.Error("saving a recording did not let the window close")
	}
}

func TestTheFirstFilesErrorStaysInTheWindow(t *testing.T) {
	d := newTestApp(t)
	uitest.WriteFile(t, "bad.yaml", "walls: [oops")
	d.app = newApp(files.StartLoad("bad.yaml", replays.Options{}, nil), func(string) {})
	defer d.close()
	d.waitIdle()
	d.keys("Escape")
	d.wantMessage("bad.yaml:")
}
