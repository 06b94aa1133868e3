package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"aoiviz/internal/document"
	"aoiviz/replays"
	"aoiviz/ui/internal/uitest"
)

func TestAJobKeepsItsValueForANewRevisionOnly(t *testing.T) {
	var j job[string, int, string]
	want := func(key string, revision int) {
		j.want(key, revision, func(context.Context, func(int, int)) (string, error) { return fmt.Sprint(key, revision), nil })
	}
	settle := func(key string, revision int) {
		uitest.Poll(t, "the job", func() bool { want(key, revision); return !j.busy() })
	}
	settle("a", 1)
	if want("a", 2); j.value != "a1" || !j.busy() {
		t.Errorf("with a new revision, the value is %q", j.value)
	}
	if settle("a", 2); j.value != "a2" {
		t.Errorf("the value is %q", j.value)
	}
	if want("b", 2); j.value != "" || !j.cancel() {
		t.Errorf("with a new key, the value is %q", j.value)
	}
	if want("b", 2); j.busy() || !errors.Is(j.err, context.Canceled) {
		t.Errorf("a cancelled job has started again: %v", j.err)
	}
}

func TestTheEventTableReadsOnlyTheStepsNearItsAnchor(t *testing.T) {
	const ticks, perTick = 150, 1000
	var text strings.Builder
	text.WriteString("tick,event,observer,subject\n")
	for i := range ticks * perTick {
		fmt.Fprintf(&text, "%d,%s,%d,x\n", i/perTick, eventKinds[1-i/perTick%2], i%perTick)
	}
	doc, err := replays.Read("log.csv", strings.NewReader(text.String()))
	uitest.Must(t, err)
	for _, test := range []struct {
		query             eventQuery
		first, last, rows int
	}{
		{eventQuery{doc, "", 0}, 25, 124, 100 * perTick},
		{eventQuery{doc, "17", 0}, 0, 149, ticks},
		{eventQuery{doc, "x 17", int(document.Leave) + 1}, 0, 149, ticks / 2},
		{eventQuery{doc, "17 18", 0}, 0, 149, 0},
	} {
		w, err := test.query.collect(t.Context(), eventPosition{anchor: 75, steps: ticks})
		if err != nil || w.first != test.first || w.last != test.last || len(w.rows) != test.rows {
			t.Errorf("%q: got %d rows of steps %d to %d, and %v", test.query.entity, len(w.rows), w.first, w.last, err)
		}
		for i := 1; i < len(w.rows); i++ {
			if w.rows[i].Line <= w.rows[i-1].Line {
				t.Fatalf("%q: row %d is out of order", test.query.entity, i)
			}
		}
	}
}
