package ui

import (
	"aoiviz/internal/display"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// This file holds the actions on a scenario's selected items.

// designing reports whether the scenario's items can be selected and edited now.
func (a *app) designing() bool {
	w := a.current()
	return w.Layout() == workspace.DesignLayout && w.Editor().Editable()
}

// editItems runs an action on the selected items, after ending any drag.
func (a *app) editItems(do func()) {
	if !a.designing() {
		a.toast.Show("This works only on a scenario, in the Design layout.")
		return
	}
	a.pointer.Interrupt()
	do()
}

// deleteItems does nothing while the user only watches the run, because then an entity is always selected.
func (a *app) deleteItems() {
	if a.current().Items().InUse() {
		a.editItems(a.builder.DeleteSelected)
	}
}

func (a *app) cutItems() {
	if a.builder.Copy(a.in.Clipboard) {
		a.builder.DeleteSelected()
	}
}

func (a *app) showStepMenu() {
	a.controls.OpenMenu(display.Around(a.in.Pointer, 0), a.builder.StepMenu())
}

// editMenu returns the right-click menu for the selected items.
func (a *app) editMenu() []widget.Action {
	at := a.in.Pointer
	paste, remove := a.bind(pasteItems), a.bind(deleteItems)
	paste.Do, remove.Do = func() { a.builder.Paste(a.in.Clipboard, at) }, a.builder.DeleteSelected
	if len(a.current().Items().List()) == 0 {
		return []widget.Action{a.bind(addStep), paste, a.bind(selectAll)}
	}
	menu := append(a.bindAll([]*action{addStep, duplicateItems, cutItems, copyItems}), paste, remove, a.bind(selectAll))
	return append(menu, a.builder.ArrangeMenu()...)
}

// drawDesigning draws the guides and the tools over the canvas, and gives the canvas its right-click menu.
func (a *app) drawDesigning(c *widget.Context) {
	w, area, entity := a.current(), a.layout.Canvas, a.hit.Entity()
	c.OnRightClick(area, func() []widget.Action {
		a.builder.SetTool(nil)
		a.builder.SelectAt(a.in.Pointer, entity)
		return a.editMenu()
	})
	a.hit = a.builder.DrawGuides(c.List(), a.in.Pointer, a.hit)
	a.pointer.DrawBox(c.List())
	hint := ""
	if w.Building() {
		panel.DrawBuildToolbar(c, area, a.builder, a.bind(save), a.bind(redo), a.bind(undo))
		if len(w.Items().List()) == 0 {
			hint = "Choose a tool, or select items: click, Shift-click, or Shift-drag a box."
		}
	} else {
		corner := display.R(area.Max.X-96, area.Min.Y+6, 90, widget.RowHeight)
		widget.MenuButton{Label: "Analyse", Help: "who sees whom, where, and at what cost", Items: a.bindAll(analysisActions)}.Draw(c, corner)
	}
	if tool := a.builder.Tool(); tool != nil {
		hint = tool.Help + " Esc puts the tool down."
	}
	if area.CutTop(widget.RowHeight + 14); hint != "" && w.Waiting().Text == "" {
		c.Note(area, hint)
	}
}
