// Package replays reads and writes the files that aoiviz can run: scenarios,
// levels, position logs and recordings.
//
// [Open] and [Read] detect a file's format from its content, and return a
// [document.Document]. The formats are the rows of one table, in format.go. Each
// format's parser is a package under internal/.
//
// This package is part of the aoiviz program, and its API may change in any
// release. Only the packages under engine/ are for use by other programs.
package replays
