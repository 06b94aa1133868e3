package replays_test

import (
	"strings"
	"testing"

	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// runsOrSaysWhere holds any file to this: it opens and runs, or its error names it.
func runsOrSaysWhere(t *testing.T, name, text string) {
	const small = 100 // commands; more only make the fuzzer slow
	doc, err := replays.Read(name, strings.NewReader(text), settings.Assign("test", settings.Ticks, "4"))
	switch {
	case err != nil && !strings.HasPrefix(err.Error(), "file") && !strings.HasPrefix(err.Error(), "--"):
		t.Errorf("the error does not say where: %v", err)
	case err == nil && len(doc.Commands(0)) < small && story(doc) == "":
		t.Error("it opened, but has no tick")
	}
}

func FuzzLog(f *testing.F) {
	for _, seed := range []string{
		cleanLog, ticked("%s %s %s %s\n"), `[{"t":"8/14 1:02:03","u":[{"id":1,"p":[1,2]}]}]`,
		"# time;id;x;y;radius;player\r\n2024-01-02T03:04:05Z;a;1,5;2;3;yes\r\n",
		`INFO {"tick":1,"id":"a","pos":{"x":1,"z":2},"team":"red"}` + "\n" + `{"tick":2,"event":"enter","observer":"a","subject":"b"}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { runsOrSaysWhere(t, "file", text) })
}

// FuzzOpenLevel also places a player on the level and runs it, which the parser's own target does not.
func FuzzOpenLevel(f *testing.F) {
	f.Add("g a b\n" + square + "f 1/1 2 \\\n 3 -1\n")
	f.Fuzz(func(t *testing.T, text string) { runsOrSaysWhere(t, "file.obj", text) })
}
