package poslog_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/replays"
	"aoiviz/replays/internal/replaytest"
)

func TestRealLogsPassCheck(t *testing.T) {
	for name, want := range map[string]struct{ ticks, entities, widestCm int }{
		"wow_battleground_kotmogu.csv": {2260, 61, 60000},
		"ucy_students003.tsv":          {541, 434, 2000},
		"lastrow_real_barcelona.csv":   {289, 22, 11000},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("..", "..", "..", "..", "shared", "data", "logs", name)
			if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
				t.Skip("this third-party log is not beside the checkout")
			}
			doc, err := replays.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			c := check.Run(doc, func(int, int) {})
			if !c.OK || c.Ticks != want.ticks || c.Entities != want.entities || c.Metrics.AOIEnters == 0 || len(doc.Notes) != 1 {
				t.Errorf("%v%q", c, doc.Notes)
			}
			if width, height := doc.InitialBounds.Min.To(doc.InitialBounds.Max); max(width, height) > int64(want.widestCm) {
				t.Errorf("the initial view is %d by %d cm", width, height)
			}
		})
	}
}

// These logs are long enough to spill to disk, and to be sorted in several runs.
func TestALongLogReadsAlikeInAnyOrder(t *testing.T) {
	const ticks = 1100
	partialSteps := 0
	options := replays.Options{OnPartial: func(start *document.Document) { partialSteps = start.Steps() }}
	sorted, errSorted := options.Open(t.Context(), writeWalk(t, ticks, false))
	byEntity, err := replays.Open(writeWalk(t, ticks, true))
	if err != nil || errSorted != nil || sorted.Steps() != ticks || byEntity.Steps() != ticks || partialSteps != 200 {
		t.Fatal(err, errSorted, partialSteps)
	}
	for step := 1; step < ticks; step++ {
		if a, b := sorted.Commands(step), byEntity.Commands(step); len(a) != crowd || !slices.Equal(a, b) {
			t.Fatalf("step %d differs", step)
		}
	}
}

func FuzzLog(f *testing.F) {
	for _, seed := range []string{
		replaytest.CleanLog, replaytest.TickRows("%s %s %s %s\n"), `[{"t":"8/14 1:02:03","u":[{"id":1,"p":[1,2]}]}]`,
		"# time;id;x;y;radius;player\r\n2024-01-02T03:04:05Z;a;1,5;2;3;yes\r\n",
		"time=10:00:00 msg=\"a b\" id=a pos=<1, 2>\n10:00:01 spawn (id=b x=1,y=2)\n", "tick,id,position,sees,parent\n1,a,(1, 2),b;c,a\n",
		"[1.5] entity hero moved to (1, 2)\n[1.5] entity boss moved to (3, 4)\n[2.5] player hero now sees \"boss\"\n",
		`INFO {"tick":1,"id":"a","pos":{"x":1,"z":2},"team":"red"}` + "\n" + `{"tick":2,"event":"enter","observer":"a","subject":"b"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { replaytest.RunsOrNamesFile(t, "file", text) })
}
