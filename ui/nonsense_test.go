package ui

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/replays"
)

var nonsense = []string{
	"NaN", "1e308", "-1", "0", "0.001", "~", "[]", "{a: b", "1, 2, 3, 4, 5",
	"a\nb\x1b[0m\u202e", strings.Repeat("늑", 3000),
}

const everything = couple + `blocks: [{id: crate, at: [5, 9], shape: {kind: cube, size: [2, 2, 2]}}]
walls: [{id: gate, from: [20, -5], to: [20, 5], door: true}]
crowds: [{count: 3, area: [-9, -9, 9, 9], shape: {kind: capsule}}]
map: {image: map.png, width: 100}
`

// wantSavable checks that what is on show could be saved and opened again.
func (d *desk) wantSavable(after string) {
	d.t.Helper()
	if !d.doc.Unbounded() || d.settings.Level.File != "" {
		return
	}
	text, err := scenarioOf(d.doc).TextAt("saved.yaml", d.settings)
	if err == nil {
		_, err = replays.Read("saved.yaml", strings.NewReader(text))
	}
	if err != nil {
		d.t.Errorf("after %.80q: %.200v", after, err)
	}
}

func TestNonsenseInASettingIsRefusedOrRuns(t *testing.T) {
	d := newDesk(t, everything)
	for _, key := range slices.Concat(panelSettings, networkSettings, solverSettings, auditSettings) {
		for _, text := range nonsense {
			d.overlay.say("")
			d.commit(key, text)
			d.settle()
			if len(d.done) > 0 {
				d.wantSavable(fmt.Sprint(key, "=", text))
				d.do(undo)
			} else if setting, _ := settings.Lookup(key); d.overlay.message == "" && text != setting.Get(d.settings) {
				t.Errorf("%s=%.20q was ignored in silence", key, text)
			}
		}
	}
}

func TestNonsenseInAPropertyIsRefusedOrRuns(t *testing.T) {
	d := newDesk(t, everything)
	d.do(build)
	for _, section := range []yamledit.Section{"", yamledit.Entities, yamledit.Blocks, yamledit.Walls, yamledit.Crowds} {
		for _, p := range d.properties(d.draft().Item(yamledit.Ref{Section: section})) {
			for _, text := range nonsense {
				d.picked = yamledit.Ref{Section: section}
				d.do(&action{do: p.change})
				asked := d.overlay.modal()
				if asked {
					d.answer(text)
				}
				d.overlay.show(nil)
				if len(d.done) > 0 {
					d.wantSavable(fmt.Sprint(section, " ", p.name, "=", text))
					d.do(undo)
				}
				if !asked {
					break
				}
			}
		}
	}
}

// Keys and the mouse are used in any order, so that one often comes in the middle of the other.
func TestAnyOrderOfInputLeavesASoundScene(t *testing.T) {
	slow := []*action{search, sweep, heatMap, reveal, loop, record, filmIt, toEnd}
	var keys []*action
	for action := range allActions {
		if action.do != nil && !slices.Contains(slow, action) {
			keys = append(keys, action)
		}
	}
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d, dice := newDesk(t, everything), rand.New(rand.NewPCG(seed, 0))
			for range 500 {
				d.fumble(dice, keys)
				d.settle()
			}
			for _, w := range d.shelf {
				d.show(w)
				d.wantSavable("it all")
			}
		})
	}
}

func (d *desk) fumble(dice *rand.Rand, keys []*action) {
	in := func(r display.Rect) display.Vec {
		return r.Min.Add(display.V(dice.Float64()*r.Width(), dice.Float64()*r.Height()))
	}
	_, typing := d.overlay.sheet.(form)
	switch n, bodies := dice.IntN(10), d.view.Snapshot.World.Bodies; {
	case typing && n < 5:
		d.answer(nonsense[dice.IntN(len(nonsense))])
	case d.overlay.modal():
		d.dismiss()
	case n < 3:
		keys[dice.IntN(len(keys))].do(d.app)
	case n < 4 && d.building:
		d.tool, d.sketch = tools[dice.IntN(len(tools))], nil
	case n < 5 && len(bodies) > 0:
		d.point(d.screen(bodies[dice.IntN(len(bodies))].Pos), !d.pointer.down)
	case n < 6:
		d.pointer.wheel = display.V(0, dice.NormFloat64()*4)
		d.point(d.pointer.at, d.pointer.down)
	case n < 8:
		d.point(in(d.layout.Canvas), dice.IntN(3) > 0)
	default:
		d.point(in(d.list.Bounds), dice.IntN(2) > 0)
	}
}

func TestEnterInTheMiddleOfADragAddsNothing(t *testing.T) {
	d := newDesk(t, everything)
	d.do(build)
	for _, tool := range tools {
		if tool.stroke.dragged() {
			d.tool = tool
			d.point(d.canvas().Centre(), true)
			d.do(finish)
			d.point(d.canvas().Centre(), false)
		}
	}
	if d.dirty() {
		t.Error(textOf(d.doc))
	}
}
