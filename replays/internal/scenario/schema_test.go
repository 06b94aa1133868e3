package scenario_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"aoiviz/internal/settings"
	"aoiviz/internal/yamlx"
	"aoiviz/replays/internal/scenario"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// compile returns the part of the schema at a JSON Pointer.
func compile(t *testing.T, pointer string) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("scenario.json", must(jsonschema.UnmarshalJSON(strings.NewReader(must(scenario.Schema()))))); err != nil {
		t.Fatal(err)
	}
	return must(compiler.Compile("scenario.json#" + pointer))
}

func validator(t *testing.T) func(text string) error {
	compiled := compile(t, "")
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
		if _, err := parse(text); i < 2 && err != nil {
			t.Error(err)
		}
	}
}

func TestWhatTheSchemaRefusesTheReaderDoesToo(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{
		"titel: x", "aoi: {entr: 1}", "sync: {workers: 65}", "sync.strategy: c", "grid: {cell: 0}", "faults: [typo]", "fields: {hp: all}", "version: 2",
		"entities: [{at: [0, 0]}]", "entities: [{id: a, at: [0]}]", "entities: [{id: a, shape: {kind: cone}}]", "entities: [{id: a, cheats: [fly]}]",
		"crowds: [{count: 1, players: 2}]", "script: [{tick: 1, hodl: 2}]", "walls: [{from: [0, 0]}]", "crowds: [{count: 1, player: true}]",
	} {
		if _, err := parse(text); err == nil || validate(text) == nil {
			t.Errorf("%s: the reader says %v, and the schema %v", text, err, validate(text))
		}
	}
}

// schemaKeys returns the keys that a schema accepts by name, following its references and alternatives.
func schemaKeys(s *jsonschema.Schema) map[string]bool {
	keys := map[string]bool{}
	for key, property := range s.Properties {
		keys[key] = property.Bool == nil || *property.Bool
	}
	for _, part := range slices.Concat(s.AllOf, s.AnyOf, []*jsonschema.Schema{s.Ref}) {
		if part != nil {
			maps.Copy(keys, schemaKeys(part))
		}
	}
	return keys
}

// When the parser refuses a key, its error lists the keys that it accepts in that mapping.
func TestTheParserAndTheSchemaAcceptTheSameKeys(t *testing.T) {
	const hero = "fields: {}\nentities: [{id: a}]\n"
	for pointer, texts := range map[string][]string{
		"":                         {"?: 1"},
		"/properties/aoi":          {"aoi: {?: 1}"},
		"/properties/map":          {"map: {?: 1}"},
		"/definitions/wall":        {"walls: [{?: 1}]"},
		"/definitions/block":       {"blocks: [{?: 1}]"},
		"/definitions/entity":      {"fields: {}\nentities: [{?: 1}]", hero + "script: [{spawn: {?: 1}}]"},
		"/definitions/crowd":       {hero + "crowds: [{?: 1}]"},
		"/definitions/traits":      {hero + "script: [{entity: a, set: {?: 1}}]"},
		"/definitions/step":        {"script: [{?: 1}]"},
		"/definitions/expectation": {"expect: [{?: 1}]"},
		"/definitions/shape": {
			"blocks: [{shape: {kind: capsule, ?: 1}}]", "blocks: [{shape: {kind: cube, ?: 1}}]", "blocks: [{shape: {kind: sphere, ?: 1}}]",
		},
		"/definitions/step/properties/camera": {"script: [{camera: {?: 1}}]"},
	} {
		var inParser, inSchema []string
		for _, text := range texts {
			_, err := parse(strings.ReplaceAll(text, "?", "no_such_key"))
			unknown, ok := errors.AsType[*yamlx.UnknownKeyError](err)
			if !ok {
				t.Fatalf("%s: %v", text, err)
			}
			inParser = append(inParser, unknown.Known...)
		}
		for key, accepted := range schemaKeys(compile(t, pointer)) {
			if accepted {
				inSchema = append(inSchema, key)
			}
		}
		slices.Sort(inParser)
		if slices.Sort(inSchema); !slices.Equal(slices.Compact(inParser), inSchema) {
			t.Errorf("#%s:\nthe parser accepts %q\nthe schema accepts %q", pointer, inParser, inSchema)
		}
	}
}
