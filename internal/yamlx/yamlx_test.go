package yamlx

import (
	"fmt"
	"strings"
	"testing"
)

// read parses text, and returns the text of each top-level scalar.
func read(text string) (map[string]string, error) {
	root, err := Parse("file", strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	values := map[string]string{}
	for key, v := range root.Entries() {
		if !v.IsMap() {
			values[key.Text()] = v.Text()
		}
	}
	return values, root.Err()
}

func TestJSONMayEscapeAnyCharacter(t *testing.T) {
	got, err := read(`{"title": "\ud83d\udc3a \u00e9 \\ud83d\\udc3a"}`)
	if want := `🐺 é \ud83d\udc3a`; err != nil || got["title"] != want {
		t.Errorf("got %q, %v; want %s", got, err, want)
	}
}

func TestAMappingsOwnKeysWinOverMergedKeys(t *testing.T) {
	got, err := read("base: &base {id: 007, team: red}\n<<: *base\nteam: blue")
	if err != nil || len(got) != 2 || got["id"] != "007" || got["team"] != "blue" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestBadYAMLNamesLineAndCause(t *testing.T) {
	bomb := "title: &a0 aaaaaaaaaaaaaaaa\n"
	for i := 1; i < 9; i++ {
		bomb += fmt.Sprintf("k%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for text, want := range map[string]string{
		"# nothing\n---\n":                        "file:1: the file is empty",
		"seed: 1\nseed: 2":                        `file:2: "seed" is given twice`,
		"aoi:\n\tenter: 5":                        "file:2: not valid YAML: a tab indents this line",
		"seed: 1\n---\nseed: 2":                   "file:2: a second YAML document",
		"seed: 1\nentities:\n- {id: a\n- {id: b}": "file:3: not valid YAML: did not find expected ',' or '}'",
		"title: " + strings.Repeat("[", 70) + strings.Repeat("]", 70): "past the depth limit of 64",
		bomb: "past the size limit of 16 MiB",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q:\n got %v\nwant %s", text, err, want)
		}
	}
}
