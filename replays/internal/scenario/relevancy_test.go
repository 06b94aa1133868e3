package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/engine"
)

// chain lists entities e0 to e<depth>. Each is the parent of the next, except that e<gap> has no parent.
func chain(depth, gap int) string {
	text := "entities:\n  - {id: e0}\n"
	for i := 1; i <= depth; i++ {
		if i == gap {
			text += fmt.Sprintf("  - {id: e%d}\n", i)
		} else {
			text += fmt.Sprintf("  - {id: e%d, parent: e%d}\n", i, i-1)
		}
	}
	return text
}

func TestBadLinksAreErrorsWithTheirLine(t *testing.T) {
	mustParse(t, chain(32, 0))
	for _, c := range []struct{ text, line, cause string }{
		{"entities:\n  - {id: a, parent: b}\n  - id: b\n    parent: a", "file:4", "cycle (b → a → b)"},
		{"entities:\n  - {id: a, parent: a}", "file:2", "cycle (a → a)"},
		{chain(2, 0) + "script:\n  - {tick: 3, entity: e0, set: {parent: e2}}", "file:6", "cycle"},
		{chain(33, 0), "file:35", "limit of 32 deep"},
		{chain(33, 9) + "script:\n  - {entity: e9, set: {parent: e8}}", "file:37", "limit of 32 deep"},
		{"entities:\n  - {id: horse}\n  - {id: a, parent: hose}", "file:3", "no entity is called"},
		{"entities:\n  - {id: a, eyes: [ward]}", "file:2", "no entity is called"},
		{"entities:\n  - {id: a, eyes: [" + strings.Repeat("a, ", 64) + "a]}", "file:2", "limit of 64 eyes"},
		{"entities:\n  - {id: a, cap: -1}", "file:2", "a whole number from 0"},
		{"entities:\n  - {id: a, seen_within: -1}", "file:2", "a length"},
		{"entities:\n  - {id: a, always: tem}", "file:2", "team"},
		{"ticks: 1\naoi: {cap: -1}", "file:2", "a whole number from 0"},
	} {
		if _, err := parse(c.text); err == nil || !strings.HasPrefix(err.Error(), c.line+":") || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q at %s for\n%s", err, c.cause, c.line, c.text)
		}
	}
}

func TestASetAfterADespawnDoesNotAttachAChildAgain(t *testing.T) {
	wantPositions(t, mustParse(t, `
ticks: 3
entities: [{id: rider, at: [0, 1], parent: horse}, {id: horse}]
script:
  - {tick: 1, entity: horse, teleport: [5, 0]}
  - {tick: 2, despawn: horse}
  - {tick: 2, spawn: {id: horse, parent: rider}}
  - {tick: 2, entity: rider, set: {team: red}}
  - {tick: 2, entity: rider, place: [7, 1]}
`), "0: rider-@0,1 horse-@0,0 | 1: rider-!@5,1 horse-!@5,0 | 2: rider-@7,1 horse'-@2,0")
}

func TestKeysThatHaveNoEffectAreWarnings(t *testing.T) {
	for text, want := range map[string]string{
		"entities:\n  - {id: tower, enter: 120}":                                   `file:2: enter and leave have no effect on "tower", which is neither a player nor a player's eye; to set how far away it is seen, use seen_within`,
		"crowds:\n  - {count: 3, leave: 9}":                                        `"crowd1-1" (and 2 more)`,
		"grid: {range: 3}\nentities:\n  - {id: tower, seen_within: 120}":           `file:3: grid.range 3 cannot cover the seen_within of "tower", so players will miss it; use 5 or auto`,
		"crowds: [{count: 4, players: 0.5, enter: 9}]":                             "",
		"entities: [{id: ward, enter: 9}, {id: hero, player: true, eyes: ward}]":   "",
		"entities: [{id: a, enter: 9}]\nscript: [{entity: a, set: {player: yes}}]": "",
	} {
		if got := strings.Join(mustParse(t, text).Warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q for\n%s", got, want, text)
		}
	}
}

func TestAFieldKeepsItsMeaningIfARuleHasItsName(t *testing.T) {
	s := mustParse(t, "fields: {cap: nearby, parent: owner}\nentities: [{id: a, cap: red}]\nscript: [{entity: a, set: {parent: nobody}}]")
	e := engine.New(s.Settings.Engine).Step(0, s.Commands(0)).World.Entities[0]
	fields := s.Settings.Engine.Interest.Fields
	if e.Cap != 0 || e.Parent != "" || e.Value(fields.Index("cap")) != "red" || e.Value(fields.Index("parent")) != "nobody" {
		t.Errorf("%+v", e)
	}
}
