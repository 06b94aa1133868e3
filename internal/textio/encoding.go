package textio

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding is the standard name of a character encoding, such as "euc-kr". A byte order
// mark takes priority over it. The zero Encoding means that the user has not named one.
type Encoding string

// The encodings that are read without being named.
const (
	UTF8Encoding Encoding = "utf-8"
	UTF16LE      Encoding = "utf-16le"
	UTF16BE      Encoding = "utf-16be"
	Windows1252  Encoding = "windows-1252"
)

// windowsNames holds the usual names of Windows code pages that the standard does not list.
var windowsNames = map[string]string{"cp949": "euc-kr", "cp932": "shift_jis", "cp936": "gbk", "cp950": "big5", "cp874": "windows-874"}

// UnmarshalText accepts any label of the WHATWG Encoding Standard.
func (e *Encoding) UnmarshalText(label []byte) error {
	found, err := htmlindex.Get(cmp.Or(windowsNames[strings.ToLower(string(label))], string(label)))
	name, _ := htmlindex.Name(found)
	if err != nil || name == "replacement" { // the standard maps unsafe encodings to a decoder that drops all text
		return fmt.Errorf("unknown encoding %s; use a name such as windows-949 (Korean), shift_jis, gbk, big5, windows-1251 or utf-16le", Quote(string(label)))
	}
	*e = Encoding(name)
	return nil
}

// decode converts r to UTF-8. With the zero Encoding, the bytes pass through, so that [UTF8] can still read them.
func (e Encoding) decode(r io.Reader) io.Reader {
	var decoder transform.Transformer = transform.Nop
	if named, err := htmlindex.Get(string(e)); err == nil {
		decoder = named.NewDecoder()
	}
	return transform.NewReader(r, unicode.BOMOverride(decoder))
}

// effective returns the encoding of a file that starts with head.
func (e Encoding) effective(head []byte) Encoding {
	switch {
	case len(head) >= 3 && string(head[:3]) == ByteOrderMark:
		return UTF8Encoding
	case len(head) >= 2 && string(head[:2]) == "\xff\xfe":
		return UTF16LE
	case len(head) >= 2 && string(head[:2]) == "\xfe\xff":
		return UTF16BE
	// The first release opened UTF-16 that has no byte order mark, and such files must keep opening.
	case len(head) == 4 && head[0] != 0 && head[1] == 0 && head[3] == 0:
		return cmp.Or(e, UTF16LE)
	case len(head) == 4 && head[0] == 0 && head[1] != 0 && head[2] == 0:
		return cmp.Or(e, UTF16BE)
	}
	return e
}

// ByteOrderMark is U+FEFF in UTF-8.
const ByteOrderMark = "\ufeff"

// UTF8 returns b as a string. Text that is not valid UTF-8 is decoded as Windows-1252, as in the
// first release. That keeps distinct names distinct, whatever the real encoding is. If converted
// is true, the user must be told with [NotUTF8].
func UTF8(b []byte) (text string, converted bool) {
	if utf8.Valid(b) {
		return string(b), false
	}
	runes := make([]rune, len(b))
	for i, c := range b {
		if runes[i] = charmap.Windows1252.DecodeByte(c); runes[i] == utf8.RuneError {
			runes[i] = rune(c)
		}
	}
	return string(runes), true
}

// NotUTF8 returns the warning for a file whose first line that is not UTF-8 is at p.
func NotUTF8(p Place) string {
	return p.String() + ": the text is not UTF-8, so it is read as Windows-1252; if that is wrong, name the encoding, such as --encoding windows-949"
}

// EncodingWarnings returns the [NotUTF8] warning if a file's text needs it.
func EncodingWarnings(file string, text []byte) []string {
	line := 1
	for len(text) > 0 {
		c, size := utf8.DecodeRune(text)
		if c == utf8.RuneError && size == 1 {
			return []string{NotUTF8(Place{File: file, Line: line})}
		}
		if text = text[size:]; c == '\n' {
			line++
		}
	}
	return nil
}
