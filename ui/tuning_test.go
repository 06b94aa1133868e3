package ui

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"os"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/render"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/playback"
	"aoiviz/ui/internal/uitest"
)

// In the raid, the rogue is hidden until tick 12.
const raid = `
ticks: 20
entities:
  - {id: boss, at: [40, 0]}
  - {id: rogue, player: true, team: red, hidden: true, at: [9, 9]}
  - {id: tank, player: true, team: blue}
  - {id: healer12, player: true, team: blue, at: [-30, 0]}
script: [{tick: 12, entity: rogue, set: {hidden: false}}]
`

// controlIn moves the pointer over an area until a control's tooltip contains some text, and returns that place.
func (d *testApp) controlIn(area display.Rect, tip string) display.Vec {
	d.t.Helper()
	for y := area.Min.Y + 5; y < area.Max.Y; y += 11 {
		if at, found := d.findControl(display.V(area.Min.X+5, y), display.V(area.Max.X, y), 13, tip); found {
			return at
		}
	}
	d.t.Fatalf("no control says %q", tip)
	panic("unreachable")
}

func (d *testApp) matrixArea() display.Rect {
	side := d.docks().Right.Area()
	return side.CutBottom(side.Height() * 0.6)
}

func TestPinningAnExpectationFromTheMatrix(t *testing.T) {
	d := openScene(t, raid)
	canvas := d.layout.Canvas
	d.keys("I")
	if d.layout.Canvas != canvas {
		t.Errorf("the matrix has moved the map from %v to %v", canvas, d.layout.Canvas)
	}
	d.controlIn(d.matrixArea(), "tank sees boss")
	d.controlIn(d.matrixArea(), "healer12 does not see boss")
	d.click(d.controlIn(d.matrixArea(), "healer12 does not see rogue"))
	if a := d.current().Snapshot().Answer; a == nil || a.Observer != "healer12" || a.Subject != "rogue" || *a.Stage != "relation" {
		t.Fatalf("the click explains %+v", a)
	}

	footer := new(d.matrixArea()).CutBottom(30)
	d.current().Playback().SetLoop(&playback.Range{First: 0, Last: 11})
	d.click(d.controlIn(footer, "whom the expectation is for"))
	d.keys("ArrowDown", "Enter")
	d.click(d.controlIn(footer, "add the expectation that on ticks 0 to 11, team blue must not see rogue"))
	if !strings.Contains(d.text(), "{tick: 0, until: 11, team: blue, hides: [rogue]}") || d.current().Session().Result().Run.Timeline.Unmet() != nil {
		t.Fatalf("after pinning:\n%s", d.text())
	}
	d.click(d.controlIn(footer, "remove the expectation"))
	d.current().Playback().SetLoop(&playback.Range{First: 0, Last: 15})
	d.click(d.controlIn(footer, "must not see rogue"))
	d.keys("N")
	if snap := d.current().Snapshot(); snap.Tick != 12 || snap.Focus.Observer != "tank" || strings.Contains(d.text(), "until: 11") {
		t.Errorf("the failure is on tick %d, for %s:\n%s", snap.Tick, snap.Focus.Observer, d.text())
	}
}

func TestTheMatrixDrawsOnlyWhatIsInView(t *testing.T) {
	d := openScene(t, "ticks: 1\nnet: {enabled: false}\noracle: {enabled: false}\ncrowds: [{id: p, count: 3000, area: [0, 0, 3000, 3000], players: 1, team: blue}]")
	before := len(d.list.Ops)
	if d.keys("I"); len(d.list.Ops) > before+1500 {
		t.Errorf("the matrix adds %d operations", len(d.list.Ops)-before)
	}
	d.held.Pointer = d.matrixArea().Centre().Add(display.V(0, 20))
	tipAfterScrolling := func(notches int) string {
		d.send(input.State{}, input.State{Wheel: display.V(0, -float64(notches))})
		return d.hit.Tip
	}
	var start, down, across [2]int
	for i, pair := range []*[2]int{&start, &down, &across} {
		d.held.Shift = pair == &across
		tip := strings.Replace(tipAfterScrolling(10*i), "does not see", "sees", 1)
		if _, err := fmt.Sscanf(tip, "p-%d sees p-%d", &pair[0], &pair[1]); err != nil {
			t.Fatalf("the tooltip is %q", tip)
		}
	}
	if down[0] <= start[0] || down[1] != start[1] || across[0] != down[0] || across[1] <= down[1] {
		t.Errorf("the cell under the pointer was %v, then %v, then %v", start, down, across)
	}
}

