package replays

import (
	"bytes"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/recording"
	"aoiviz/replays/internal/scenario"
)

// format is a kind of file that can be opened. Exactly one of read and readAt is set.
type format struct {
	kind Kind
	// detect reports whether a file has this format, given its name and its first bytes.
	detect func(name string, head []byte) bool
	// read fills in the loader's Document from text.
	read func(*loader, *textio.Text) error
	// readAt does the same for a binary format that needs random access. Input
	// that is compressed or piped is first copied to temporary storage.
	readAt func(*loader, *io.SectionReader) error
	// streams is true if the format can be shown while it is still being written.
	streams bool
}

// formats is tried in order. The last row accepts every file.
var formats = []format{
	{kind: KindRecording, detect: isRecording, readAt: (*loader).readRecording},
	{kind: KindLog, detect: isParquet, readAt: (*loader).readParquet},
	{kind: KindLevel, detect: isLevel, read: (*loader).readLevel},
	{kind: KindScenario, detect: isScenario, read: (*loader).readScenario},
	{kind: KindLog, detect: func(string, []byte) bool { return true }, read: (*loader).readLog, streams: true},
}

func detect(name string, head []byte) *format {
	return &formats[slices.IndexFunc(formats, func(f format) bool { return f.detect(name, head) })]
}

// detectRandomAccess returns the format of a file that can be read in place with
// readAt, or nil. It consumes nothing from the file.
func detectRandomAccess(name string, file io.ReaderAt) *format {
	if f := detect(name, peekMagic(file)); f.readAt != nil {
		return f
	}
	return nil
}

// peekMagic returns the first bytes of a file. A pipe gives none.
func peekMagic(file io.ReaderAt) []byte {
	const magicBytes = 16
	head := make([]byte, magicBytes)
	n, _ := file.ReadAt(head, 0)
	return head[:n]
}

func isParquet(_ string, head []byte) bool { return bytes.HasPrefix(head, []byte(textio.ParquetMagic)) }

func isRecording(_ string, head []byte) bool { return bytes.HasPrefix(head, []byte(recording.Magic)) }

var (
	yamlKey    = regexp.MustCompile(`^\s*(?:- +)?\{?\s*["']?([A-Za-z_][\w.]*)["']? *:(?:\s|$)`)
	jsonObject = regexp.MustCompile(`^\{\s*["}]`)
	jsonArray  = regexp.MustCompile(`^\[\s*\{`)
	yamlItem   = regexp.MustCompile(`^\s*(?:- |---|%YAML |%TAG |\.\.\.|[\]}])`)
)

// isScenario distinguishes a scenario from a log. It accepts anything that is mostly
// YAML, so that a broken scenario gets the scenario parser's error and not the log parser's.
func isScenario(name string, head []byte) bool {
	switch head = bytes.TrimSpace(head); {
	case jsonObject.Match(head):
		return isJSONScenario(head)
	case jsonArray.Match(head):
		return false
	}
	lines, yamlLines, knownKeys := 0, 0, 0
	topKeys, repeatsKey := map[string]bool{}, false
	for line := range strings.FieldsFuncSeq(string(head), func(c rune) bool { return c == '\n' || c == '\r' }) {
		if text := strings.TrimSpace(line); text == "" || text[0] == '#' {
			continue
		}
		lines++
		key := yamlKey.FindStringSubmatch(line)
		if key != nil && strings.HasPrefix(line, key[1]) {
			repeatsKey, topKeys[key[1]] = repeatsKey || topKeys[key[1]], true
		}
		switch {
		case key != nil && scenario.IsKey(key[1]) && line[0] > ' ':
			yamlLines, knownKeys = yamlLines+1, knownKeys+1
		case strings.Contains(line, `{"`) && !yamlItem.MatchString(line): // JSON after a logger's prefix, such as "INFO: "
		case key != nil || yamlItem.MatchString(line) || knownKeys > 0 && line[0] <= ' ':
			yamlLines++
		}
	}
	// If the content is inconclusive, the file extension decides.
	ext := strings.ToLower(filepath.Ext(name))
	isPrefixedLog := repeatsKey && knownKeys == 0 // each line starts with a level, such as "INFO: "
	return 2*yamlLines > lines && !isPrefixedLog || (ext == ".yaml" || ext == ".yml") && (yamlLines > 0 || lines < 2)
}

// isJSONScenario decides from the keys of the first object. A log's row may have a
// scenario key such as "entities" or "seed", but it also has a tick or a time.
func isJSONScenario(head []byte) bool {
	keys, known, hasTime := 0, 0, false
	for key := range gjson.ParseBytes(head).ForEach {
		keys++
		if scenario.IsKey(key.Str) {
			known++
		}
		switch strings.ToLower(key.Str) {
		case "tick", "frame", "time", "timestamp", "ts", "t":
			hasTime = true
		}
	}
	manyObjects := bytes.Contains(head, []byte("}\n{")) || bytes.Contains(head, []byte("}\r\n{"))
	return !hasTime && !manyObjects && (known > 0 || keys == 0)
}
