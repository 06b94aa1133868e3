package ui

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"aoiviz/engine/geom"
	"aoiviz/render"
	"aoiviz/render/display"
	"aoiviz/replays/settings"
)

// panelSettings are those that can change without reading the file again.
var panelSettings = []struct {
	heading string
	keys    []settings.Key
}{
	{"Interest", []settings.Key{settings.Enter, settings.Leave}},
	{"Grid", []settings.Key{settings.Cell, settings.Range}},
	{"Sync", []settings.Key{settings.Workers, settings.Schedule, settings.Seed, settings.Scan, settings.ScanEvery}},
}

// panel is the debugui window on the left.
//
// Debugui has no way to move a window or to take the focus from a field, but
// it forgets whatever changes its id. Hence the two counters.
type panel struct {
	ui     debugui.DebugUI
	texts  map[settings.Key]*string
	typing bool
	tips   []tip
	tint   *ebiten.Image

	windows, fields int
}

type tip struct {
	area display.Rect
	text string
}

// load shows s, in place of anything half typed.
func (p *panel) load(s settings.Settings) {
	p.texts = map[settings.Key]*string{}
	for _, setting := range settings.All() {
		p.texts[setting.Key] = new(setting.Get(s))
	}
	p.fields++
}

func (a *app) updatePanel() error {
	p := &a.panel
	if a.overlay.modal() {
		p.typing = false
		return nil
	}
	if p.typing && inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		p.load(a.settings)
	}
	p.tips = p.tips[:0]
	state, err := p.ui.Update(func(ctx *debugui.Context) error {
		if ctx.SetScale(int(a.scale)); a.panels.Left && !a.layout.Left.Empty() {
			ctx.IDScope(fmt.Sprint(p.windows), func() { a.panelWindow(ctx) })
		}
		return nil
	})
	p.typing = state&debugui.InputCapturingStateFocus != 0
	return err
}

func (a *app) panelWindow(ctx *debugui.Context) {
	r := a.layout.Left
	docked, collapsed := image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y)), true
	ctx.Window("Layers and settings", docked, func(layout debugui.ContainerLayout) {
		if collapsed = false; layout.Bounds != docked {
			a.panel.windows++
		}
		ctx.Loop(len(a.layers), func(i int) { ctx.Checkbox(&a.layers[i], render.Layer(i).String()) })
		ctx.Loop(len(panelSettings), func(i int) {
			group := panelSettings[i]
			ctx.Header(group.heading, true, func() {
				ctx.SetGridLayout([]int{66, -1}, nil)
				ctx.Loop(len(group.keys), func(j int) { a.settingRow(ctx, group.keys[j]) })
			})
		})
	})
	if collapsed {
		a.panels.Left = false
	}
}

func (a *app) settingRow(ctx *debugui.Context, key settings.Key) {
	setting, _ := settings.Lookup(key)
	ctx.GridCell(func(b image.Rectangle) {
		name := string(key)[strings.IndexByte(string(key), '.')+1:]
		ctx.Text(strings.ReplaceAll(name, "_", " "))
		area := display.R(float64(b.Min.X), float64(b.Min.Y), float64(b.Dx()), float64(b.Dy()))
		a.panel.tips = append(a.panel.tips, tip{area.Intersect(a.layout.Left), fmt.Sprint(key, ": ", strings.ReplaceAll(setting.Help, "`", ""))})
	})

	text := a.panel.texts[key]
	if choices := setting.Choices(); choices != nil {
		if !slices.Contains(choices, *text) {
			choices = append(slices.Clip(choices), *text) // an exact order of workers
		}
		chosen := slices.Index(choices, *text)
		ctx.Dropdown(&chosen, choices).On(func() { a.commit(key, choices[chosen]) })
		return
	}
	ctx.IDScope(fmt.Sprint(a.panel.fields), func() {
		ctx.TextField(text).On(func() { a.commit(key, *text) })
	})
}

// commit applies a value, or says why not. One radius pushes the other along,
// so that they can be typed in either order.
func (a *app) commit(key settings.Key, value string) {
	if setting, _ := settings.Lookup(key); setting.Get(a.settings) == value {
		if inpututil.IsKeyJustPressed(ebiten.KeyEnter) {
			a.panel.load(a.settings)
		}
		return
	}
	assign := func(key settings.Key, value string) settings.Assignment { return settings.Assign("", key, value) }
	err := a.configure(assign(key, value))
	if err != nil && (key == settings.Enter || key == settings.Leave) {
		radii := a.settings.Engine.Interest
		if both, e := a.settings.With(assign(settings.Enter, value), assign(settings.Leave, value)); e == nil {
			leaveCm := both.Engine.Interest.LeaveCm
			if key == settings.Enter {
				leaveCm += radii.LeaveCm - radii.EnterCm
			}
			err = a.configure(assign(settings.Enter, value), assign(settings.Leave, geom.FormatMetres(leaveCm)))
		}
	}
	if err != nil {
		a.overlay.say(errors.Unwrap(err).Error()) // without the origin, which is plain here
		a.panel.load(a.settings)
	}
}

func (p *panel) tip(at display.Vec) string {
	if i := slices.IndexFunc(p.tips, func(t tip) bool { return t.area.Holds(at) }); i >= 0 {
		return p.tips[i].text
	}
	return ""
}

func (p *panel) draw(dst *ebiten.Image, area display.Rect, scale float64) {
	if area.Empty() {
		return
	}
	p.ui.Draw(dst)

	// Debugui's greys cannot be set. Taking this away turns them into the palette's.
	if p.tint == nil {
		p.tint = ebiten.NewImage(1, 1)
		p.tint.Fill(color.RGBA{R: 16, G: 12, B: 4, A: 0xff})
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendLighter}
	options.Blend.BlendOperationRGB = ebiten.BlendOperationReverseSubtract
	options.GeoM.Scale(area.Width(), area.Height())
	options.GeoM.Translate(area.Min.X, area.Min.Y)
	options.GeoM.Scale(scale, scale)
	dst.DrawImage(p.tint, &options)
}
