//go:build !windows

package tail

import "os"

// Open opens a file for following. The server can still rename or delete the file.
func Open(name string) (*os.File, error) { return os.Open(name) }
