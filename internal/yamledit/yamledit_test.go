package yamledit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"aoiviz/engine/geom"
	"aoiviz/internal/textfmt"
)

const handWritten = `# An ambush.
title: Ambush   # for now
aoi: {enter: 30}

entities:
  # Ours.
  - id: hero   # the player
    player: true

  # Theirs.
  - &foe {id: thief, at: [40, 0], owner: hero}
script:
  - {tick: 2, entity: thief, drag: [[1, 0], [2, 0], [3, 0]]}
  - {tick: 9, entity: hero, attack: thief}  # it fails
expect:
  - {tick: 3, observer: hero, sees: [thief.hp, hero2]}
# The end.
`

// Each edit is given with the replacements that it makes in the text: all the rest must stay.
func TestAnEditTouchesOnlyItsOwnLines(t *testing.T) {
	hero, thief, at := Ref{Entities, 0}, Ref{Entities, 1}, []geom.Point{{X: 705, Y: -1}}
	for name, c := range map[string]struct {
		edit    func(*Editor)
		changes []string
	}{
		"a key in a block":    {func(e *Editor) { e.Set(hero, "team", "red") }, []string{"player: true\n", "player: true\n    team: red\n"}},
		"a key in braces":     {func(e *Editor) { e.Set(thief, "shape.radius", "2") }, []string{"owner: hero}", "owner: hero, shape: {radius: 2}}"}},
		"no key":              {func(e *Editor) { e.Set(thief, "owner", "") }, []string{", owner: hero", ""}},
		"a setting":           {func(e *Editor) { e.SetTop("aoi.leave", "33") }, []string{"enter: 30", "enter: 30, leave: 33"}},
		"a commented value":   {func(e *Editor) { e.SetTop("title", Quote("A: B")) }, []string{"Ambush   #", "'A: B' #"}},
		"a new section":       {func(e *Editor) { e.Add(Walls, "{from: [0, 0], to: [1, 1]}") }, []string{"30}\n", "30}\n\nwalls:\n  - {from: [0, 0], to: [1, 1]}\n"}},
		"a step in order":     {func(e *Editor) { e.Step(Script, 5, "despawn: thief") }, []string{"]]}\n", "]]}\n  - {tick: 5, despawn: thief}\n"}},
		"a drag that goes on": {func(e *Editor) { e.Drag("thief", 5, at) }, []string{"[3, 0]]", "[3, 0], [7.05, -0.01]]"}},
		"a drag in the past":  {func(e *Editor) { e.Drag("thief", 3, at) }, []string{"[2, 0], [3, 0]]", "[7.05, -0.01]]"}},
		"a pin the other way": {func(e *Editor) { e.ToggleExpectation(Expectation{Tick: 3, Observer: "hero", Subject: "hero2"}) }, []string{", hero2]}\n", "]}\n  - {tick: 3, observer: hero, hides: [hero2]}\n"}},
		"a pin that is there": {func(e *Editor) {
			e.ToggleExpectation(Expectation{Tick: 3, Observer: "hero", Subject: "hero2", Sees: true})
		}, []string{", hero2]", "]"}},
		"a name that YAML reads as a value": {func(e *Editor) { e.Rename(thief, "null") },
			[]string{"id: thief", `id: "null"`, "entity: thief", `entity: "null"`, "attack: thief}  #", `attack: "null"} #`, "thief.hp", "null.hp"}},
		"all that names it": {func(e *Editor) { e.Delete(thief) }, []string{handWritten[strings.Index(handWritten, "  - &foe"):strings.Index(handWritten, "expect")], "", "thief.hp, ", ""}},
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			e, _ := Parse(strings.ReplaceAll(handWritten, "\n", eol))
			want := strings.ReplaceAll(strings.NewReplacer(c.changes...).Replace(handWritten), "\n", eol)
			if c.edit(e); e.Err() != nil || e.String() != want {
				t.Errorf("%s: %v\n%s\nwant\n%s", name, e.Err(), e, want)
			}
		}
	}
}

func TestADragInALoopKeepsTheLapsBeforeIt(t *testing.T) {
	e, _ := Parse("script:\n  - {tick: 10, entity: a, drag: [[7, 0], [4, 0]], loop: 5}\n")
	if e.Drag("a", 15, []geom.Point{{X: 100}}); e.String() != "script:\n  - {tick: 10, entity: a, drag: [[7, 0], [4, 0], [4, 0], [7, 0], [7, 0], [1, 0]]}\n" {
		t.Error(e)
	}
}

