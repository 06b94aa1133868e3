package replays

import (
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
	"aoiviz/replays/internal/poslog"
	"aoiviz/replays/internal/spool"
	"aoiviz/replays/internal/tail"
)

// Options says how to open a file. With the zero Options, the whole file is read
// before Open returns.
type Options struct {
	Overrides []settings.Assignment // these take priority over the file's own settings
	Configs   []string              // the files that the Overrides came from; they become Inputs of the Document
	Encoding  textio.Encoding       // of every text file that has no byte order mark

	// Merge names further logs, or folders of logs. They and the file that is given to Open
	// are one log, merged by time. A single folder needs no Merge.
	Merge []string

	// Live makes Open return at the first tick of a stream, such as standard input.
	// The Document then keeps growing until the stream or the context ends.
	Live bool
	// Follow reads a regular file as a stream, like tail -F.
	Follow bool
	// MaxRows, unless it is 0, is how many rows are read from the start of each file of a log
	// that is not a stream. It is for a quick preview.
	MaxRows int

	// The callbacks are optional. They run on the goroutine that calls Open.
	Progress  func(fraction float64)
	OnPartial func(*document.Document) // receives the start of a long log while the rest is read
}

// Open reads a file, a folder of logs, or standard input if the name is "-". If no file has the
// name, Open reads the bundled scenario with that name.
func Open(name string, overrides ...settings.Assignment) (*document.Document, error) {
	return Options{Overrides: overrides}.Open(context.Background(), name)
}

// Read reads a file of any format from r. The name appears in messages and titles,
// and the paths inside the file are relative to it.
func Read(name string, r io.Reader, overrides ...settings.Assignment) (*document.Document, error) {
	o := loader{Options: Options{Overrides: overrides}, ctx: context.Background(), doc: document.New(name)}
	return o.read(r)
}

// loader holds the state of one file while the file is being opened.
type loader struct {
	Options
	ctx       context.Context
	doc       *document.Document
	origin    origin
	path      string           // set only for an uncompressed regular file
	stream    bool             // the input can be read only once, and its end may not be written yet
	restarts  func() int       // how often a followed file has been rotated or truncated
	rotations poslog.Rotations // of a single followed file, or nil
	cleanups  cleanups
}

type cleanups []func()

func (c cleanups) run() {
	for _, clean := range slices.Backward(c) {
		clean()
	}
}

// Open is like the function [Open], with options.
func (options Options) Open(ctx context.Context, name string) (*document.Document, error) {
	o := loader{Options: options, ctx: ctx, doc: document.New(name)}
	o.doc.Inputs = slices.Clone(o.Configs)
	if len(o.Merge) > 0 {
		return o.result(o.readMerged(slices.Concat([]string{name}, o.Merge)))
	}
	if name == "-" {
		o.doc.Inputs = append(o.doc.Inputs, os.Stdin.Name()) // the shell may have redirected it from a file
		o.doc.Name, o.doc.Title, o.stream = "standard input", "standard input", true
		return o.read(os.Stdin)
	}
	info, err := os.Stat(name)
	if slices.Contains(BundledNames(), name) && (err != nil || info.IsDir()) {
		return o.readBundled()
	}
	place := textio.Place{File: name}
	switch {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`):
		return nil, place.Errorf("no such file or bundled scenario; %s", textio.Suggest(name, BundledNames()))
	case err == nil && info.IsDir():
		return o.result(o.readMerged([]string{name}))
	}
	open := os.Open
	if o.Follow {
		open = tail.Open
	}
	file, err := open(name)
	if err != nil {
		return nil, place.Errorf("%w", errors.Unwrap(err))
	}
	o.doc.Inputs = append(o.doc.Inputs, name)

	if f := detectRandomAccess(name, file); f != nil {
		// The file stays open for as long as the Document is in use.
		return o.result(f.readAt(&o, io.NewSectionReader(file, 0, info.Size())))
	}
	if info.Mode().IsRegular() && !strings.HasSuffix(name, ".gz") && !strings.HasSuffix(name, ".zst") {
		o.path = name
	}
	if o.Follow && info.Mode().IsRegular() {
		followed := tail.Follow(file, ctx.Done())
		o.stream, o.restarts, o.cleanups = true, followed.Restarts, cleanups{func() { followed.Close() }}
		o.rotations = followed
		return o.read(followed)
	}
	o.stream, o.cleanups = o.Live && !info.Mode().IsRegular(), cleanups{func() { file.Close() }}
	return o.read(&progressReader{file: file, loader: &o, size: info.Size()})
}

func (o *loader) result(err error) (*document.Document, error) {
	if err != nil {
		return nil, err
	}
	return o.doc, nil
}

// read decompresses and decodes r, detects its format, and reads it.
func (o *loader) read(r io.Reader) (*document.Document, error) {
	defer func() { o.cleanups.run() }()
	place := textio.Place{File: o.doc.Name}
	text, err := o.decode(r)
	if err != nil {
		return nil, place.Errorf("%w", err)
	}
	o.cleanups = append(o.cleanups, text.Close)

	f := detect(o.doc.Name, text.Head())
	if f.readAt == nil {
		return o.result(f.read(o, text))
	}
	var copied spool.Spool
	if _, err := io.Copy(&copied, text); err != nil {
		return nil, place.Errorf("%w", err)
	}
	return o.result(f.readAt(o, io.NewSectionReader(&copied, 0, copied.Len())))
}

// decode returns the text of r. For a live stream, it waits only for enough lines to detect the columns.
func (o *loader) decode(r io.Reader) (*textio.Text, error) {
	s, err := settings.Default().With(o.Overrides...)
	if !o.stream || !o.Live || err != nil {
		return o.encoding().NewText(r)
	}
	return o.Encoding.NewLiveText(r, func(start *textio.Text) bool {
		head := start.Head()
		return len(head) > 0 && detect("", head).streams && poslog.CanDetectColumns(start, s)
	})
}

// encoding returns the encoding of the file that is being opened.
func (o *loader) encoding() textio.Encoding {
	if o.origin.bundled {
		return textio.UTF8Encoding
	}
	return o.Encoding
}

// parseFraction is roughly the fraction of the time to open a log that is spent
// on parsing its text. The rest is spent on sorting the rows and making commands.
const parseFraction = 0.8

// reportProgress calls Options.Progress. It returns an error if opening has been cancelled.
func (o *loader) reportProgress(fraction float64) error {
	if o.Progress != nil {
		o.Progress(fraction)
	}
	return o.ctx.Err()
}

// progressReader reports how much of a file has been read.
type progressReader struct {
	file       io.Reader
	loader     *loader
	size, done int64
}

func (r *progressReader) Read(p []byte) (int, error) {
	if err := r.loader.reportProgress(parseFraction * min(float64(r.done)/float64(r.size+1), 1)); err != nil {
		return 0, err
	}
	n, err := r.file.Read(p)
	r.done += int64(n)
	return n, err
}
