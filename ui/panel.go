package ui

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/settings"
	"aoiviz/internal/view"
)

// panelSettings are those that can change without reading the file again.
var panelSettings = []settings.Key{
	settings.Enter, settings.Leave, settings.Cell, settings.Range,
	settings.Workers, settings.Schedule, settings.Seed, settings.Scan, settings.ScanEvery,
}

var (
	networkSettings = []settings.Key{settings.Latency, settings.Jitter, settings.Loss, settings.Duplicate, settings.Budget}
	solverSettings  = []settings.Key{settings.Step, settings.Slope, settings.Gravity}
	auditSettings   = []settings.Key{settings.LogRule, settings.LogGrace}
)

// panel is the debugui window on the left.
//
// Debugui has no way to move a window or to take the focus from a field, but
// it forgets whatever changes its id. Hence the two counters.
type panel struct {
	ui   debugui.DebugUI
	tips []tip
	tint *ebiten.Image

	editing settings.Key // whose field has the focus, or ""
	field   field
	typing  bool // it had the keyboard for this update

	windows, fields int

	// Whether each section is open: now, and when the window last changed its id.
	open, opened map[string]bool
}

type tip struct {
	area display.Rect
	text string
}

// blur drops anything half typed.
func (p *panel) blur() {
	p.editing, p.field = "", field{}
	p.fields++
}

func (a *app) updatePanel() error {
	p := &a.panel
	if p.editing != "" && (a.overlay.modal() || a.layout.Left.Empty()) {
		p.blur()
	}
	p.typing = p.editing != ""
	if p.typing {
		a.typeSetting()
	}
	switch {
	case a.overlay.modal():
		return nil
	case a.restless == 0 && !p.typing:
		return nil // nothing has happened that it could show
	case a.pointer.tapped && !a.layout.Left.Contains(a.pointer.at):
		return nil // debugui would give the press to whatever was under the pointer before
	}
	p.tips = p.tips[:0]
	state, err := p.ui.Update(func(ctx *debugui.Context) error {
		ctx.SetScale(int(a.scale))
		if a.panels.Left && !a.layout.Left.Empty() {
			ctx.IDScope(fmt.Sprint(p.windows), func() { a.panelWindow(ctx) })
		}
		return nil
	})
	if p.editing != "" && state&debugui.InputCapturingStateFocus == 0 {
		p.blur() // the click was for a list that had dropped down over the field
	}
	return err
}

func (a *app) panelWindow(ctx *debugui.Context) {
	r := a.layout.Left
	docked := image.Rect(int(r.Min.X), int(r.Min.Y), int(r.Max.X), int(r.Max.Y))
	collapsed := true
	ctx.Window("View and settings", docked, func(layout debugui.ContainerLayout) {
		collapsed = false
		if layout.Bounds != docked {
			defer func() {
				a.panel.windows++
				a.panel.opened = maps.Clone(a.panel.open)
			}()
		}
		a.viewRows(ctx)
		if a.mode == view.ModeSolver {
			a.solverRows(ctx)
		}
		if log := logOf(a.doc); log != nil && log.Summary().Has.AnyEvents() {
			a.panel.section(ctx, "Audit", true, func() { a.settingRows(ctx, auditSettings...) })
		}
		a.panel.section(ctx, "Layers", true, func() { checkboxes(a, ctx, a.layers[:], layerHelp(), a.stir) })
		a.panel.section(ctx, "Network", false, func() { a.settingRows(ctx, networkSettings...) })
		a.panel.section(ctx, "Faults", false, func() { a.faultRows(ctx) })
		a.panel.section(ctx, "Settings", true, func() { a.settingRows(ctx, panelSettings...) })
	})
	if collapsed {
		a.panels.Left = false
	}
}

// section is a header that stays open or shut when the window is docked again.
func (p *panel) section(ctx *debugui.Context, name string, open bool, body func()) {
	if p.open == nil {
		p.open, p.opened = map[string]bool{}, map[string]bool{}
	}
	if _, known := p.opened[name]; !known {
		p.opened[name] = open
	}
	p.open[name] = false
	ctx.IDScope(name, func() {
		ctx.Header(name, p.opened[name], func() {
			p.open[name] = true
			body()
		})
	})
}

var nameAndValue = []int{66, -1}

// explained lays out a widget with a tooltip.
func (a *app) explained(ctx *debugui.Context, help string, widget func()) {
	ctx.GridCell(func(b image.Rectangle) {
		widget()
		a.panel.tips = append(a.panel.tips, tip{a.inPanel(b), help})
	})
}

// caption writes a row's name.
func (a *app) caption(ctx *debugui.Context, name, help string) {
	a.explained(ctx, help, func() { ctx.Text(name) })
}

// checkboxes has a row for each of on, which it changes before it calls changed.
func checkboxes[S settings.Switch](a *app, ctx *debugui.Context, on []bool, help map[S]string, changed func()) {
	ctx.Loop(len(on), func(i int) {
		a.explained(ctx, help[S(i)], func() { ctx.Checkbox(&on[i], S(i).String()).On(changed) })
	})
}

func (a *app) inPanel(b image.Rectangle) display.Rect {
	return display.R(float64(b.Min.X), float64(b.Min.Y), float64(b.Dx()), float64(b.Dy())).Intersect(a.layout.Left)
}

// choice is a row with a list to pick from.
func (a *app) choice(ctx *debugui.Context, name, help string, options []string, current int, pick func(int)) {
	a.caption(ctx, name, help)
	const mostRunes = 14
	var shown []string
	for _, option := range options {
		shown = append(shown, brief(option, mostRunes))
	}
	ctx.IDScope(name, func() { ctx.Dropdown(&current, shown).On(func() { pick(current) }) })
}

func (a *app) panelButton(ctx *debugui.Context, text string, do *action) {
	ctx.IDScope(do.help, func() {
		a.explained(ctx, do.tip(), func() { ctx.Button(text).On(func() { do.do(a) }) })
	})
}

func (p *panel) tip(at display.Vec) string {
	if i := slices.IndexFunc(p.tips, func(t tip) bool { return t.area.Contains(at) }); i >= 0 {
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
