// Package docs holds the manual, and the tests that keep it true.
package docs

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aoiviz/internal/replays"
	"aoiviz/internal/replays/report"
	"aoiviz/internal/replays/settings"
)

var update = flag.Bool("update", false, "write the table in settings.md again")

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestTheSettingsTableIsCurrent(t *testing.T) {
	const header = "| key | default | meaning |\n|---|---|---|\n"
	var table strings.Builder
	for _, s := range settings.All() {
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", s.Key, s.Get(settings.Default()), s.Help)
	}
	prose, rows, _ := strings.Cut(read(t, "settings.md"), header)
	if *update {
		if err := os.WriteFile("settings.md", []byte(prose+header+table.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if rows != table.String() {
		t.Error("it is not; run go test ./docs -update")
	}
}

func TestTheExampleScenarioPasses(t *testing.T) {
	example := strings.Split(read(t, "scenarios.md"), "```")[1]
	doc, err := replays.Read("scenarios.md", strings.NewReader(strings.TrimPrefix(example, "yaml")))
	if err != nil {
		t.Fatal(err)
	}
	if c := report.RunCheck(doc, func(int, int) {}); !c.OK || c.Expectations == 0 {
		t.Error(c)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, filepath.Join("..", "README.md")) {
		for _, link := range regexp.MustCompile(`\]\(([^)#]+)`).FindAllStringSubmatch(read(t, page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
