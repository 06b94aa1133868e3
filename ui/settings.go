package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/display"
	"aoiviz/internal/settings"
)

func (a *app) settingRows(ctx *debugui.Context, keys ...settings.Key) {
	ctx.SetGridLayout(nameAndValue, nil)
	ctx.Loop(len(keys), func(i int) { a.settingRow(ctx, keys[i]) })
}

func (a *app) settingRow(ctx *debugui.Context, key settings.Key) {
	setting, _ := settings.Lookup(key)
	name := strings.ReplaceAll(string(key)[strings.IndexByte(string(key), '.')+1:], "_", " ")
	help, value := fmt.Sprint(key, ": ", helpOf(setting)), setting.Get(a.settings)
	choices := setting.Choices()
	if choices == nil {
		a.caption(ctx, name, help)
		ctx.GridCell(func(b image.Rectangle) { a.settingField(ctx, key, value, a.inPanel(b)) })
		return
	}
	if !slices.Contains(choices, value) {
		choices = append(slices.Clip(choices), value) // an exact order of workers
	}
	a.choice(ctx, name, help, choices, slices.Index(choices, value), func(i int) { a.commit(key, choices[i]) })
}

func helpOf(s settings.Setting) string { return strings.ReplaceAll(s.Help, "`", "") }

// settingField has debugui show a value, but does the typing itself: on X11, debugui's
// field takes no more keys once two have come within one frame.
func (a *app) settingField(ctx *debugui.Context, key settings.Key, value string, area display.Rect) {
	p := &a.panel
	if a.pointer.pressed && area.Contains(a.pointer.at) {
		p.editing = key
	}
	if p.editing == key {
		value = p.field.text
	}
	ctx.IDScope(fmt.Sprint(p.fields), func() {
		ctx.TextField(new(value))
		ctx.SetTextFieldValue(value)
	})
}

// typeSetting gives this update's input to the setting that is being typed. Its field
// starts empty, since debugui cannot show a selection, and if left so it changes nothing.
func (a *app) typeSetting() {
	p := &a.panel
	p.field.edit()
	key, text := p.editing, strings.TrimSpace(p.field.text)
	switch {
	case dismiss.pressed():
		p.blur()
	case finish.pressed() || struck(ebiten.KeyTab, false) || a.pointer.pressed:
		p.blur()
		if text != "" {
			a.commit(key, text)
		}
	}
}

var faultHelp = map[engine.Fault]string{
	engine.CentreOnly:     "Candidates ignore extents, so a boss pops in late.",
	engine.SkipExact:      "Candidates are sent unchecked.",
	engine.CrossingOnly:   "Pairs are checked again only on a cell crossing.",
	engine.LazyRevoke:     "A lost permission waits for the leave radius.",
	engine.NoGenerations:  "The client applies whatever arrives.",
	engine.CoalesceEvents: "Rewards share the position queue, so one can replace another.",
}

func (a *app) faultRows(ctx *debugui.Context) {
	faults := a.settings.Engine.Faults
	checkboxes(a, ctx, faults[:], faultHelp, func() { a.commit(settings.Faults, settings.FormatSwitches[engine.Fault](faults[:])) })
}

// commit applies a value, or says why not.
func (a *app) commit(key settings.Key, value string) {
	if setting, _ := settings.Lookup(key); value != setting.Get(a.settings) {
		a.try(a.set(key, value))
	}
}

func (a *app) set(key settings.Key, value string) error {
	if err := a.configure(a.withOtherRadius(settings.Assign("", key, value))...); err != nil {
		return withoutPlace(err)
	}
	return nil
}

// withOtherRadius scales one radius along with the other where the band would
// turn inside out or swallow the ring, so that they can be typed in any order.
func (a *app) withOtherRadius(typed settings.Assignment) []settings.Assignment {
	both := []settings.Assignment{settings.Assign("", settings.Enter, typed.Value), settings.Assign("", settings.Leave, typed.Value)}
	equal, err := a.settings.With(both...)
	old := a.settings.Engine.Interest
	cm := equal.Engine.Interest.EnterCm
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
