package ui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/engine"
	"aoiviz/engine/geom"
	"aoiviz/internal/replays/settings"
)

func (a *app) settingRows(ctx *debugui.Context, keys ...settings.Key) {
	ctx.SetGridLayout(nameAndValue, nil)
	ctx.Loop(len(keys), func(i int) { a.settingRow(ctx, keys[i]) })
}

func (a *app) settingRow(ctx *debugui.Context, key settings.Key) {
	setting, _ := settings.Lookup(key)
	name := strings.ReplaceAll(string(key)[strings.IndexByte(string(key), '.')+1:], "_", " ")
	help := fmt.Sprint(key, ": ", strings.ReplaceAll(setting.Help, "`", ""))
	text := a.panel.texts[key]
	if choices := setting.Choices(); choices != nil {
		if !slices.Contains(choices, *text) {
			choices = append(slices.Clip(choices), *text) // an exact order of workers
		}
		a.choice(ctx, name, help, choices, slices.Index(choices, *text), func(i int) { a.commit(key, choices[i]) })
		return
	}

	a.caption(ctx, name, help)
	ctx.GridCell(func(b image.Rectangle) {
		ctx.IDScope(fmt.Sprint(a.panel.fields), func() {
			ctx.TextField(text).On(func() { a.commit(key, *text) })
			// The field cannot select its text, so a click empties it for the new value.
			if a.pointer.pressed && a.inPanel(b).Holds(a.pointer.at) {
				ctx.SetTextFieldValue("")
			}
		})
	})
	if *text != setting.Get(a.settings) && inpututil.IsKeyJustPressed(ebiten.KeyTab) {
		a.commit(key, *text)
	}
}

var faultHelp = map[engine.Fault]string{
	engine.CenterOnly:     "Candidates ignore extents, so a boss pops in late.",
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

// commit applies a value, or says why not. An empty one changes nothing.
func (a *app) commit(key settings.Key, value string) {
	setting, _ := settings.Lookup(key)
	if old := setting.Get(a.settings); value == old || value == "" {
		// The field keeps the focus after Enter, but after a click another may have it.
		*a.panel.texts[key] = old
		if !a.pointer.pressed {
			a.panel.fields++
		}
		return
	}
	if !a.try(a.set(key, value)) {
		a.panel.load(a.settings)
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
