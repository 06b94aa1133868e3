package replays_test

import (
	"strings"
	"testing"

	"aoiviz/internal/settings"
	"aoiviz/replays/internal/replaytest"
)

func TestJSONIsAScenarioToo(t *testing.T) {
	replaytest.WantPositions(t, replaytest.MustRead(t, "{\n\t\"ticks\": 1,\n\t\"entities\": [{\"id\": \"a\", \"at\": [1, 2]}]\n}"), "0: a-@1,2")
	replaytest.WantPositions(t, replaytest.MustRead(t, `{ticks: 1, entities: [{id: a, at: [1, 2]}]}`), "0: a-@1,2")
}

// A broken scenario must get the scenario parser's error, and not be read as a log.
func TestABrokenScenarioIsStillAScenario(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing\n---\n":                        "file:1: the file is empty",
		"title: x\nentites: []":                   `file:2: unknown key "entites"`,
		"aoi:\n\tenter: 5":                        "file:2: not valid YAML",
		"aoi: {enter:5}":                          "put a space after the colon",
		"seed: 1\n---\nseed: 2":                   "file:2: a second YAML document",
		"seed: 1\nentities:\n- {id: a\n- {id: b}": "file:3: not valid YAML",
	} {
		replaytest.WantError(t, text, want)
	}
}

func TestOverridesWinOverAScenarioAndAreSavedWithIt(t *testing.T) {
	doc := replaytest.MustRead(t, "aoi: {enter: 80} # valid only with the override\n", "aoi.leave=90")
	editable, _ := doc.Editable()
	text, err := editable.TextAt("saved.yaml", doc.Settings)
	if err != nil || !strings.Contains(text, "# valid only") {
		t.Fatalf("%v\n%s", err, text)
	}
	saved := replaytest.MustRead(t, text).Settings
	for key, want := range map[settings.Key]string{settings.Enter: "80", settings.Leave: "90"} {
		if setting, _ := settings.Lookup(key); setting.Get(saved) != want {
			t.Errorf("%s = %s, want %s", key, setting.Get(saved), want)
		}
	}
}
