package scenario_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"aoiviz/internal/settings"
	"aoiviz/replays"
	"aoiviz/replays/internal/schema"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func validator(t *testing.T) func(text string) error {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scenario.json", must(jsonschema.UnmarshalJSON(strings.NewReader(must(schema.Text()))))); err != nil {
		t.Fatal(err)
	}
	compiled := must(compiler.Compile("scenario.json"))
	return func(text string) error {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return compiled.Validate(value)
	}
}

func TestGoodScenariosAreValid(t *testing.T) {
	validate, defaults := validator(t), ""
	for _, s := range settings.All() {
		defaults += string(s.Key) + ": " + s.YAML(settings.Default()) + "\n"
	}
	good := []string{defaults, `{"$schema": "scenario.schema.json", "sync": {"schedule": [0, 1]}, "faults": ["skip-exact"]}`}
	for _, name := range must(filepath.Glob("../../bundled/*.yaml")) {
		good = append(good, string(must(os.ReadFile(name))))
	}
	for i, text := range good {
		if err := validate(text); err != nil {
			t.Errorf("%.60q: %v", text, err)
		}
		if _, err := replays.Read("file.yaml", strings.NewReader(text)); i < 2 && err != nil {
			t.Error(err)
		}
	}
}

func TestWhatTheSchemaRefusesTheReaderDoesToo(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{
		"titel: x", "aoi: {entr: 1}", "sync: {workers: 65}", "sync.strategy: c", "grid: {cell: 0}", "faults: [typo]", "fields: {hp: all}", "version: 2",
		"entities: [{at: [0, 0]}]", "entities: [{id: a, at: [0]}]", "entities: [{id: a, shape: {kind: cone}}]", "entities: [{id: a, cheats: [fly]}]",
		"crowds: [{count: 1, players: 2}]", "script: [{tick: 1, hodl: 2}]", "walls: [{from: [0, 0]}]",
	} {
		if _, err := replays.Read("file.yaml", strings.NewReader(text)); err == nil || validate(text) == nil {
			t.Errorf("%s: the reader says %v, and the schema %v", text, err, validate(text))
		}
	}
}

// The reader declares its keys as "key": reader, in a map.
func TestEveryKeyOfTheReaderIsInTheSchema(t *testing.T) {
	text, keys := must(schema.Text()), 0
	for _, name := range must(filepath.Glob("../scenario/*.go")) {
		for _, key := range regexp.MustCompile(`"\w+":`).FindAllString(string(must(os.ReadFile(name))), -1) {
			if keys++; !strings.Contains(text, key) {
				t.Errorf("%s has %s", name, key)
			}
		}
	}
	if keys < 50 {
		t.Errorf("found only %d keys", keys)
	}
}
