package replays

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aoiviz/internal/document"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog"
)

// member is one of several files that form a log.
type member struct {
	name     string
	info     os.FileInfo
	inFolder bool // the user has named only its folder, so it is left out if it is not a log
}

var errNotALog = errors.New("this seems to be a scenario, a config, a level or a recording, and only logs can be merged")

// readMerged reads files and folders as one log.
func (o *loader) readMerged(names []string) error {
	if len(names) > 1 {
		o.doc.Name, o.doc.Title = poslog.DescribeFiles(names), poslog.DescribeFiles(slices.Concat([]string{o.doc.Title}, names[1:]))
	}
	members, notes, err := listMembers(names)
	if err != nil {
		return err
	}
	o.doc.Notes = append(o.doc.Notes, notes...)
	progress := &progressReader{loader: o}
	var files []poslog.Opener
	for _, m := range members {
		o.doc.Inputs, progress.size = append(o.doc.Inputs, m.name), progress.size+m.info.Size()
		if !slices.ContainsFunc(o.Configs, func(config string) bool { return m.inFolder && document.SameFile(config, m.name) }) {
			files = append(files, o.opener(m, progress))
		}
	}
	if err := o.resolveLogSettings(); err != nil {
		return err
	}
	if o.Follow {
		return o.followMerged(names)
	}
	log, err := poslog.Merge(o.doc.Name, files, o.doc.Settings, o.logHooks())
	if err == nil {
		setLogSource(o.doc, log)
	}
	return err
}

// listMembers returns each file once. A folder gives the files that are directly in it and are not hidden.
func listMembers(names []string) (members []member, notes []string, err error) {
	add := func(m member) {
		if len(members) <= poslog.MaxFiles && !slices.ContainsFunc(members, func(other member) bool { return os.SameFile(m.info, other.info) }) {
			members = append(members, m)
		}
	}
	for _, name := range names {
		place := textio.Place{File: name}
		if name == "-" {
			return nil, nil, errors.New("standard input cannot be merged with other files; save it as a file, and pass --follow if it is still growing")
		}
		info, err := os.Stat(name)
		if err != nil {
			return nil, nil, place.Errorf("%w", errors.Unwrap(err))
		}
		if !info.IsDir() {
			add(member{name: name, info: info})
			continue
		}
		entries, err := os.ReadDir(name)
		if err != nil {
			return nil, nil, place.Errorf("%w", errors.Unwrap(err))
		}
		for _, entry := range entries {
			path := filepath.Join(name, entry.Name())
			switch info, err := os.Stat(path); {
			case strings.HasPrefix(entry.Name(), "."):
			case err == nil && info.Mode().IsRegular():
				add(member{name: path, info: info, inFolder: true})
			case err == nil && info.IsDir():
				notes = append(notes, path+": this is a folder inside a folder, so it is left out; name it too, if it has logs")
			}
		}
	}
	if len(members) > poslog.MaxFiles {
		return nil, nil, textio.Place{File: poslog.DescribeFiles(names)}.Errorf("past the limit of 1,000 files merged; name fewer, or join some of them with cat")
	}
	return members, notes, nil
}

// opener returns the function that reads a whole member. Progress may be nil.
func (o *loader) opener(m member, progress *progressReader) poslog.Opener {
	return func(read func(poslog.File) error) error {
		place := textio.Place{File: m.name}
		file, err := os.Open(m.name)
		if err != nil {
			return place.Errorf("%w", errors.Unwrap(err))
		}
		if isParquet(m.name, peekMagic(file)) {
			// The file stays open for as long as the Document is in use.
			return read(poslog.File{Name: m.name, Parquet: io.NewSectionReader(file, 0, m.info.Size())})
		}
		defer file.Close()
		f, source := poslog.File{Name: m.name}, io.Reader(file)
		if m.info.Mode().IsRegular() {
			f.Path = m.name
		}
		if progress != nil {
			progress.file, source = file, progress
		}
		if f.Text, err = o.Encoding.NewText(source); err != nil {
			return m.refuse(err)
		}
		defer f.Text.Close()
		if head := f.Text.Head(); len(head) > 0 && !detect(m.name, head).streams {
			return m.refuse(errNotALog)
		}
		return read(f)
	}
}

// refuse returns the error of a member that cannot be opened as a log.
func (m member) refuse(cause error) error {
	if m.inFolder && (errors.Is(cause, errNotALog) || errors.Is(cause, textio.ErrNotText)) {
		return fmt.Errorf("%s: this is not a log that can be read, %w", m.name, poslog.ErrLeftOut)
	}
	return textio.Place{File: m.name}.Errorf("%w", cause)
}
