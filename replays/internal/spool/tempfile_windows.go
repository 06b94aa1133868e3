package spool

import (
	"crypto/rand"
	"os"
	"path/filepath"
)

// createTempFile asks Windows to delete the file when it is closed.
func createTempFile() (*os.File, error) {
	const deleteOnClose = 0x04000000 // FILE_FLAG_DELETE_ON_CLOSE
	return os.OpenFile(filepath.Join(os.TempDir(), "aoiviz-"+rand.Text()), os.O_RDWR|os.O_CREATE|os.O_EXCL|deleteOnClose, 0o600)
}