func TestBracesAreLaidOutInLines(t *testing.T) {
	const want = "ticks: 5\nentities:\n  - {id: \"1\", at: [1, 2]}\n  - {id: b}\n"
	for _, text := range []string{`{"ticks": 5, "entities": [{"id": "1", "at": [1, 2]}]}`, "ticks: 5\nentities: [{id: \"1\", at: [1, 2]}]"} {
		e, _ := Parse(text)
		if e.Add(Entities, "{id: b}"); e.String() != want {
			t.Errorf("%v\n%s", e.Err(), e)
		}
	}
}

func TestWhatIsSharedStaysAsItWasForTheOthers(t *testing.T) {
	e, _ := Parse("entities:\n  - {id: a, shape: &s {kind: sphere, radius: 1}}\n  - {id: b, shape: *s}\n")
	e.Set(Ref{Entities, 1}, "shape.radius", "2")
	if a, b := e.Item(Ref{Entities, 0}), e.Item(Ref{Entities, 1}); a.Text("shape.radius") != "1" || b.Text("shape.radius") != "2" || b.Text("shape.kind") != "sphere" {
		t.Errorf("%v\n%s", e.Err(), e)
	}
}

func TestRetimingMovesAStepWithItsComments(t *testing.T) {
	const a, b, c = "  # First.\n  - {tick: %d, hold: 1} # a\n", "  - {tick: 5, hold: 2}\n", "  - tick: 9\n    hold: 3\n"
	before := "script:\n" + fmt.Sprintf(a, 2) + b + c
	e, _ := Parse(before)
	refs := e.Retime([]Ref{{Script, 0}}, 5)
	if want := "script:\n" + b + fmt.Sprintf(a, 7) + c; e.String() != want || refs[0].Index != 1 {
		t.Errorf("%v %v\n%s", e.Err(), refs, e)
	}
	if e.Retime(refs, -5); e.String() != before {
		t.Errorf("%v\n%s", e.Err(), e)
	}
}

func TestPastedItemsGetFreeIDsAndKeepTheirSteps(t *testing.T) {
	e, _ := Parse(handWritten)
	copied, _ := Parse(e.Copy(e.Items(Entities)))
	added := e.Paste(copied)
	want := strings.NewReplacer(
		"script:", "  - id: hero2 # the player\n    player: true\n  - {id: thief2, at: [40, 0], owner: hero2}\nscript:",
		"]]}\n", "]]}\n  - {tick: 2, entity: thief2, drag: [[1, 0], [2, 0], [3, 0]]}\n",
		"fails\n", "fails\n  - {tick: 9, entity: hero2, attack: thief2} # it fails\n").Replace(handWritten)
	if e.Err() != nil || e.String() != want || len(added) != 4 {
		t.Errorf("%v %v\n%s\nwant\n%s", e.Err(), added, e, want)
	}
}

// describe lists what the scenario reader uses of each node.
func describe(e *Editor) string {
	var out strings.Builder
	walk(expand(e.src.root), func(n *yaml.Node) { fmt.Fprintln(&out, n.Line, n.Kind, n.Tag, n.Value, len(n.Content)) })
	return out.String()
}

func TestParsingIncrementallyGivesWhatAWholeParseGives(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		e, _ := Parse(handWritten)
		texts := []string{handWritten}
		for range 30 {
			s := sections[rng.IntN(len(sections))]
			r := Ref{s, rng.IntN(e.Len(s) + 1)}
			switch rng.IntN(7) {
			case 0, 1:
				e.Insert(s, r.Index, fmt.Sprintf("{id: n%d, tick: %d}", rng.IntN(9), rng.IntN(9)))
			case 2:
				e.Batch(func() {
					e.Set(r, "shape.radius", fmt.Sprint(rng.IntN(9)))
					e.Set(Ref{s, 0}, "team", fmt.Sprint(rng.IntN(9)))
				})
			case 3:
				e.Remove(s, func(Item) bool { return rng.IntN(3) == 0 })
			case 4:
				e.Retime(Refs(e.Items(Script)[:min(e.Len(Script), 2)]), rng.IntN(9)-4)
			case 5:
				e.SetTop("about", textfmt.Either(rng.IntN(2) == 0, "x", ""))
			default:
				_ = e.Reset(texts[rng.IntN(len(texts))]) // Err is checked below
			}
			whole, _ := Parse(e.String())
			if e.Err() != nil || describe(e) != describe(whole) {
				t.Fatalf("%v after\n%s\nbecame\n%s", e.Err(), texts[len(texts)-1], e)
			}
			texts = append(texts, e.String())
		}
	}
}
