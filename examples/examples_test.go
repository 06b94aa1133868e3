// Package examples tests the adapters in its folders, by fuzzing them.
package examples

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"aoiviz/engine/geom"
	"aoiviz/internal/analysis/auditrun"
	"aoiviz/internal/analysis/fuzz"
	"aoiviz/internal/serverproc"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// need skips the test if a tool is not installed. In CI it fails instead.
func need(t *testing.T, tool string) {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil && os.Getenv("CI") == "true" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip(err)
	}
}

// build runs a compiler whose last flag is -o, and returns the program.
func build(t *testing.T, source, compiler string, flags ...string) string {
	t.Helper()
	need(t, compiler)
	program := filepath.Join(t.TempDir(), "adapter.exe")
	if out, err := exec.CommandContext(t.Context(), compiler, append(flags, program, source)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func options(runs int, args ...string) fuzz.Options {
	return fuzz.Options{
		Command: serverproc.Command{Args: args, Timeout: time.Minute}, Settings: settings.Default(),
		Area: geom.Around(geom.Point{}, 30_000), Runs: runs, Progress: func(string) {},
	}
}

func run(t *testing.T, o fuzz.Options) *fuzz.Result {
	t.Helper()
	result, err := o.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantPass allows no grace, since the examples answer at once.
func wantPass(t *testing.T, o fuzz.Options) *fuzz.Result {
	t.Helper()
	o.Settings.Log.Grace = 0
	result := run(t, o)
	if !result.OK || result.Runs != o.Runs {
		t.Fatalf("run %d: %+v\n%s", result.Runs, result.Findings, replays.WriteScenario(*result.Repro))
	}
	return result
}

func TestGo(t *testing.T) {
	program := build(t, "./go", "go", "build", "-o")
	wantPass(t, options(20, program))

	learning := options(4, program, "-enter", "30", "-leave", "34")
	learning.Learn = true
	if rule := wantPass(t, learning).Settings.Engine.Interest; rule.EnterCm != 3000 || rule.LeaveCm != 3400 {
		t.Errorf("learned radii of %d and %d cm", rule.EnterCm, rule.LeaveCm)
	}
}

func TestPython(t *testing.T) {
	need(t, "python3")
	wantPass(t, options(5, "python3", "python/adapter.py"))
}

func TestCpp(t *testing.T) {
	program := build(t, "cpp/adapter.cpp", "g++", "-std=c++17", "-Wall", "-Werror", "-o")
	wantPass(t, options(5, program))

	for _, bug := range []struct {
		name, kind string // the kind is "" if the bug has several symptoms
		entities   int
	}{
		{"radius", "missed", 2}, {"negative", "missed", 2}, {"edge", "missed", 2}, {"crossing", "", 2}, {"still", "", 2}, {"jump", "ghost", 2},
		{"coincident", "missed", 2}, {"despawn", "", 2}, {"reuse", "", 2}, {"crowd", "missed", 17}, {"crash", "crash", 2},
	} {
		t.Run(bug.name, func(t *testing.T) {
			o := options(20, program, "--bug", bug.name)
			result := run(t, o)
			if result.OK {
				t.Fatal("the bug was not found")
			}
			scenario := replays.WriteScenario(*result.Repro)
			if kind := result.Findings[0].Kind; bug.kind != "" && kind != bug.kind || result.Entities > bug.entities || len(result.Repro.Ticks) > 6 || !result.Repeatable {
				t.Errorf("found a %s, and shrank it to\n%s", kind, scenario)
			}
			wantRepeated(t, o.Command, scenario, result)
		})
	}

	t.Run("the same seed gives the same result", func(t *testing.T) {
		o := options(20, program, "--bug", "jump")
		if a, b := run(t, o), run(t, o); !reflect.DeepEqual(a, b) {
			t.Errorf("got %+v and then %+v", a, b)
		}
	})
}

// wantRepeated audits a shrunk scenario from its file.
func wantRepeated(t *testing.T, command serverproc.Command, scenario []byte, found *fuzz.Result) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bug.yaml")
	if err := os.WriteFile(path, scenario, 0o600); err != nil {
		t.Fatal(err)
	}
	doc, err := replays.Options{}.Open(t.Context(), path)
	if err != nil {
		t.Fatalf("%v\n%s", err, scenario)
	}
	server := serverproc.New(t.Context(), command)
	defer server.Close(0)
	doc = server.Attach(doc)
	audited, err := auditrun.Run(doc, nil)
	if err != nil {
		t.Fatal(err)
	}
	failure, failed := errors.AsType[*serverproc.Failure](doc.Err())
	if failed != (found.Failure != nil) || failed && failure.Tick != found.Failure.Tick || !failed && audited.Metrics.Failing != len(found.Findings) {
		t.Errorf("fuzz found %+v, but audit found %+v and %v in\n%s", found.Findings, audited.Findings, doc.Err(), scenario)
	}
}
