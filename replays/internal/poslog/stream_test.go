package poslog_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

func TestAStreamReportsLateRowsAndDespawnsIdleEntities(t *testing.T) {
	lines := []string{"time,id,x,y", "23:59:59.95,b,1,0"}
	for i := range 150 {
		lines = append(lines, fmt.Sprintf("00:00:%05.2f,a,0,0", float64(i)/20))
	}
	name := filepath.Join(t.TempDir(), "stdin")
	if err := os.WriteFile(name, []byte(strings.Join(append(lines, "00:00:01,c,0,0"), "\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	stdin := os.Stdin
	defer func() { os.Stdin = stdin }()
	os.Stdin, _ = os.Open(name)
	doc, err := replays.Open("-")
	if err != nil {
		t.Fatal(err)
	}
	if got := replaytest.Positions(doc); !strings.Contains(got, "| 100: b@1,0 a@0,0 | 101: a@0,0 |") || strings.Contains(got, "c@") {
		t.Errorf("positions = %s", got)
	}
	if want := "dropped as too late 1 row, on line 153 (tick 21)"; !strings.Contains(doc.Notes[1], want) {
		t.Errorf("notes = %q, want %s", doc.Notes, want)
	}
}
