package replays

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
)

// Kind is what a file seems to be.
type Kind uint8

// The kinds of file.
const (
	KindLog    Kind = iota // also a file that cannot be read, so that opening it gives the error
	KindConfig             // it has only settings
	KindScenario
	KindRecording
	KindLevel
	KindPicture
	KindOther // a part of a level, such as a tileset, or binary data
)

// levelPartExtensions are those of the text files that a level refers to.
var levelPartExtensions = []string{".mtl", ".tsx", ".tsj", ".tx", ".tj"}

// Detect returns the Kind of a regular file. It reads little, so it is quick enough for a thousand files.
func (options Options) Detect(name string) Kind {
	const headBytes = 16 << 10
	switch {
	case IsPicture(name):
		return KindPicture
	case slices.Contains(levelPartExtensions, strings.ToLower(filepath.Ext(name))):
		return KindOther
	}
	file, err := openRegular(name)
	if err != nil {
		return KindLog
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, headBytes)) // after an error, the bytes so far decide
	if isParquet(name, start) {
		return KindLog
	}
	text, err := options.Encoding.NewText(bytes.NewReader(start))
	if errors.Is(err, textio.ErrNotText) {
		return KindOther
	} else if err != nil {
		return KindLog
	}
	defer text.Close()
	kind := detect(name, text.Head()).kind
	if kind == KindScenario {
		if _, err := options.readConfig(name, settings.ReadConfig); err == nil {
			return KindConfig
		}
	}
	return kind
}

// WithConfig returns the Options with the settings of one more config. The config may be a
// scenario, as for [ReadSceneConfig].
func (options Options) WithConfig(name string) (Options, error) {
	assignments, err := options.readConfig(name, ReadSceneConfig)
	options.Overrides, options.Configs = slices.Concat(options.Overrides, assignments), append(slices.Clip(options.Configs), name)
	return options, err
}

func (options Options) readConfig(name string, read func(string, io.Reader) ([]settings.Assignment, error)) ([]settings.Assignment, error) {
	place := textio.Place{File: name}
	file, err := os.Open(name)
	if err != nil {
		return nil, place.Errorf("%w", errors.Unwrap(err))
	}
	defer file.Close()
	text, err := options.Encoding.NewText(file)
	if err != nil {
		return nil, place.Errorf("%w", err)
	}
	defer text.Close()
	return read(name, text)
}
