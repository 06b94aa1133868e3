package level

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"

	"aoiviz/internal/textio"
)

// MaxFileBytes is the size limit for a file that must be held in memory whole.
const MaxFileBytes = 1<<31 - 1

// ReadAll reads a file of at most MaxFileBytes.
func ReadAll(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes))
	if len(data) == MaxFileBytes {
		return nil, errors.New("past the file limit of 2 GiB; export the level without its textures")
	}
	return data, err
}

// ReadFile reads a file that the level refers to. An error does not repeat the path.
func (o *Options) ReadFile(path string) ([]byte, error) {
	file, err := o.Open(path)
	if err != nil {
		return nil, cmp.Or(errors.Unwrap(err), err)
	}
	defer file.Close()
	return ReadAll(file)
}

// DecodeJSON is json.Unmarshal with errors that name the file, and the line where it is known.
func DecodeJSON(file string, data []byte, into any) error {
	err := json.Unmarshal(data, into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:min(syntax.Offset, int64(len(data)))], []byte("\n"))
		return textio.Place{File: file, Line: line}.Errorf("the JSON is damaged: %w", err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return textio.Place{File: file}.Errorf("%s cannot be the JSON %s", cmp.Or(mismatch.Field, "the file"), mismatch.Value)
	}
	if err != nil {
		return textio.Place{File: file}.Errorf("%w", err)
	}
	return nil
}
