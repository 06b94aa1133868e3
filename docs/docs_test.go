// Package docs holds the manual, and the tests that keep it true.
package docs

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aoiviz/internal/analysis/check"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

var update = flag.Bool("update", false, "write the generated pages again")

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
	prose, _, _ := strings.Cut(read(t, "settings.md"), header)
	wantPage(t, "settings.md", prose+header+table.String())
}

func TestTheSchemaIsCurrent(t *testing.T) {
	text, err := replays.Schema()
	if err != nil {
		t.Fatal(err)
	}
	wantPage(t, "scenario.schema.json", text)
}

func wantPage(t *testing.T, name, text string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if read(t, name) != text {
		t.Errorf("%s is out of date; run go test ./docs -update", name)
	}
}

func TestTheExampleScenarioPasses(t *testing.T) {
	example := strings.Split(read(t, "scenarios.md"), "```")[1]
	doc, err := replays.Read("scenarios.md", strings.NewReader(strings.TrimPrefix(example, "yaml")))
	if err != nil {
		t.Fatal(err)
	}
	if c := check.Run(doc, func(int, int) {}); !c.OK || c.Expectations == 0 {
		t.Error(c)
	}
}

// anchors returns those that a page's headings get.
func anchors(page string) (all []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return all
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("*.md")
	for _, page := range append(pages, filepath.Join("..", "README.md")) {
		prose := regexp.MustCompile("(?s)```go\n.*?```").ReplaceAllString(read(t, page), "") // a call of a generic function looks like a link
		for _, link := range regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`).FindAllStringSubmatch(prose, -1) {
			if strings.HasPrefix(link[1], "https://") {
				continue // the tests use no network
			}
			target, err := os.ReadFile(filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page))))
			if err != nil || link[2] != "" && !slices.Contains(anchors(string(target)), link[2]) {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
}

func TestQuotedBenchmarksExist(t *testing.T) {
	quoted := regexp.MustCompile(`go test \./(\S+) .*?-(bench|fuzz) (\w+)`).FindAllStringSubmatch(read(t, "performance.md")+read(t, "strategies.md")+read(t, "developing.md"), -1)
	for _, m := range quoted {
		files, _ := filepath.Glob(filepath.Join("..", m[1], "*_test.go"))
		if !slices.ContainsFunc(files, func(name string) bool {
			return regexp.MustCompile(`(?i)func (benchmark\w*)?` + m[3]).MatchString(read(t, name))
		}) {
			t.Errorf("%s finds nothing", m[0])
		}
	}
	if len(quoted) == 0 {
		t.Error("none is quoted")
	}
}
