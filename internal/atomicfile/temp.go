package atomicfile

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"sync"
)

// tempFiles holds the temporary files that are being written.
var tempFiles = struct {
	sync.Mutex
	open      map[*os.File]bool
	abandoned bool
}{open: map[*os.File]bool{}}

func createTemp(folder string, mode os.FileMode) (*os.File, error) {
	tempFiles.Lock()
	defer tempFiles.Unlock()
	if tempFiles.abandoned {
		return nil, errors.New("the program is exiting")
	}
	temp, err := os.OpenFile(filepath.Join(folder, "aoiviz-"+rand.Text()+".part"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		tempFiles.open[temp] = true
	}
	return temp, err
}

func removeTemp(temp *os.File) {
	tempFiles.Lock()
	defer tempFiles.Unlock()
	delete(tempFiles.open, temp)
	remove(temp)
}

// Abandon removes every unfinished file, and makes later writes fail. Call it
// just before the program exits.
func Abandon() {
	tempFiles.Lock()
	defer tempFiles.Unlock()
	tempFiles.abandoned = true
	for temp := range tempFiles.open {
		remove(temp)
	}
}

// remove closes the file first, because Windows cannot remove an open file. Both
// calls fail harmlessly if the file has already been renamed into place.
func remove(temp *os.File) {
	_ = temp.Close()
	_ = os.Remove(temp.Name())
}
