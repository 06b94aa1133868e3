package editor_test

import (
	"errors"
	"strings"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/replays"
	"aoiviz/ui/internal/editor"
	"aoiviz/ui/internal/uitest"
)

func TestADragIsOneUndoStep(t *testing.T) {
	e := uitest.New(t).Open(uitest.Couple).Editor()
	e.Group(true)
	e.Place(1, "wolf", geom.Point{X: 100})
	e.Place(3, "wolf", geom.Point{X: 200})
	uitest.Must(t, e.CommitDrag())
	e.Group(false)
	dragged := e.Text()
	if !strings.Contains(dragged, "{tick: 1, entity: wolf, drag: [[1, 0], [1, 0], [2, 0]]}") || !e.Dirty() {
		t.Fatalf("the text is %q", dragged)
	}
	if found, err := e.Undo(); !found || err != nil || e.Text() != uitest.Couple || e.Dirty() {
		t.Errorf("after undo: %t, %v, %q", found, err, e.Text())
	}
	if found, _ := e.Undo(); found {
		t.Error("there was a second undo step")
	}
	if found, err := e.Redo(); !found || err != nil || e.Text() != dragged {
		t.Errorf("after redo: %t, %v, %q", found, err, e.Text())
	}
}

func TestALogKeepsItsEditsAsCommands(t *testing.T) {
	env := uitest.New(t)
	w := env.Open("tick,id,x,y\n0,a,0,0\n1,a,0,0\n")
	e := w.Editor()
	if err := e.EditInitialState(func(*yamledit.Editor) {}); !errors.Is(err, editor.ErrReadOnly) || e.Editable() {
		t.Errorf("editing a log's text gave %v", err)
	}
	wantX := func(cm int32) {
		t.Helper()
		env.Settle()
		if b, _ := w.Snapshot().Body("a"); b.Pos.X != cm || e.Dirty() != (cm != 0) {
			t.Errorf("a is at %v, want x = %d; dirty is %t", b.Pos, cm, e.Dirty())
		}
	}
	w.Playback().Seek(1)
	e.Place(1, "a", geom.Point{X: 700})
	uitest.Must(t, e.CommitDrag())
	wantX(700)
	uitest.Must(t, e.SetSetting(settings.Strategy, "b"))
	wantX(700)
	w.Undo()
	w.Undo()
	wantX(0)
}

func TestDeletingAnEntityKeepsTheStepsThatOnlyMentionIt(t *testing.T) {
	e := uitest.New(t).Open(`entities:
  - {id: ship}
  - {id: ward}
  - {id: hero, player: true}
script:
  - {tick: 1, entity: hero, set: {parent: ship, team: blue, eyes: [ship]}}
  - {tick: 2, spawn: {id: gull, parent: ship}}
  - {tick: 3, entity: hero, set: {eyes: [ship, ward]}}
  - {tick: 4, caption: Ahoy, camera: {follow: ship, width: 20}}
  - {tick: 5, select: [hero, ship]}
  - {tick: 6, entity: hero, attack: ship}
`).Editor()
	uitest.Must(t, e.EditInitialState(func(text *yamledit.Editor) { text.Delete(text.FindEntity("ship")) }))
	if !strings.HasSuffix(e.Text(), `script:
  - {tick: 1, entity: hero, set: {parent: "", team: blue, eyes: []}}
  - {tick: 2, spawn: {id: gull}}
  - {tick: 3, entity: hero, set: {eyes: [ward]}}
  - {tick: 4, caption: Ahoy}
`) {
		t.Errorf("the scene is\n%s", e.Text())
	}
}

func TestTheRadiiCanBeTypedInEitherOrder(t *testing.T) {
	for _, c := range []struct {
		key              settings.Key
		value            string
		enterCm, leaveCm int32
	}{
		{settings.Enter, "45", 4500, 5500},
		{settings.Enter, "100", 10000, 11000},
		{settings.Enter, "10", 1000, 1100},
		{settings.Leave, "20", 2000, 2000},
	} {
		e := uitest.New(t).Open("aoi: {enter: 50, leave: 55}").Editor()
		uitest.Must(t, e.SetSetting(c.key, c.value))
		if got := e.Settings().Engine.Interest; got.EnterCm != c.enterCm || got.LeaveCm != c.leaveCm {
			t.Errorf("%s=%s gives %d and %d cm, want %d and %d", c.key, c.value, got.EnterCm, got.LeaveCm, c.enterCm, c.leaveCm)
		}
	}
}

// An edit reads only the entities that have changed, so what they depend on must still be checked.
func TestAnEditGivesWhatTheSavedFileWouldGive(t *testing.T) {
	e := uitest.New(t).Open(`fields: {position: nearby, hp: nearby}
entities:
  - {id: a, at: [1, 2], hp: 3, cap: 4}
  - {id: pet, owner: a}
  - {id: c, player: true}
  - {id: d}
`).Editor()
	entity := func(i int) yamledit.Ref { return yamledit.Ref{Section: yamledit.Entities, Index: i} }
	for i, c := range []struct {
		edit    func(*yamledit.Editor)
		refused bool
	}{
		{func(text *yamledit.Editor) { text.Set(entity(3), "at", "[5, 5]") }, false},
		{func(text *yamledit.Editor) { text.Set(entity(2), "team", "red") }, false},
		{func(text *yamledit.Editor) { text.SetTop("fields.cap", "nearby") }, false},
		{func(text *yamledit.Editor) { text.Set(entity(0), "id", "z") }, true},
		{func(text *yamledit.Editor) { text.SetTop("fields.hp", "") }, true},
		{func(text *yamledit.Editor) { text.Set(entity(3), "id", "c") }, true},
		{func(text *yamledit.Editor) { text.Insert(yamledit.Entities, 0, "{id: first}") }, false},
	} {
		if err := e.EditInitialState(c.edit); (err != nil) != c.refused {
			t.Fatalf("edit %d gave the error %v", i, err)
		}
		saved, err := replays.Read("scene", strings.NewReader(e.Text()))
		uitest.Must(t, err)
		if doc := e.Document(); !doc.SameStep(saved, 0) || doc.InitialBounds != saved.InitialBounds || e.Scenario().String() != e.Text() {
			t.Errorf("after edit %d, the document differs from its text:\n%s", i, e.Text())
		}
	}
}
