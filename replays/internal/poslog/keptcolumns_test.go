package poslog_test

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog"
)

func TestOtherColumnsAreKeptOnRequest(t *testing.T) {
	long := strings.Repeat("n", 100_000)
	for log, want := range map[string]string{
		"tick,id,x,y,layer,hp,team\n1,a,0,0,2,,red\n0,a,0,0,2,9,red\n2,a,0,0,3,9,\n": "[{a tick 0} {a layer 2} {a hp 9} {a team red}][{a tick 1}][{a tick 2} {a layer 3} {a team }]",
		strings.Repeat(`{"tick":0,"u":[{"id":"a","x":0,"y":0}]}`+"\n", 2100) +
			`{"tick":1,"u":[{"id":"a","x":0,"y":0,"note":"` + long + `"}]}`: "[{a tick 0}][{a tick 1} {a note " + long + "}]",
	} {
		for _, keep := range []bool{true, false} {
			s := settings.Default()
			s.Log.KeepColumns = keep
			text, _ := textio.NewText(strings.NewReader(log))
			l, err := poslog.Read(poslog.File{Name: "file", Text: text}, s, poslog.Hooks{})
			if err != nil {
				t.Fatal(err)
			}
			var got strings.Builder
			for step := range l.Len() {
				if changes := document.ColumnLog(l).ColumnChanges(step); changes != nil {
					fmt.Fprint(&got, changes)
				}
			}
			if keep && got.String() != want || !keep && got.Len() > 0 {
				t.Errorf("KeepColumns %t:\n got %.200s\nwant %.200s", keep, &got, want)
			}
		}
	}
}
