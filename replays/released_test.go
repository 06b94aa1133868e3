package replays_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// releasedResult is the part of the output of "check --json" that must never change for a file.
type releasedResult struct {
	OK                                      bool
	Ticks, Entities, Expectations, Findings int
	Hash                                    string
}

type releasedFile struct {
	File, Config string
	Set          map[settings.Key]string
	Want         releasedResult
}

// Release 1 fired range events between different instances, which was a mistake. These files have an
// entity in another instance, so their hashes now lack its range events.
var hashesWithoutCrossInstanceEvents = map[string]string{"team-change.yaml": "776ae9f8efdc5e53", "moves.jsonl": "87657ca82ccff8d7"}

const release1Folder = "testdata/v1"

func readRelease1File(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(release1Folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func (f releasedFile) open(t *testing.T) *document.Document {
	t.Helper()
	var overrides []settings.Assignment
	if f.Config != "" {
		var err error
		if overrides, err = settings.ReadConfig(f.Config, bytes.NewReader(readRelease1File(t, f.Config))); err != nil {
			t.Fatal(err)
		}
	}
	for key, value := range f.Set {
		overrides = append(overrides, settings.Assign("--set", key, value))
	}
	doc, err := replays.Open(filepath.Join(release1Folder, f.File), overrides...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestFilesFromRelease1GiveTheSameResults(t *testing.T) {
	var files []releasedFile
	if err := json.Unmarshal(readRelease1File(t, "results.json"), &files); err != nil {
		t.Fatal(err)
	}
	tested := []string{"README.md", "results.json"}
	for _, f := range files {
		tested = append(tested, f.File, f.Config)
		t.Run(f.File, func(t *testing.T) {
			doc := f.open(t)
			c := check.Run(doc, func(int, int) {})
			f.Want.Hash = cmp.Or(hashesWithoutCrossInstanceEvents[f.File], f.Want.Hash)
			if f.File == "whole.aoiv" && c.Differs != nil {
				t.Errorf("its range events between instances count as a difference, on tick %d", *c.Differs)
			}
			if got := (releasedResult{c.OK, c.Ticks, c.Entities, c.Expectations, len(c.Findings), c.Hash}); got != f.Want || doc.Err() != nil {
				t.Errorf("got %+v, want %+v; error: %v", got, f.Want, doc.Err())
			}
			if doc.Settings.Engine.MemoryBytes <= 0 {
				t.Error("the run has no memory limit")
			}
		})
	}
	entries, err := os.ReadDir(release1Folder)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !slices.Contains(tested, entry.Name()) {
			t.Errorf("%s is not in results.json", entry.Name())
		}
	}
}
