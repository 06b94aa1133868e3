package replays

import (
	"bytes"
	"context"
	"embed"
	"io/fs"
	"slices"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
)

// Each bundled scenario is also a test: it must pass check under A-2, including its expectations.
//
//go:embed bundled
var bundledFiles embed.FS

// DefaultBundled is the bundled scenario that the window opens when it is given no file.
const DefaultBundled = "tour"

// BundledNames lists the scenarios and logs that are built into the program, in
// the order in which a new user should see them.
func BundledNames() []string {
	return []string{
		DefaultBundled, "solver", "hysteresis", "boss-extent", "teleport", "door", "team-change",
		"shape", "vertical", "seen-within", "always", "eyes", "shared", "xray", "cap", "parent",
		"reorder", "late-delete", "duplicate-enter", "ghost-enter", "missed-enter", "wrong-hit", "hotspot", "server-log",
	}
}

// OpenBundled opens one of [BundledNames].
func OpenBundled(name string, overrides ...settings.Assignment) (*document.Document, error) {
	o := loader{Options: Options{Overrides: overrides}, ctx: context.Background(), doc: document.New(name)}
	return o.readBundled()
}

func (o *loader) readBundled() (*document.Document, error) {
	name := o.doc.Name
	o.origin.bundled = true
	file := name + ".yaml"
	// A log cannot hold settings or a description, so a config file beside it holds them.
	if config, err := bundledFiles.ReadFile("bundled/" + name + ".config.yaml"); err == nil {
		own, err := settings.ReadConfig(name, bytes.NewReader(config))
		if err != nil {
			return nil, err
		}
		o.Overrides = slices.Concat(own, o.Overrides)
		file, o.doc.About = name+".csv.gz", commentText(string(config))
	}
	text, err := openBundledFile(file)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	return o.read(text)
}

func openBundledFile(name string) (fs.File, error) { return bundledFiles.Open("bundled/" + name) }

// commentText joins the comment lines of a YAML file into one paragraph.
func commentText(yaml string) string {
	var lines []string
	for line := range strings.Lines(yaml) {
		if comment, ok := strings.CutPrefix(line, "# "); ok {
			lines = append(lines, strings.TrimSpace(comment))
		}
	}
	return strings.Join(lines, " ")
}
