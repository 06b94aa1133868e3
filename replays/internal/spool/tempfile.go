//go:build !windows

package spool

import "os"

// createTempFile unlinks the file at once, so the system frees it when it is closed.
func createTempFile() (*os.File, error) {
	file, err := os.CreateTemp("", "aoiviz-*")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
