package panel

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"

	"github.com/ebitengine/debugui"
	"github.com/hajimehoshi/ebiten/v2"

	"aoiviz/internal/display"
	"aoiviz/internal/textfmt"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/widget"
)

// SidebarView shows a [Sidebar] with debugui. Debugui reads the mouse from Ebitengine
// by itself, so this type works only in a real window, and it holds no logic of the Sidebar's.
//
// Debugui has no call to move a window, but it forgets
// the state of anything whose id changes. So the window's id includes a counter.
type SidebarView struct {
	sidebar  *Sidebar
	controls *widget.Controls
	ui       debugui.DebugUI
	tint     *ebiten.Image

	fields   []placedField
	area     display.Rect
	tips     []areaTip
	windowID int

	// Whether each section is open: now, and when windowID last changed.
	open, initiallyOpen map[string]bool
}

type placedField struct {
	area  display.Rect
	field widget.TextField
}

type areaTip struct {
	area display.Rect
	text string
}

// NewSidebarView returns a view of a Sidebar.
func NewSidebarView(s *Sidebar, controls *widget.Controls) *SidebarView {
	return &SidebarView{sidebar: s, controls: controls, open: map[string]bool{}, initiallyOpen: map[string]bool{}}
}

// Update lays out the Sidebar in an area, which may be empty, and handles the mouse.
// It reports whether the user has collapsed the Sidebar.
func (v *SidebarView) Update(in input.State, area display.Rect, scale float64, buttons ...widget.Action) (collapsed bool, err error) {
	if in.Pressed && in.Moved && !area.Contains(in.Pointer) {
		return false, nil // a pen moves and presses at once, and debugui would give the press to the control under its old position
	}
	v.area, v.tips, v.fields = area, v.tips[:0], v.fields[:0]
	_, err = v.ui.Update(func(ctx *debugui.Context) error {
		ctx.SetScale(int(scale))
		if !area.Empty() {
			ctx.IDScope(fmt.Sprint(v.windowID), func() { collapsed = !v.window(ctx, v.sidebar.Sections(buttons...)) })
		}
		return nil
	})
	return collapsed, err
}

// window reports whether the window is expanded.
func (v *SidebarView) window(ctx *debugui.Context, sections []Section) (expanded bool) {
	docked := image.Rect(int(v.area.Min.X), int(v.area.Min.Y), int(v.area.Max.X), int(v.area.Max.Y))
	ctx.Window("View and settings", docked, func(layout debugui.ContainerLayout) {
		expanded = true
		for _, section := range sections {
			ctx.IDScope(section.Title, func() { v.section(ctx, section) })
		}
		if layout.Bounds != docked {
			v.windowID++
			maps.Copy(v.initiallyOpen, v.open)
		}
	})
	return expanded
}

func (v *SidebarView) section(ctx *debugui.Context, section Section) {
	rows := func() {
		v.open[section.Title] = true
		for _, row := range section.Rows {
			v.row(ctx, row)
		}
	}
	if section.Title == "" {
		rows()
		return
	}
	if _, known := v.initiallyOpen[section.Title]; !known {
		v.initiallyOpen[section.Title] = section.Open
	}
	v.open[section.Title] = false
	ctx.Header(section.Title, v.initiallyOpen[section.Title], rows)
}

func (v *SidebarView) row(ctx *debugui.Context, row Row) {
	const maxOptionRunes = 14
	switch row := row.(type) {
	case Choice:
		v.label(ctx, row.Name, row.Help)
		options := slices.Clone(row.Options)
		for i, option := range options {
			options[i] = Abbreviate(option, maxOptionRunes)
		}
		ctx.IDScope(row.Name, func() { ctx.Dropdown(&row.Current, options).On(func() { row.Choose(row.Current) }) })
	case Checkbox:
		ctx.SetGridLayout([]int{-1}, nil)
		ctx.IDScope(row.Name, func() { v.withTip(ctx, row.Help, func() { ctx.Checkbox(&row.On, row.Name).On(row.Toggle) }) })
	case TextField:
		v.label(ctx, row.Name, row.Field.Help)
		ctx.IDScope(row.Name, func() { v.textField(ctx, row.Field) })
	case Buttons:
		ctx.SetGridLayout(slices.Repeat([]int{-1}, len(row)), nil)
		for _, action := range row {
			ctx.IDScope(action.Help, func() { v.withTip(ctx, action.Tip(), func() { ctx.Button(action.Label).On(action.Do) }) })
		}
	}
}

// textField shows a value on a button, and a click puts the window's own field over that button.
// Debugui's field is never used, because it would keep the system's text input after losing the focus.
func (v *SidebarView) textField(ctx *debugui.Context, field widget.TextField) {
	ctx.GridCell(func(bounds image.Rectangle) {
		ctx.Button(field.Text).On(func() { v.controls.Focus(field) })
		if area := v.visiblePart(bounds); !area.Empty() {
			v.fields = append(v.fields, placedField{area, field})
		}
	})
}

// DrawFields draws the field that has the keyboard over the Sidebar, and lets Tab reach the other fields.
func (v *SidebarView) DrawFields(c *widget.Context) {
	for _, f := range v.fields {
		if !c.HasFocus(f.field.ID) {
			f.area = display.Rect{}
		}
		f.field.Draw(c, f.area)
	}
}

// label starts a row that has a name and a value.
func (v *SidebarView) label(ctx *debugui.Context, name, help string) {
	ctx.SetGridLayout([]int{66, -1}, nil)
	v.withTip(ctx, help, func() { ctx.Text(name) })
}

func (v *SidebarView) withTip(ctx *debugui.Context, tip string, control func()) {
	ctx.GridCell(func(bounds image.Rectangle) {
		control()
		v.tips = append(v.tips, areaTip{v.visiblePart(bounds), tip})
	})
}

func (v *SidebarView) visiblePart(b image.Rectangle) display.Rect {
	return display.R(float64(b.Min.X), float64(b.Min.Y), float64(b.Dx()), float64(b.Dy())).Intersect(v.area)
}

// Tip returns the tooltip at a point, or "".
func (v *SidebarView) Tip(at display.Vec) string {
	if i := slices.IndexFunc(v.tips, func(t areaTip) bool { return t.area.Contains(at) }); i >= 0 {
		return v.tips[i].text
	}
	return ""
}

// Draw paints the Sidebar as Update last laid it out.
func (v *SidebarView) Draw(dst *ebiten.Image, area display.Rect, scale float64) {
	if area.Empty() {
		return
	}
	v.ui.Draw(dst)

	// Debugui's greys cannot be configured. Subtracting this colour turns them into the palette's greys.
	if v.tint == nil {
		v.tint = ebiten.NewImage(1, 1)
		v.tint.Fill(color.RGBA{R: 16, G: 12, B: 4, A: 0xff})
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendLighter}
	options.Blend.BlendOperationRGB = ebiten.BlendOperationReverseSubtract
	options.GeoM.Scale(area.Width(), area.Height())
	options.GeoM.Translate(area.Min.X, area.Min.Y)
	options.GeoM.Scale(scale, scale)
	dst.DrawImage(v.tint, &options)
}

// Abbreviate makes a name from a file short and safe, for text that package display does not draw.
func Abbreviate(name string, maxRunes int) string {
	if short := fmt.Sprintf("%.*s", maxRunes, name); len(short) < len(name) {
		name = short + "…"
	}
	return textfmt.Sanitize(name)
}
