// Package replaytest has the helpers that the tests of the file formats share.
package replaytest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// Read opens text as a file named "file", with settings written as key=value.
func Read(text string, sets ...string) (*document.Document, error) {
	var overrides []settings.Assignment
	for _, set := range sets {
		key, value, _ := strings.Cut(set, "=")
		overrides = append(overrides, settings.Assign("--set", settings.Key(key), value))
	}
	return replays.Read("file", strings.NewReader(text), overrides...)
}

// MustRead is like [Read], but an error fails the test.
func MustRead(t *testing.T, text string, sets ...string) *document.Document {
	t.Helper()
	doc, err := Read(text, sets...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

// Positions runs a Document, and describes every entity on each tick, as in "1: a@1,0
// b@5,0 | 2: a@2,0". After an id, each ' is a later generation, - means that it is not a
// player, and ! means that it has teleported.
func Positions(doc *document.Document) string {
	var ticks []string
	e := engine.New(doc.Settings.Engine)
	for step := range doc.Steps() {
		f := e.Step(doc.Tick(step), doc.Commands(step))
		var line strings.Builder
		fmt.Fprint(&line, f.Tick, ":")
		for s, b := range f.World.Bodies {
			if entity := f.World.Entities[s]; b.Alive {
				fmt.Fprintf(&line, " %s%s%s%s@%s,%s", entity.ID, strings.Repeat("'", int(entity.Generation)-1),
					map[bool]string{false: "-"}[b.Player], map[bool]string{true: "!"}[b.Teleported],
					geom.FormatMetres(b.Pos.X), geom.FormatMetres(b.Pos.Y))
			}
		}
		ticks = append(ticks, line.String())
	}
	return strings.Join(ticks, " | ")
}

// WantPositions checks the [Positions] of a Document.
func WantPositions(t *testing.T, doc *document.Document, want string) {
	t.Helper()
	if got := Positions(doc); got != want {
		t.Errorf("\n got %s\nwant %s\n%s", got, want, strings.Join(doc.Notes, "\n"))
	}
}

// WantError checks that [Read] fails with an error that contains want.
func WantError(t *testing.T, text, want string, sets ...string) {
	t.Helper()
	if _, err := Read(text, sets...); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
	}
}

// CleanLog is a small CSV log, and CleanPositions is its [Positions].
const (
	CleanLog       = "tick,id,x,y\n0,a,1.5,-2\n0,b,1234.25,4\n20,a,2.5,-2\n20,b,1235,4\n"
	CleanPositions = "0: a@1.5,-2 b@1234.25,4 | 20: a@2.5,-2 b@1235,4"
)

// Rows writes the rows of CleanLog with a Printf format that takes a time, an id, x and y.
// First and second are the times of its two ticks.
func Rows(format string, first, second string) string {
	return fmt.Sprintf(format, first, "a", "1.5", "-2") + fmt.Sprintf(format, first, "b", "1234.25", "4") +
		fmt.Sprintf(format, second, "a", "2.5", "-2") + fmt.Sprintf(format, second, "b", "1235", "4")
}

// TickRows is [Rows] with the ticks of CleanLog.
func TickRows(format string) string { return Rows(format, "0", "20") }

// Gzip compresses the concatenation of some texts.
func Gzip(parts ...string) string {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	for _, part := range parts {
		_, _ = io.WriteString(w, part) // writing to a Buffer cannot fail
	}
	w.Close()
	return packed.String()
}

// RunsOrNamesFile is the property that every fuzz input must have: either the file opens
// and runs, or the error names the file or a flag. The name must start with "file".
func RunsOrNamesFile(t *testing.T, name, text string) {
	const small = 100 // commands; more would only slow the fuzzer down
	doc, err := replays.Read(name, strings.NewReader(text), settings.Assign("test", settings.Ticks, "4"))
	switch {
	case err != nil && !strings.HasPrefix(err.Error(), "file") && !strings.HasPrefix(err.Error(), "--"):
		t.Errorf("the error does not say where: %v", err)
	case err == nil && len(doc.Commands(0)) < small && Positions(doc) == "":
		t.Error("it opened, but has no tick")
	}
}
