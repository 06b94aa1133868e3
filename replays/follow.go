package replays

import (
	"io"
	"os"
	"time"

	"aoiviz/internal/textio"
	"aoiviz/replays/internal/poslog"
	"aoiviz/replays/internal/tail"
)

// rescanInterval is how often the followed folders are searched for new files.
const rescanInterval = time.Second

// followedFiles follows files and folders. It implements [poslog.LiveFiles].
type followedFiles struct {
	*tail.Group
	loader    *loader
	names     []string
	taken     map[string]bool // the names that Added has decided on
	scannedAt time.Time
}

func (o *loader) followMerged(names []string) error {
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			o.doc.InputFolders = append(o.doc.InputFolders, name)
		}
	}
	files := &followedFiles{Group: tail.NewGroup(o.ctx.Done()), loader: o, names: names, taken: map[string]bool{}}
	o.restarts, o.cleanups = files.Restarts, cleanups{files.Close}
	return o.runStream(poslog.NewMergedStream(o.doc.Name, files, o.doc.Settings))
}

// Added returns every file at first, and later the files that appear in a folder. It leaves
// out the copies that rotation makes of a file that has been read: under a new name, or compressed.
func (f *followedFiles) Added() (added []poslog.LiveFile, err error) {
	first := f.scannedAt.IsZero()
	if !first && time.Since(f.scannedAt) < rescanInterval {
		return nil, nil
	}
	f.scannedAt = time.Now()
	members, _, err := listMembers(f.names)
	if err != nil && first {
		return nil, err
	}
	for _, m := range members { // none after an error, as when a named file is being rotated
		if f.taken[m.name] || m.info.Size() == 0 && m.info.Mode().IsRegular() || f.HasRead(m.info) {
			continue
		}
		f.taken[m.name] = true
		if file := f.follow(m); first || file.Open == nil {
			added = append(added, file)
		}
	}
	return added, nil
}

// follow follows a member that is the plain text of a log. Any other member is read once.
func (f *followedFiles) follow(m member) poslog.LiveFile {
	if m.info.Mode().IsRegular() {
		if file, err := tail.Open(m.name); err == nil && f.isPlainLog(file) {
			followed := f.Follow(file)
			return poslog.LiveFile{Name: m.name, Reader: followed, Rotations: followed, Encoding: f.loader.Encoding}
		} else if err == nil {
			file.Close()
		}
	}
	return poslog.LiveFile{Name: m.name, Open: f.loader.opener(m, nil)}
}

func (f *followedFiles) isPlainLog(file *os.File) bool {
	text, err := f.loader.Encoding.NewText(io.NewSectionReader(file, 0, textio.PeekBytes))
	if err != nil {
		return false
	}
	defer text.Close()
	return !text.Compressed && detect(file.Name(), text.Head()).streams
}
