// Package replays opens whatever aoiviz can run: a scenario, a level, a position
// log, a recording, or the name of a bundled scenario. Its subpackages hold each
// kind, the settings, the seekable history of a run, and the reports.
package replays

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/bundled"
	"aoiviz/replays/internal/poslog"
	"aoiviz/replays/internal/recording"
	"aoiviz/replays/internal/spool"
)

// Options says how to open a file. The zero Options reads it whole.
type Options struct {
	Overrides []settings.Assignment // they win over the file's own settings

	Live   bool // a stream is returned at its first tick, and goes on growing until the context ends
	Follow bool // a file is such a stream too

	// Either may be nil. They are called on the goroutine that opens.
	Progress  func(share float64)
	OnPartial func(*document.Document) // is given the start of a long log
}

// Open reads a file, a bundled scenario if no file has that name, or standard
// input for "-".
func Open(name string, overrides ...settings.Assignment) (*document.Document, error) {
	return Options{Overrides: overrides}.Open(context.Background(), name)
}

// DefaultBundled is the bundled scenario that the window opens when it is given no file.
const DefaultBundled = bundled.Default

// BundledNames lists the scenarios and logs that are built into the program.
func BundledNames() []string { return bundled.Names() }

// OpenBundled opens one of [BundledNames].
func OpenBundled(name string, overrides ...settings.Assignment) (*document.Document, error) {
	text, _ := bundled.Text(name)
	if config, has := bundled.Config(name); has {
		own, err := settings.ReadConfig(name, bytes.NewReader(config))
		if err != nil {
			return nil, err
		}
		overrides = slices.Concat(own, overrides)
	}
	o := loader{Options: Options{Overrides: overrides}, ctx: context.Background(), doc: document.New(name)}
	o.doc.About, o.origin.bundled = bundled.About(name), true
	return o.read(bytes.NewReader(text))
}

// Read reads any kind of file, and tells which from its content. Name is for
// messages and titles, and for finding the files that it names.
func Read(name string, r io.Reader, overrides ...settings.Assignment) (*document.Document, error) {
	o := loader{Options: Options{Overrides: overrides}, ctx: context.Background(), doc: document.New(name)}
	return o.read(r)
}

// loader is one file being opened.
type loader struct {
	Options
	ctx      context.Context
	doc      *document.Document
	origin   origin
	path     string // if it is a plain file
	stream   bool
	restarts func() int
	cleanups cleanups
}

type cleanups []func()

func (c cleanups) run() {
	for _, clean := range slices.Backward(c) {
		clean()
	}
}

// Open is the function of that name, with Options.
func (options Options) Open(ctx context.Context, name string) (*document.Document, error) {
	o := loader{Options: options, ctx: ctx, doc: document.New(name)}
	if name == "-" {
		o.doc.Name, o.doc.Title, o.stream = "standard input", "standard input", true
		return o.read(os.Stdin)
	}
	info, err := os.Stat(name)
	if _, ok := bundled.Text(name); ok && (err != nil || info.IsDir()) {
		return OpenBundled(name, o.Overrides...)
	}
	place := textio.Place{File: name}
	switch {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`):
		return nil, place.Errorf("no such file or bundled scenario; %s", textio.Suggest(name, bundled.Names()))
	case err == nil && info.IsDir():
		return nil, place.Errorf("this is a folder; name a scenario or log in it")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, place.Errorf("%w", errors.Unwrap(err))
	}

	magic := make([]byte, len(recording.Magic))
	if _, err := file.ReadAt(magic, 0); err == nil && string(magic) == recording.Magic {
		// It stays open for as long as the Document is in use.
		return o.result(o.readRecording(io.NewSectionReader(file, 0, info.Size())))
	}
	if info.Mode().IsRegular() && !strings.HasSuffix(name, ".gz") && !strings.HasSuffix(name, ".zst") {
		o.path = name
	}
	if o.Follow && info.Mode().IsRegular() {
		tail := textio.Follow(file, ctx.Done())
		o.stream, o.restarts, o.cleanups = true, tail.Restarts, cleanups{func() { tail.Close() }}
		return o.read(tail)
	}
	o.stream, o.cleanups = o.Live && !info.Mode().IsRegular(), cleanups{func() { file.Close() }}
	return o.read(&metered{file, &o, info.Size(), 0})
}

func (o *loader) result(err error) (*document.Document, error) {
	if err != nil {
		return nil, err
	}
	return o.doc, nil
}

func (o *loader) read(r io.Reader) (*document.Document, error) {
	defer func() { o.cleanups.run() }()
	d := o.doc
	text, err := o.text(r)
	if err != nil {
		return nil, textio.Place{File: d.Name}.Errorf("%w", err)
	}
	o.cleanups = append(o.cleanups, text.Close)

	switch head := text.Head(); {
	case bytes.HasPrefix(head, []byte(recording.Magic)):
		var whole spool.Spool
		if _, err := io.Copy(&whole, text); err != nil {
			return nil, textio.Place{File: d.Name}.Errorf("%w", err)
		}
		return o.result(o.readRecording(io.NewSectionReader(&whole, 0, whole.Len())))
	case isLevel(d.Name, head):
		return o.result(o.readLevel(text))
	case isScenario(d.Name, head):
		o.origin.path = o.path
		return o.result(readScenario(d, &o.origin, text, func(own []settings.Assignment) (settings.Settings, error) {
			return o.resolve(slices.Concat(own, o.Overrides))
		}))
	}
	return o.result(o.readLog(text))
}

func (o *loader) text(r io.Reader) (*textio.Text, error) {
	s, err := settings.Default().With(o.Overrides...)
	if !o.stream || !o.Live || err != nil {
		return textio.NewText(r)
	}
	return textio.NewLiveText(r, func(start *textio.Text) bool {
		head := start.Head()
		return len(head) > 0 && !isLevel("", head) && !isScenario("", head) && poslog.Recognises(start, s)
	})
}

// readingShare is about how much of the time to open a log goes on its text.
const readingShare = 0.8

// report tells of progress, and returns an error if the opening has been cancelled.
func (o *loader) report(share float64) error {
	if o.Progress != nil {
		o.Progress(share)
	}
	return o.ctx.Err()
}

// metered reports how much of a file has been read.
type metered struct {
	file       io.Reader
	loader     *loader
	size, done int64
}

func (m *metered) Read(p []byte) (int, error) {
	if err := m.loader.report(readingShare * min(float64(m.done)/float64(m.size+1), 1)); err != nil {
		return 0, err
	}
	n, err := m.file.Read(p)
	m.done += int64(n)
	return n, err
}
