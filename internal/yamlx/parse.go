// Package yamlx reads YAML strictly, with errors that name the line and key.
//
// The first error sticks to the document and later reads return zero values,
// so a parser reads straight through and checks [Value.Err] once.
package yamlx

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"aoiviz/internal/textio"
)

// Limits on a document, with its aliases expanded.
const (
	MaxBytes = 16 << 20
	MaxDepth = 64
)

type document struct {
	file string
	err  error
}

// Parse reads the one document in r.
func Parse(file string, r io.Reader) (Value, error) {
	whole := textio.Place{File: file}
	data, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return Value{}, whole.Errorf("%w", err)
	}
	if len(data) > MaxBytes {
		return Value{}, whole.Errorf("past the size limit of %d MiB for YAML", MaxBytes>>20)
	}
	text, _ := textio.UTF8(data)
	text = strings.ReplaceAll(text, "\u00a0", " ") // what a web page leaves in pasted text
	text = joinSurrogates(text)

	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return Value{}, textio.Place{File: file, Line: 1}.Errorf("the file is empty")
		case errors.Is(err, io.EOF):
			v := Value{doc: &document{file: file}, node: root}
			budget := MaxBytes
			v.measure(root, 1, &budget)
			return v, v.Err()
		case err != nil:
			return Value{}, syntaxError(file, data, err)
		case isNull(doc.Content[0]):
		case root != nil:
			return Value{}, textio.Place{File: file, Line: doc.Line}.Errorf("a second YAML document starts here; keep one to a file")
		default:
			root = doc.Content[0]
		}
	}
}

// A doubled backslash is matched too, so that its second half starts no escape.
var surrogatePair = regexp.MustCompile(`\\\\|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

// joinSurrogates rewrites the escapes that JSON has for a character past U+FFFF, such
// as an emoji, since the library refuses them.
func joinSurrogates(text string) string {
	if !strings.Contains(text, `\u`) || !json.Valid([]byte(text)) {
		return text
	}
	return surrogatePair.ReplaceAllStringFunc(text, func(escape string) string {
		var character string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return character
	})
}

var errorLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// The library's parser counts lines from 0, where its scanner counts from 1.
var countedFromZero = regexp.MustCompile(`^did not find expected (',' or|key|'-' indicator|node content)`)

func syntaxError(file string, data []byte, err error) error {
	place, cause := textio.Place{File: file, Line: 1}, err.Error()
	if m := errorLine.FindStringSubmatch(cause); m != nil {
		line, _ := strconv.Atoi(m[1]) // the first line goes unnamed
		if cause = cause[len(m[0]):]; countedFromZero.MatchString(cause) {
			line++
			cause += ", in what starts on this line"
		}
		place.Line = max(line, 1)
	}
	if lines := bytes.Split(data, []byte("\n")); place.Line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[place.Line-1], " "), []byte("\t")) {
		cause = "a tab indents this line; use spaces"
	}
	return place.Errorf("not valid YAML: %s", cause)
}

// measure enforces the limits before anything follows an alias.
func (v Value) measure(n *yaml.Node, depth int, budget *int) {
	if *budget -= len(n.Value) + 1; *budget < 0 {
		v.at(n, "").Fail("with its aliases expanded, this is past the size limit of %d MiB", MaxBytes>>20)
	}
	if depth > MaxDepth {
		v.at(n, "").Fail("past the depth limit of %d levels", MaxDepth)
	}
	for _, child := range follow(n).Content {
		if v.Err() != nil {
			return
		}
		v.measure(child, depth+1, budget)
	}
}

func follow(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }
