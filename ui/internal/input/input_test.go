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
