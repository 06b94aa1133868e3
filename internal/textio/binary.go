package textio

import (
	"errors"
	"fmt"
)

// ErrNotText is the error of a binary file.
var ErrNotText = errors.New("this is not text")

// ParquetMagic starts a Parquet file: the format's name, and the first byte of a page header.
const ParquetMagic = "PAR1\x15"

// knownBinaries lists the binary formats that people may try to open, with advice for each.
var knownBinaries = []struct{ magic, advice string }{
	{ParquetMagic, "Parquet, which can be read only from a file that is not compressed; save it as such a file"},
	{"PK\x03\x04", "a ZIP archive or an Excel workbook; unpack the archive, or save the sheet as CSV"},
	{"\xfd7zXZ", "compressed with xz; decompress it, as in xz -dc FILE | aoiviz -"},
	{"BZh91AY", "compressed with bzip2; decompress it, as in bzip2 -dc FILE | aoiviz -"},
	{"7z\xbc\xaf", "a 7-Zip archive; unpack it"},
	{"SQLite format 3\x00", "an SQLite database; export its rows, as in sqlite3 -csv -header FILE 'select * from TABLE'"},
	{"ARROW1", "an Arrow or Feather file; save it as Parquet or CSV"},
}

func (t *Text) refuseKnownBinary() error {
	head, _ := t.Peek(4)
	for _, known := range knownBinaries {
		// The first test keeps a live source with a short first line from blocking.
		if string(head) == known.magic[:4] && t.startsWith(known.magic) {
			return fmt.Errorf("%w, but seems to be %s", ErrNotText, known.advice)
		}
	}
	return nil
}
