package replays_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// releasedResult is what must never change for a file. Most of it is from "check --json".
type releasedResult struct {
	OK                                      bool
	Ticks, Entities, Expectations, Findings int
	Hash                                    string
	Clock, Tiles                            bool // whether the Document has them
}

// releasedAudit is the same for "audit --json".
type releasedAudit struct {
	Failing int
	Hash    string
}

type releasedFile struct {
	File, Config string
	Set          map[settings.Key]string
	Want         releasedResult
	Audit        *releasedAudit // or nil
}

// Release 1 fired range events between different instances, which was a mistake. These files have an
// entity in another instance, so their hashes now lack its range events.
var hashesWithoutCrossInstanceEvents = map[string]string{"v1/team-change.yaml": "776ae9f8efdc5e53", "v1/moves.jsonl": "87657ca82ccff8d7"}

func readReleasedFile(t *testing.T, folder, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func (f releasedFile) open(t *testing.T, folder string) *document.Document {
	t.Helper()
	var overrides []settings.Assignment
	if f.Config != "" {
		var err error
		if overrides, err = settings.ReadConfig(f.Config, bytes.NewReader(readReleasedFile(t, folder, f.Config))); err != nil {
			t.Fatal(err)
		}
	}
	for key, value := range f.Set {
		overrides = append(overrides, settings.Assign("--set", key, value))
	}
	doc, err := replays.Open(filepath.Join("testdata", folder, f.File), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func (f releasedFile) check(t *testing.T, name string, doc *document.Document) {
	c := check.Run(doc, func(int, int) {})
	f.Want.Hash = cmp.Or(hashesWithoutCrossInstanceEvents[name], f.Want.Hash)
	if name == "v1/whole.aoiv" && c.Differs != nil {
		t.Errorf("its range events between instances count as a difference, on tick %d", *c.Differs)
	}
	got := releasedResult{c.OK, c.Ticks, c.Entities, c.Expectations, len(c.Findings), c.Hash, doc.Clock != nil, doc.Tiles != nil}
	if got != f.Want || doc.Err() != nil {
		t.Errorf("got %+v, want %+v; error: %v", got, f.Want, doc.Err())
	}
	if doc.Settings.Engine.MemoryBytes <= 0 {
		t.Error("the run has no memory limit")
	}
	if f.Audit == nil {
		return
	}
	a, err := auditrun.Options{}.Run(t.Context(), doc)
	if err != nil {
		t.Fatal(err)
	}
	if got := (releasedAudit{a.Metrics.Failing, a.Hash}); got != *f.Audit {
		t.Errorf("the audit gives %+v, want %+v", got, *f.Audit)
	}
}

func TestFilesFromEveryReleaseGiveTheSameResults(t *testing.T) {
	for _, folder := range []string{"v1", "v2"} {
		var files []releasedFile
		if err := json.Unmarshal(readReleasedFile(t, folder, "results.json"), &files); err != nil {
			t.Fatal(err)
		}
		tested := []string{"README.md", "results.json"}
		for _, f := range files {
			name, doc := folder+"/"+f.File, f.open(t, folder)
			t.Run(name, func(t *testing.T) { f.check(t, name, doc) })
			tested = append(tested, f.Config)
			for _, input := range doc.Inputs {
				tested = append(tested, filepath.Base(input))
			}
		}
		entries, err := os.ReadDir(filepath.Join("testdata", folder))
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			if !slices.Contains(tested, entry.Name()) {
				t.Errorf("%s/%s is not in results.json", folder, entry.Name())
			}
		}
	}
}
