package docs

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func under(path string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") })
}

// layers is the order that architecture.md gives. Each may import itself and those before.
var layers = []string{"aoiviz/engine", "aoiviz/internal/analysis/explore", "aoiviz/replays", "aoiviz/render", "aoiviz/ui", "aoiviz/cmd"}

// layerOf is -1 for a helper, which belongs to none and imports none.
func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return under(path, layer) })
}

func mayImport(from, to string) bool {
	standard := !under(to, "aoiviz") && !strings.Contains(strings.Split(to, "/")[0], ".")
	switch {
	case standard:
		return true
	case under(from, "aoiviz/engine"):
		return under(to, "aoiviz/engine")
	case under(from, "aoiviz/internal/testutil/toyserver"): // it tests audit, so it must share no code
		return false
	case strings.Contains(to, "ebiten"), strings.Contains(to, "ebitengine"), under(to, "aoiviz/render/screen"):
		return under(from, "aoiviz/ui", "aoiviz/render/screen")
	case under(to, "aoiviz/assets"):
		return layerOf(from) >= layerOf("aoiviz/render")
	}
	return layerOf(to) <= layerOf(from)
}

func TestImportsRunOneWay(t *testing.T) {
	list := exec.Command("go", "list", "-f", `{{.ImportPath}} {{.Name}} {{join .Imports " "}}`, "aoiviz/...")
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "aoiviz/internal/ui ui ") {
		t.Fatal(err, string(out))
	}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		from, name := words[0], words[1]
		if !under(from, "aoiviz/engine", "aoiviz/internal", "aoiviz/docs") && name != "main" {
			t.Errorf("%s can be imported, and so would be promised for good", from)
		}
		for _, to := range words[2:] {
			if !mayImport(from, to) {
				t.Errorf("%s imports %s", from, to)
			}
		}
	}
}