func TestTuningTheRadii(t *testing.T) {
	d := openScene(t, "ticks: 20\ncrowds: [{count: 40, area: [-60, -60, 60, 60], players: 0.2, speed: 6}]")
	worst := func() int {
		doc := *d.current().Editor().Document()
		doc.Settings = d.current().Editor().Settings()
		return check.Run(&doc, func(int, int) {}).Metrics.BytesP99Worst
	}
	before, settings := worst(), d.current().Editor().Settings().Engine.Interest
	d.update(uitest.Press(tuneRadii.keys[0].Key))
	if d.keys("Escape"); d.dialogs.IsOpen() {
		t.Fatal("Esc did not cancel the search")
	}

	d.keys("W")
	point := d.controlIn(display.R(250, 250, 560, 220), "The busiest client")
	if d.drag(point, display.V(300, 370)); d.current().Editor().Dirty() {
		t.Error("dragging the budget line from a point has applied that point")
	}
	d.click(d.controlIn(display.R(850, 650, 250, 30), "measure more settings"))
	d.click(display.V(880, 384)) // Apply
	if after := d.current().Editor().Settings().Engine.Interest; after.EnterCm >= settings.EnterCm || worst() > before*3/4 {
		t.Fatalf("the enter radius is %d cm, and the busiest client gets %d bytes in place of %d", after.EnterCm, worst(), before)
	}
	d.keys("Escape", "Ctrl-Z")
	if after := d.current().Editor().Settings().Engine.Interest; after.EnterCm != settings.EnterCm || after.LeaveCm != settings.LeaveCm {
		t.Errorf("one undo gives %d and %d cm", after.EnterCm, after.LeaveCm)
	}
}

func TestTuningAndTheMatrixOnAServersLog(t *testing.T) {
	d := openBundled(t, "server-log")
	d.keys("Home", "W")
	before := d.current().Editor().Settings().Engine.Interest
	d.drag(display.V(300, 260), display.V(300, 380))
	d.keys("Enter", "Escape")
	if after := d.current().Editor().Settings().Engine.Interest; after.EnterCm >= before.EnterCm {
		t.Errorf("the enter radius is %d cm, and was %d cm; the toast says %q", after.EnterCm, before.EnterCm, d.toast.Message())
	}
	d.keys("I")
	d.controlIn(d.matrixArea(), " see")
}

func TestTheGIFDialog(t *testing.T) {
	d := openScene(t, strings.Replace(raid, "script: [", "script: [{tick: 0, caption: Hello, select: [tank, rogue]}, ", 1))
	wait := func() {
		uitest.Poll(t, "the GIF", func() bool { d.update(input.State{}); return !d.tasks.Update() })
		d.redraw()
	}
	row := func(i int) display.Vec { return display.V(330, 213+24*float64(i)) }
	set := func(i int, text string) { d.click(row(i)); d.answer(text) }
	pick := func(i, down int) {
		d.click(row(i))
		d.keys(strings.Fields(strings.Repeat("ArrowDown ", down) + "Enter")...)
	}

	d.keys("Shift-G")
	set(2, "4")
	wait()
	d.keys("Enter")
	wait()
	doc := d.current().Editor().Document()
	var want bytes.Buffer
	quiet := func(int, int) error { return nil }
	export, err := render.NewGIFExport(history.New(doc, doc.Settings.Engine, 0), render.ExportOptions{Size: image.Pt(960, 540)}, 0, 4, quiet)
	uitest.Must(t, err)
	uitest.Must(t, export.WriteGIF(&want, image.Pt(960, 540), export.MaxRate(), quiet))
	if d.wantFile("scene.gif") != want.String() {
		t.Error("the dialog's GIF differs from the render command's")
	}

	uitest.Must(t, os.Link("scene.yaml", "link.gif"))
	d.keys("Shift-G")
	for name, problem := range map[string]string{"link.gif": "is the input", "scene.gif": "exists already", "a.png": "in .gif"} {
		set(0, name)
		d.keys("Enter")
		d.wantMessage(problem)
	}
	d.wantFile("scene.yaml", "rogue")
	set(0, "b.gif")
	set(1, "99")
	d.wantMessage("expected a tick from 0 to 19")
	d.answer("17")
	previews := map[string]bool{}
	changes := []func(){func() {}, func() { pick(3, 1) }, func() { pick(6, 3) }, func() { d.click(row(7)) }, func() { d.click(row(8)) }, func() { d.click(row(10)) }}
	for _, change := range changes {
		change()
		wait()
		for _, op := range d.list.Ops {
			if op.Kind == display.KindImage {
				previews[string(op.Image.Pix)] = true
			}
		}
	}
	if len(previews) != len(changes) {
		t.Errorf("%d sets of choices gave %d previews", len(changes), len(previews))
	}
	d.keys("Enter")
	wait()
	if config, err := gif.DecodeConfig(strings.NewReader(d.wantFile("b.gif"))); err != nil || config.Width != 1280 {
		t.Errorf("%+v, %v", config, err)
	}
}

func TestTheGIFDialogWarnsOfACaptionThatItsPreviewDoesNotShow(t *testing.T) {
	d := openScene(t, "ticks: 9\nentities: [{id: a, player: true}]\nscript: [{tick: 8, caption: Fire 🔥}]")
	d.keys("Shift-G")
	d.toast.Show("") // the script track has warned already
	uitest.Poll(t, "the preview", func() bool { d.update(input.State{}); return !d.tasks.Update() })
	if d.redraw(); !slices.ContainsFunc(d.list.Texts, func(run display.TextRun) bool { return strings.Contains(run.Text, "no glyph for U+1F525") }) {
		t.Error("the dialog has no warning")
	}
	d.keys("Enter")
	uitest.Poll(t, "the GIF", func() bool { d.update(input.State{}); return !d.tasks.Update() })
	d.wantMessage("no glyph for U+1F525")
}
