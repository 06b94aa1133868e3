//go:build !windows

package spool

import "os"

func createNameless() (*os.File, error) {
	file, err := os.CreateTemp("", "aoiviz-*")
	if err != nil {
		return nil, err
	}
	return file, os.Remove(file.Name())
}
