package ui

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func blackPNG(t *testing.T, width, height int) string {
	var picture bytes.Buffer
	must(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, width, height))))
	return picture.String()
}

func TestABadFileIsAMessageAndChangesNothing(t *testing.T) {
	d := newDesk(t, couple)
	for _, c := range []struct{ text, want string }{
		{"", "empty"},
		{"\x00\x01\x02", "control characters"},
		{"walls: [oops", "bad.yaml:"},
		{"level: {obj: gone.obj}", "gone.obj"},
		{blackPNG(t, 9000, 1), "picture limit"},
		{blackPNG(t, 90, 90)[:50], "the map bad.yaml"},
	} {
		d.put("bad.yaml", c.text)
		d.do(openFile)
		d.answer("bad.yaml")
		d.wantSaid(c.want)
		if textOf(d.doc) != couple {
			t.Fatalf("after %q, the scene is %q", c.want, textOf(d.doc))
		}
	}
}

func TestAMissingMapIsSaidForAsLongAsItIsMissing(t *testing.T) {
	d := newDesk(t, couple+"map: {image: gone.png, width: 10}")
	d.do(dismiss)
	d.wantSaid("The map gone.png")
}

func TestDropsThatCannotBeOpened(t *testing.T) {
	d := newDesk(t, couple)
	d.openDropped(fstest.MapFS{})
	d.wantSaid("not a file")
	d.openDropped(fstest.MapFS{"a": {}, "b": {}})
	d.wantSaid("one file at a time")
}

func TestEditsOutliveWhatHappensToTheirFile(t *testing.T) {
	for name, text := range map[string]string{"emptied": "", "broken": "walls: [oops", "now a log": "tick,id,x,y\n1,a,0,0\n"} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, couple)
			d.edit()
			mine, edited := d.workspace, textOf(d.doc)
			d.put("scene.yaml", text)
			d.settle()
			if textOf(mine.doc) != edited || !mine.dirty() || !mine.overtaken {
				t.Errorf("the scene is now %q", textOf(mine.doc))
			}
		})
	}
}

func TestADeletedFileIsUnsavedWork(t *testing.T) {
	d := newDesk(t, couple)
	must(t, os.Remove("scene.yaml"))
	d.settle()
	d.wantSaid("no longer on disk")
	d.closing = true
	if d.mayClose() {
		t.Fatal("it closed without asking")
	}
	d.overlay.sheet.(dialog).accept(d.app)
	if text, _ := os.ReadFile("scene.yaml"); string(text) != couple || !d.mayClose() {
		t.Errorf("the file is %q", text)
	}
}

func TestWhatCannotBeWrittenIsAMessage(t *testing.T) {
	d := newDesk(t, couple)
	must(t, os.Mkdir("folder.yaml", 0o700))
	for name, want := range map[string]string{"folder.yaml": "not a regular file", "no/such.yaml": "cannot write", "": "type a name"} {
		d.do(saveAs)
		d.answer(name)
		d.wantSaid(want)
	}
	d.do(dismiss)

	d.doc.Name = strings.Repeat("x", 300) // too long for the name of an export
	d.do(record)
	d.wantSaid("cannot write")
	d.do(dismiss, filmIt, filmIt)
	d.until("the GIF to fail", func() bool { return len(d.chores) == 0 })
	d.wantSaid("cannot write")
	d.wantNoDrafts()
}

func TestASignalKeepsEveryScenesWork(t *testing.T) {
	d := newDesk(t, couple)
	d.edit()
	first := textOf(d.doc)
	d.visit("door")
	d.settle()
	hero, _ := d.view.Snapshot.Body("hero")
	d.point(d.screen(hero.Pos), true)
	d.point(d.canvas().Min, true) // and it is still being dragged
	d.close()

	d.launch("tour")
	kept := map[string]string{}
	for _, s := range d.stashes() {
		d.recover(s)
		d.settle()
		kept[d.doc.Title] = textOf(d.doc)
	}
	if kept["Couple"] != first || !strings.Contains(kept["Door"], "entity: hero, drag:") {
		t.Errorf("recovered %q", kept)
	}
}

func TestABusyDiskHoldsUpNoEdit(t *testing.T) {
	d := newDesk(t, couple)
	kept := func() (texts string) {
		names, _ := filepath.Glob(keptPath("unsaved/*.json")) // the pattern is sound
		for _, name := range names {
			text, err := os.ReadFile(name)
			must(t, err)
			texts += string(text)
		}
		return texts
	}
	busy := make(chan struct{})
	d.keeper.queue(func() error { <-busy; return nil })
	for range 2 {
		d.nudge(100, 0)
		d.checked = time.Time{}
		d.until("the edit", d.caughtUp)
	}
	early := kept()
	close(busy)
	d.until("the disk", d.keeper.idle)
	d.settle()
	if late := kept(); early != "" || !strings.Contains(late, "[2, 0]") {
		t.Errorf("kept %q while the disk was busy, and %q after", early, late)
	}
	d.do(save)
	if left := kept(); left != "" {
		t.Errorf("%q is kept after saving", left)
	}
}

func TestWorkThatCannotBeKeptIsAMessage(t *testing.T) {
	d := newDesk(t, couple)
	d.put(keptPath("unsaved"), "a file, where the folder should be")
	d.edit()
	d.settle()
	d.wantSaid("would not survive a crash")
}

func TestASlowSceneHoldsUpNoOther(t *testing.T) {
	d := newDesk(t, couple)
	stuck := make(chan struct{})
	defer close(stuck)
	d.visit("door")
	d.change(func(*runs) { <-stuck })
	d.record()
	d.until("the request to go", func() bool { return len(d.changes) == 0 })
	d.dismiss()
	if !d.starting() || len(d.chores) > 0 {
		t.Error("the first tick has run, or Esc has waited for it")
	}
	d.show(d.shelf[0])
	d.do(stepOn)
	if m := d.view.Snapshot; m.Tick != 1 || m.VisibleCount != 1 {
		t.Errorf("on tick %d, hero sees %d", m.Tick, m.VisibleCount)
	}
}
