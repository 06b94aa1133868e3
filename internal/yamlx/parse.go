// Package yamlx reads YAML strictly, with errors that name the line and key.
//
// A document keeps its first error, and reads that fail return zero values. So a
// parser can read everything, and check [Value.Err] once at the end.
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
	text = AcceptVersion(Normalize(text))

	var root *yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF) && root == nil:
			return Value{}, textio.Place{File: file, Line: 1}.Errorf("the file is empty")
		case errors.Is(err, io.EOF):
			return FromNode(file, root)
		case err != nil:
			return Value{}, syntaxError(file, data, err)
		case isNull(doc.Content[0]):
		case root != nil:
			return Value{}, textio.Place{File: file, Line: doc.Line}.Errorf("a second YAML document starts here; a file may hold only one")
		default:
			root = doc.Content[0]
		}
	}
}

// FromNode is Parse for a document that the YAML library has already parsed.
func FromNode(file string, root *yaml.Node) (Value, error) {
	v, budget := Value{doc: &document{file: file}, node: root}, MaxBytes
	v.checkLimits(root, 1, &budget)
	return v, v.Err()
}

// A doubled backslash is matched too, so that its second half is not taken for the start of an escape.
var jsonOnlyEscape = regexp.MustCompile(`\\[\\/]|\\u[dD][89abAB][[:xdigit:]]{2}\\u[dD][c-fC-F][[:xdigit:]]{2}`)

// Normalize rewrites what the YAML library would refuse, and keeps every line number. It
// replaces no-break spaces, which text pasted from a web page often has. In JSON, it
// also replaces \/ and surrogate pairs with the characters that they stand for.
func Normalize(text string) string {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	if !strings.Contains(text, `\`) || !json.Valid([]byte(text)) {
		return text
	}
	return jsonOnlyEscape.ReplaceAllStringFunc(text, func(escape string) string {
		var character string
		if escape == `\\` || json.Unmarshal([]byte(`"`+escape+`"`), &character) != nil {
			return escape
		}
		return character
	})
}

// versionDirective matches "%YAML 1.2", with any comments and other directives before it.
var versionDirective = regexp.MustCompile(`\A((?:[ \t]*(?:[#%][^\r\n]*)?[\r\n])*%YAML[ \t]+1\.)2`)

// AcceptVersion changes the directive "%YAML 1.2" to 1.1, the only version that the library
// accepts. The versions differ in how scalars get their types, and this package reads scalars as text.
func AcceptVersion(text string) string { return versionDirective.ReplaceAllString(text, "${1}1") }

var errorLine = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

// The library's parser counts lines from 0, but its scanner counts from 1.
var countedFromZero = regexp.MustCompile(`^did not find expected (',' or|key|'-' indicator|node content)`)

func syntaxError(file string, data []byte, err error) error {
	place, cause := textio.Place{File: file, Line: 1}, err.Error()
	if m := errorLine.FindStringSubmatch(cause); m != nil {
		line, _ := strconv.Atoi(m[1]) // the library gives no number for the first line
		if cause = cause[len(m[0]):]; countedFromZero.MatchString(cause) {
			line++
			cause += ", in the item that starts on this line"
		}
		place.Line = max(line, 1)
	}
	if lines := bytes.Split(data, []byte("\n")); place.Line <= len(lines) && bytes.HasPrefix(bytes.TrimLeft(lines[place.Line-1], " "), []byte("\t")) {
		cause = "a tab indents this line; use spaces"
	}
	return place.Errorf("not valid YAML: %s", cause)
}

// checkLimits checks the size and depth with aliases expanded, before a reader follows
// any alias. It stops the "billion laughs" kind of file.
func (v Value) checkLimits(n *yaml.Node, depth int, budget *int) {
	if *budget -= len(n.Value) + 1; *budget < 0 {
		v.at(n, "").Fail("with its aliases expanded, this is past the size limit of %d MiB", MaxBytes>>20)
	}
	if depth > MaxDepth {
		v.at(n, "").Fail("past the depth limit of %d levels", MaxDepth)
	}
	for _, child := range resolveAlias(n).Content {
		if v.Err() != nil {
			return
		}
		v.checkLimits(child, depth+1, budget)
	}
}

func resolveAlias(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }
