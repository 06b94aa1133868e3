// Package design holds the panels that only the Design layout has: the outliner and the script track.
package design

import (
	"cmp"
	"fmt"
	"image/color"
	"maps"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/internal/yamledit"
	"aoiviz/ui/internal/dock"
	"aoiviz/ui/internal/input"
	"aoiviz/ui/internal/panel"
	"aoiviz/ui/internal/widget"
	"aoiviz/ui/internal/workspace"
)

// Outliner is the panel that lists a scenario's entities, crowds, walls and blocks.
type Outliner struct {
	Menu func() []widget.Action // returns the right-click menu for the selected items

	table   widget.Table
	byTeam  bool
	rows    []outlineRow
	rowsOf  *document.Document // what rows was made from; nil if rows must be made again
	version int                // counts the times that rows was made
	anchor  int                // the row from which a Shift-click selects
	shown   yamledit.Ref       // the selected item that was last scrolled into view
}

// outlineRow is an item, or the heading of a team.
type outlineRow struct {
	item    yamledit.Item
	team    string         // the text of a heading
	members []yamledit.Ref // of a heading; nil for an item
}

func (r outlineRow) isHeading() bool { return r.members != nil }

// refs returns what a click on the row selects.
func (r outlineRow) refs() []yamledit.Ref {
	if r.isHeading() {
		return r.members
	}
	return []yamledit.Ref{r.item.Ref}
}

// Shown implements [dock.Panel].
func (*Outliner) Shown(w *workspace.Workspace) bool {
	text := w.Editor().Scenario()
	return text.Len(yamledit.Entities)+text.Len(yamledit.Crowds)+text.Len(yamledit.Walls)+text.Len(yamledit.Blocks) > 0
}

// Draw implements [dock.Panel].
func (o *Outliner) Draw(f *dock.Frame, r display.Rect) {
	w := f.Workspace
	if doc := w.Editor().Document(); doc != o.rowsOf {
		o.rows, o.rowsOf = outlineRows(w.Editor().Scenario(), o.byTeam), doc
		o.version++
	}
	r = display.Rect{Min: r.Min.Add(display.V(panel.Margin, 8)), Max: r.Max.Sub(display.V(panel.Margin, widget.Gap))}
	header := r.CutTop(widget.RowHeight - 2)
	widget.Toggle{Label: "by team", Help: "Group the list by team. Click a team to select all of its members.", On: o.byTeam, Set: func(on bool) {
		o.byTeam, o.rowsOf = on, nil
	}}.Draw(f.Context, header.CutRight(92))
	f.List().TextRow("Outliner", header, display.Heading, assets.Text)
	r.CutTop(widget.Gap)

	o.revealSelection(w)
	selected := w.Items().Refs()
	isSelected := func(row int) bool {
		return !slices.ContainsFunc(o.rows[row].refs(), func(ref yamledit.Ref) bool { return !selected[ref] })
	}
	data := widget.TableData{
		Rows: len(o.rows), Version: o.version, Search: "an id, a kind or a team", Selected: isSelected,
		Heading: func(row int) bool { return o.rows[row].isHeading() },
		Columns: []widget.Column{
			{Width: 0.42 * r.Width(), Text: func(row int) string { return o.rows[row].name(o.byTeam) }},
			{Text: func(row int) string { return o.rows[row].detail() }},
		},
		Ink: func(row int) color.NRGBA {
			if o.rows[row].isHeading() {
				return assets.Player
			}
			return assets.Text
		},
		Menu: func(row int) []widget.Action {
			if !isSelected(row) {
				w.Items().Select(o.rows[row].refs()...)
			}
			return o.Menu()
		},
	}
	data.Pick = func(row int) { o.pick(w, row, o.table.Order(data), f.Input()) }
	o.table.Draw(f.Context, r, data)
}

// revealSelection scrolls to an item that has just been selected on the canvas.
func (o *Outliner) revealSelection(w *workspace.Workspace) {
	if items := w.Items().List(); len(items) == 1 && items[0].Ref != o.shown {
		o.shown = items[0].Ref
		if row := slices.IndexFunc(o.rows, func(row outlineRow) bool { return row.item.Ref == o.shown }); row >= 0 {
			o.table.Select(row)
			o.anchor = row
		}
	}
}

// pick selects a row. Shift selects all the listed rows from the previous click, and Ctrl adds or removes one item.
func (o *Outliner) pick(w *workspace.Workspace, row int, listed []int, in input.State) {
	refs := o.rows[row].refs()
	switch from, to := slices.Index(listed, o.anchor), slices.Index(listed, row); {
	case in.Shift && from >= 0 && !o.rows[row].isHeading():
		refs, row = nil, o.anchor
		for _, i := range listed[min(from, to) : max(from, to)+1] {
			if !o.rows[i].isHeading() {
				refs = append(refs, o.rows[i].refs()...)
			}
		}
	case in.Control && !o.rows[row].isHeading():
		refs = workspace.Toggled(w.Items().List(), refs[0])
	}
	o.anchor = row
	w.Items().Select(refs...)
}

func outlineRows(text *yamledit.Editor, byTeam bool) (rows []outlineRow) {
	const noTeam, scenery = "no team", "scenery"
	items := text.Items(yamledit.Entities, yamledit.Crowds, yamledit.Walls, yamledit.Blocks)
	if !byTeam {
		for _, item := range items {
			rows = append(rows, outlineRow{item: item})
		}
		return rows
	}
	teams, others := map[string][]yamledit.Item{}, map[string][]yamledit.Item{}
	for _, item := range items {
		if team := item.Text("team"); team != "" {
			teams[team] = append(teams[team], item)
		} else {
			group := textfmt.Either(item.Section == yamledit.Walls || item.Section == yamledit.Blocks, scenery, noTeam)
			others[group] = append(others[group], item)
		}
	}
	for _, groups := range []map[string][]yamledit.Item{teams, others} {
		for _, name := range slices.Sorted(maps.Keys(groups)) {
			rows = append(rows, outlineRow{team: name, members: yamledit.Refs(groups[name])})
			for _, item := range groups[name] {
				rows = append(rows, outlineRow{item: item})
			}
		}
	}
	return rows
}

func (r outlineRow) name(indented bool) string {
	if r.isHeading() {
		return r.team
	}
	return textfmt.Either(indented, "   ", "") + cmp.Or(r.item.ID(), fmt.Sprint(kindOf(r.item), " ", r.item.Index+1))
}

func (r outlineRow) detail() string {
	if r.isHeading() {
		return textfmt.Count(len(r.members), "item")
	}
	facts := []string{kindOf(r.item), r.item.Text("team"), r.item.Text("party"), textfmt.Either(r.item.Bool("hidden"), "hidden", "")}
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", ")
}

func kindOf(item yamledit.Item) string {
	switch item.Section {
	case yamledit.Entities:
		return textfmt.Either(item.Bool("player"), "player", "entity")
	case yamledit.Crowds:
		return "crowd of " + item.Text("count")
	case yamledit.Walls:
		return textfmt.Either(item.Bool("door"), "door", "wall")
	default:
		return "block"
	}
}
