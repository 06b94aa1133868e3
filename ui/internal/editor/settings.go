package editor

import (
	"aoiviz/engine/geom"
	"aoiviz/internal/settings"
)

// SetSetting changes one setting, and runs the same commands again from the start.
// It does nothing if the setting already has that value.
func (e *Editor) SetSetting(key settings.Key, value string) error {
	if setting, ok := settings.Lookup(key); ok && setting.Get(e.settings) == value {
		return nil
	}
	return e.SetSettings(withOtherRadius(e.settings, settings.Assign("", key, value))...)
}

// SetSettings changes several settings, as one undo step.
func (e *Editor) SetSettings(assignments ...settings.Assignment) (err error) {
	r := e.revision()
	if r.settings, err = e.settings.With(assignments...); err == nil {
		e.beginChange()
		err = e.applyRevision(r)
	}
	return withoutPosition(err)
}

// AdoptSettings changes to settings that were worked out from the document, such as a log's
// learned rule. That is not the user's edit, so it is not an undo step.
func (e *Editor) AdoptSettings(s settings.Settings) error {
	r := e.revision()
	r.settings = s
	return e.applyRevision(r)
}

// withOtherRadius lets the user type the enter and leave radii in either order. A
// leave radius below the enter radius lowers the enter radius too. An enter radius
// above the leave radius, or below half of it, scales the leave radius in proportion.
func withOtherRadius(current settings.Settings, typed settings.Assignment) []settings.Assignment {
	both := []settings.Assignment{settings.Assign("", settings.Enter, typed.Value), settings.Assign("", settings.Leave, typed.Value)}
	parsed, err := current.With(both...)
	old, cm := current.Engine.Interest, parsed.Engine.Interest.EnterCm
	switch {
	case err != nil:
	case typed.Key == settings.Leave && cm < old.EnterCm:
		return both
	case typed.Key == settings.Enter && (cm > old.LeaveCm || cm < old.LeaveCm/2):
		scaled := min(int64(cm)*int64(old.LeaveCm)/int64(max(old.EnterCm, 1)), geom.LimitCm)
		return []settings.Assignment{typed, settings.Assign("", settings.Leave, geom.FormatMetres(max(int32(scaled), cm)))}
	}
	return []settings.Assignment{typed}
}
