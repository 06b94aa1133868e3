package document

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// CheckOutput returns an error if writing to path would replace one of the Document's
// Inputs, under any name or link. Call it before writing any file that the user has named.
// The error starts with the path, so that a caller can put the name of a flag in front.
func (d *Document) CheckOutput(path string) error {
	for _, input := range d.Inputs {
		if !SameFile(path, input) {
			continue
		}
		if input == d.Name {
			return fmt.Errorf("%s is the input; choose another name", path)
		}
		return fmt.Errorf("%s is a file that this run reads; choose another name", path)
	}
	if slices.ContainsFunc(d.InputFolders, func(folder string) bool { return isInFolder(path, folder) }) {
		return fmt.Errorf("%s is a file in a folder that this run follows; choose another name", path)
	}
	return nil
}

// isInFolder reports whether a path leads to one of the files that are now in a folder.
func isInFolder(path, folder string) bool {
	entries, _ := os.ReadDir(folder) // a folder that cannot be read gives the run no files
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool { return SameFile(path, filepath.Join(folder, e.Name())) })
}

// SameFile reports whether two paths lead to one existing regular file.
func SameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}
