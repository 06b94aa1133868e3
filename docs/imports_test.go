package docs

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the order that architecture.md gives. A package may import the
// packages of its own layer and of the layers before it.
var layers = [][]string{
	{"engine"},
	{"internal/settings"},
	{"internal/document"},
	{"internal/audit", "internal/explain", "internal/serverproc"},
	{"internal/history"},
	{"replays", "internal/analysis"},
	{"internal/report", "internal/view"},
	{"render"},
	{"ui"},
	{"cmd"},
}

// under reports whether an import path is one of some folders of this module, or is inside one.
func under(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(path+"/", "aoiviz/"+folder+"/") })
}

// layerOf returns 0 for a helper package, which may import only the engine and other helpers.
func layerOf(path string) int {
	return max(slices.IndexFunc(layers, func(folders []string) bool { return under(path, folders...) }), 0)
}

func mayImport(from, to string) bool {
	standard := !strings.HasPrefix(to, "aoiviz/") && !strings.Contains(strings.Split(to, "/")[0], ".")
	switch {
	case standard:
		return true
	case under(from, "engine"):
		return under(to, "engine")
	case under(from, "internal/testutil/toyserver"): // it tests the audit, so it must share no code with the audit
		return false
	case under(from, "assets"):
		return !strings.HasPrefix(to, "aoiviz/")
	case strings.Contains(to, "ebiten"), under(to, "render/screen"):
		return under(from, "ui", "render/screen")
	case under(from, "replays/internal"): // a format knows nothing of how its file is run or judged
		return under(to, "replays") || layerOf(to) <= layerOf("aoiviz/internal/document")
	case under(from, "replays") && under(to, "internal/analysis"), under(from, "internal/analysis") && under(to, "replays"):
		return false
	}
	return layerOf(to) <= layerOf(from)
}

// listPackages returns a line for each package of the module, in a format of go list.
func listPackages(t *testing.T, format string) string {
	t.Helper()
	list := exec.Command("go", "list", "-f", format, "aoiviz/...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "aoiviz/ui ") {
		t.Fatal(err, string(out))
	}
	return string(out)
}

func TestImportsRunOneWay(t *testing.T) {
	for line := range strings.Lines(listPackages(t, `{{.ImportPath}} {{join .Imports " "}}`)) {
		paths := strings.Fields(line)
		for _, to := range paths[1:] {
			if !mayImport(paths[0], to) {
				t.Errorf("%s imports %s", paths[0], to)
			}
		}
	}
}
