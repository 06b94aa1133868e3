package replays

import (
	"bytes"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/replays/internal/obj"
	"aoiviz/replays/internal/scenario"
)

var (
	yamlKey    = regexp.MustCompile(`^\s*(?:- +)?\{?\s*["']?([A-Za-z_][\w.]*)["']? *:(?:\s|$)`)
	jsonObject = regexp.MustCompile(`^\{\s*["}]`)
	jsonArray  = regexp.MustCompile(`^\[\s*\{`)
	yamlItem   = regexp.MustCompile(`^\s*(?:- |---|\.\.\.|[\]}])`)
)

// isLevel tells an OBJ. One that is broken from the start has only its name to go by.
func isLevel(name string, head []byte) bool {
	return obj.Looks(head) || strings.EqualFold(filepath.Ext(name), ".obj") && !isScenario(name, head) && !bytes.Contains(bytes.ToLower(head), []byte("tick"))
}

// isScenario tells a scenario from a log by the start of the file. It is
// generous, so that a broken scenario gets a scenario's error.
func isScenario(name string, head []byte) bool {
	switch head = bytes.TrimSpace(head); {
	case jsonObject.Match(head):
		return isJSONScenario(head)
	case jsonArray.Match(head):
		return false
	}
	lines, yaml, known := 0, 0, 0
	for line := range strings.FieldsFuncSeq(string(head), func(c rune) bool { return c == '\n' || c == '\r' }) {
		if text := strings.TrimSpace(line); text == "" || text[0] == '#' {
			continue
		}
		lines++
		key := yamlKey.FindStringSubmatch(line)
		switch {
		case key != nil && scenario.IsKey(key[1]) && line[0] > ' ':
			yaml, known = yaml+1, known+1
		case strings.Contains(line, `{"`) && !yamlItem.MatchString(line): // a logger's prefix
		case key != nil || yamlItem.MatchString(line) || known > 0 && line[0] <= ' ':
			yaml++
		}
	}
	// Where the content says little, the name may say what was meant.
	ext := strings.ToLower(filepath.Ext(name))
	return 2*yaml > lines || (ext == ".yaml" || ext == ".yml") && (yaml > 0 || lines < 2)
}

// isJSONScenario looks at the first object's keys. A log's row may share some
// with a scenario (entities, seed), but then it also says when it was.
func isJSONScenario(head []byte) bool {
	keys, known, timed := 0, 0, false
	for key := range gjson.ParseBytes(head).ForEach {
		keys++
		if scenario.IsKey(key.Str) {
			known++
		}
		switch strings.ToLower(key.Str) {
		case "tick", "frame", "time", "timestamp", "ts", "t":
			timed = true
		}
	}
	several := bytes.Contains(head, []byte("}\n{")) || bytes.Contains(head, []byte("}\r\n{"))
	return !timed && !several && (known > 0 || keys == 0)
}
