package replays_test

import (
	"strings"
	"testing"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
	"aoiviz/replays"
	"aoiviz/replays/bundled"
)

// runsOrSaysWhere holds any file to this: it opens and runs, or its error names it.
func runsOrSaysWhere(t *testing.T, name, text string) *document.Document {
	const small = 100 // commands; more only make the fuzzer slow
	doc, err := replays.Read(name, strings.NewReader(text), settings.Assign("test", settings.Ticks, "4"))
	switch {
	case err != nil && !strings.HasPrefix(err.Error(), "file") && !strings.HasPrefix(err.Error(), "--"):
		t.Errorf("the error does not say where: %v", err)
	case err == nil && len(doc.Commands(0)) < small && story(doc) == "":
		t.Error("it opened, but has no tick")
	}
	return doc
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

func FuzzScenario(f *testing.F) {
	f.Add(fullScenario)
	for _, name := range []string{"door", "reorder", "team-change", "wrong-hit"} {
		text, _ := bundled.Text(name)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "obj") {
			t.Skip("it may name a file of this machine")
		}
		doc := runsOrSaysWhere(t, "file.yaml", text)
		if doc == nil {
			return
		}
		editable, ok := doc.Editable()
		if !ok {
			return
		}
		// Whatever its layout, the window can edit it, or else says that it cannot.
		if d, err := yamledit.Parse(editable.Text()); err == nil {
			if d.SetTop("title", "edited"); d.Err() == nil {
				if edited, err := editable.Revise(d.String(), doc.Settings); err == nil && edited.Title != "edited" {
					t.Errorf("the edit was lost:\n%s", d)
				}
			}
		}
	})
}

func FuzzLevel(f *testing.F) {
	f.Add("g a b\n" + ell + "f 1/1 2 \\\n 3 4 5 -1\n")
	f.Fuzz(func(t *testing.T, text string) { runsOrSaysWhere(t, "file.obj", text) })
}

func FuzzConfig(f *testing.F) {
	f.Add("aoi: {enter: 8, leave: 9}\nfaults: [center-only]\nlog.columns: x=1\nsolver: {cheats: [no-world]}")
	f.Fuzz(func(t *testing.T, text string) {
		assignments, err := settings.ReadConfig("file", strings.NewReader(text))
		if err == nil {
			_, err = settings.Default().With(assignments...)
		}
		if err != nil && !strings.HasPrefix(err.Error(), "file") {
			t.Errorf("the error does not say where: %v", err)
		}
	})
}
