package document

import (
	"aoiviz/internal/settings"
	"aoiviz/internal/yamledit"
)

// Editable is a Source that is made from a text which the user can change and
// save. Its methods never change the receiver.
type Editable interface {
	// Text returns the text that the Source was made from.
	Text() string
	// Path returns the file that holds the text, or "" if there is no such file.
	Path() string
	// Revise returns the Document of another text. It runs under the settings
	// given, whatever the text says, and so it keeps the level that is loaded.
	Revise(text string, s settings.Settings) (*Document, error)
	// ReviseParsed is Revise for a text that is already parsed, which is much faster for a long text.
	ReviseParsed(text *yamledit.Editor, s settings.Settings) (*Document, error)
	// TextAt returns the text as a file at path should hold it: with these
	// settings, and with the paths of the level and the map relative to that file.
	TextAt(path string, s settings.Settings) (string, error)
	// Save writes TextAt to path atomically, and returns the Document of that file. It
	// refuses to replace a picture, or any file that the run reads other than Path.
	Save(path string, s settings.Settings) (*Document, error)
	// SaveWarning returns what the user must agree to before Save(path) is called, or "".
	// Save writes UTF-8, so there is a warning if it would replace a file in another encoding.
	SaveWarning(path string) string
	// Reference returns how the text should name another file, quoted for YAML.
	Reference(file string) string
}

// Editable returns the Source, if it is [Editable].
func (d *Document) Editable() (Editable, bool) {
	e, ok := d.Source.(Editable)
	return e, ok
}
