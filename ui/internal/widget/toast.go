package widget

import (
	"time"

	"aoiviz/assets"
	"aoiviz/internal/display"
)

// Toast is a message that stays on the canvas for long enough to be read. The zero Toast shows nothing.
type Toast struct {
	message string
	expires time.Time // zero until the first Update after Show
}

// Show replaces the message. The message "" hides the Toast.
func (t *Toast) Show(message string) { *t = Toast{message: message} }

// OK reports whether err is nil. If it is not, OK shows it.
func (t *Toast) OK(err error) bool {
	if err != nil {
		t.Show(err.Error())
	}
	return err == nil
}

// Message returns what is shown, or "".
func (t *Toast) Message() string { return t.message }

// Update hides the message when its time is up. A longer message gets more time.
func (t *Toast) Update(now time.Time) {
	const minTime, timePerByte, maxTime = 3 * time.Second, 50 * time.Millisecond, 20 * time.Second
	if t.expires.IsZero() {
		t.expires = now.Add(min(minTime+time.Duration(len(t.message))*timePerByte, maxTime))
	} else if !now.Before(t.expires) {
		t.message = ""
	}
}

// Draw draws the message near the bottom of an area.
func (t *Toast) Draw(c *Context, area display.Rect) {
	if t.message == "" {
		return
	}
	c.textCard(t.message, min(area.Width()-60, 520), assets.Band, func(size display.Vec) display.Vec {
		return display.V(area.Centre().X-size.X/2, area.Max.Y-size.Y-60)
	})
}
