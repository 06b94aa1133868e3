package input

import (
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
)

func TestAShortcutNeedsExactlyItsModifiers(t *testing.T) {
	in := State{Keys: map[ebiten.Key]int{ebiten.KeyZ: 1}, Control: true}
	if !in.Triggered(Ctrl(ebiten.KeyZ), false) || in.Triggered(Plain(ebiten.KeyZ), false) || in.Triggered(CtrlShift(ebiten.KeyZ), false) {
		t.Error("Ctrl-Z must trigger Ctrl-Z, and neither Z nor Ctrl-Shift-Z")
	}
}

func TestEnterIsNotLostToTheShiftOfTheTextBeforeIt(t *testing.T) {
	if in := (State{Keys: map[ebiten.Key]int{ebiten.KeyEnter: 1}, Shift: true, Text: ":04"}); !in.Triggered(Accept, false) {
		t.Error("Enter does not accept")
	}
}

func TestAHeldKeyRepeatsAfterADelay(t *testing.T) {
	for repeat, want := range map[bool][]int{false: {1}, true: {1, 27, 30}} {
		var got []int
		for held := range 32 {
			if (State{Keys: map[ebiten.Key]int{ebiten.KeyN: held}}).Triggered(Plain(ebiten.KeyN), repeat) {
				got = append(got, held)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("with repeat %t, it triggers on updates %v, want %v", repeat, got, want)
		}
	}
}

func TestIdleUpdatesCountsFromTheLastUseOfTheMouse(t *testing.T) {
	at := display.V(5, 5)
	var previous State
	var got []int
	for _, in := range []State{{Pointer: at}, {Pointer: at}, {Pointer: at}, {Pointer: at, Down: true}, {Pointer: at, Down: true}, {Pointer: at}} {
		previous = in.After(previous)
		got = append(got, previous.IdleUpdates)
	}
	if want := []int{0, 1, 2, 0, 1, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFractionsOfANotchAddUp(t *testing.T) {
	var in State
	var got []int
	for _, y := range []float64{-0.4, -0.4, 0, -0.4, 0.9, 0.1, 2} {
		in = State{Wheel: display.V(0, y)}.After(in)
		got = append(got, in.Notches)
	}
	if want := []int{0, 0, 0, 1, 0, -1, -2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestShortcutsGoByTheCharacter(t *testing.T) {
	for _, c := range []struct {
		keyboard  string
		position  ebiten.Key
		label     string
		in        State
		want, not Shortcuts
	}{
		{"QWERTZ", ebiten.KeyY, "z", State{Control: true}, Ctrl(ebiten.KeyZ), Ctrl(ebiten.KeyY)},
		{"QWERTZ", ebiten.KeyMinus, "ß", State{Shift: true, Text: "?"}, Char('?'), Char('>')},
		{"QWERTZ", ebiten.KeyBracketRight, "+", State{Control: true}, Ctrl(ebiten.KeyEqual), Char(']')},
		{"AZERTY", ebiten.KeyW, "z", State{Control: true}, Ctrl(ebiten.KeyZ), Ctrl(ebiten.KeyW)},
		{"AZERTY", ebiten.KeyM, ",", State{Text: ","}, Char(','), Plain(ebiten.KeyM)},
		{"AZERTY", ebiten.KeyComma, ";", State{Shift: true, Text: "."}, Char('.'), Char('<')},
		{"AZERTY", ebiten.KeyDigit5, "(", State{Text: "["}, Char('['), Plain(ebiten.KeyDigit5)},
		{"AZERTY", ebiten.KeyDigit5, "(", State{Shift: true, Text: "5"}, Plain(ebiten.KeyDigit5), Char('[')},
		{"Russian", ebiten.KeyZ, "я", State{Control: true}, Ctrl(ebiten.KeyZ), Plain(ebiten.KeyZ)},
		{"Russian", ebiten.KeyComma, "б", State{Text: "б"}, Char(','), Char('<')},
	} {
		if key, ok := keyByLabel(c.position, c.label); ok {
			c.in.Keys = map[ebiten.Key]int{key: 1}
		}
		if !c.in.Triggered(c.want, false) || c.in.Triggered(c.not, false) {
			t.Errorf("on %s, the key %s must trigger %v and not %v", c.keyboard, c.label, c.want, c.not)
		}
	}
}
