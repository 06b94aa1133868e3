package input

import (
	"fmt"

	"github.com/atotto/clipboard"
)

// Clipboard holds the text that was last copied. Each method reports whether it succeeded.
type Clipboard interface {
	Read() (text string, ok bool)
	Write(text string) (ok bool)
}

// SystemClipboard is the operating system's [Clipboard]. On Linux, it needs xclip, xsel or wl-clipboard.
type SystemClipboard struct {
	Report func(problem string) // is told why a call has failed
}

// Read implements [Clipboard].
func (c SystemClipboard) Read() (string, bool) {
	text, err := clipboard.ReadAll()
	return text, c.succeeded("paste", err)
}

// Write implements [Clipboard].
func (c SystemClipboard) Write(text string) bool {
	return c.succeeded("copy", clipboard.WriteAll(text))
}

func (c SystemClipboard) succeeded(verb string, err error) bool {
	if err != nil {
		c.Report(fmt.Sprintf("Cannot %s: %v", verb, err))
	}
	return err == nil
}
