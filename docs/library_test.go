package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// fenced returns the first block of a language in a page.
func fenced(t *testing.T, page, language string) string {
	t.Helper()
	parts := strings.Split(page, "```")
	for i := 1; i < len(parts); i += 2 {
		if block, ok := strings.CutPrefix(parts[i], language+"\n"); ok {
			return block
		}
	}
	t.Fatalf("there is no %q block", language)
	return ""
}

func TestTheLibraryProgramRunsInAModuleOfItsOwn(t *testing.T) {
	page, dir := read(t, "library.md"), t.TempDir()
	clone, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	_, stages, _ := strings.Cut(page, "## A whole program")
	for name, text := range map[string]string{
		"go.mod":  strings.Replace(fenced(t, page, ""), "../aoiviz", strconv.Quote(clone), 1),
		"main.go": fenced(t, stages, "go"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	// With no proxy and an empty module cache, any other module would be an error.
	env := append(os.Environ(), "GOFLAGS=-mod=mod", "GOPROXY=off", "GOWORK=off", "CGO_ENABLED=0", "GOMODCACHE="+t.TempDir())
	goTool := func(args ...string) string {
		t.Helper()
		var complaints strings.Builder
		cmd := exec.CommandContext(t.Context(), "go", args...)
		cmd.Dir, cmd.Env, cmd.Stderr = dir, env, &complaints
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", cmd, err, &complaints)
		}
		return string(out)
	}

	if got, want := goTool("run", "."), fenced(t, page, "text"); got != want {
		t.Errorf("it printed\n%swant\n%s", got, want)
	}
	for path := range strings.FieldsSeq(goTool("list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", ".", "aoiviz/engine")) {
		if path != "server" && !strings.HasPrefix(path+"/", "aoiviz/engine/") {
			t.Errorf("it needs %s", path)
		}
	}
}

func TestTheLibraryPageOpensWithTheExampleOfPackageAOI(t *testing.T) {
	example := strings.ReplaceAll(read(t, "../engine/aoi/example_test.go"), "\n\t", "\n")
	if block := fenced(t, read(t, "library.md"), "go"); !strings.Contains(example, "{\n"+block+"}") {
		t.Errorf("this block differs from the Example:\n%s", block)
	}
}
