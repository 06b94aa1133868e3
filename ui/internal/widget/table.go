package widget

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"aoiviz/assets"
	"aoiviz/internal/display"
	"aoiviz/ui/internal/input"
)

// Column describes a column of a [Table]. A row is an index into the caller's data.
type Column struct {
	Title   string  // if no column has a title, the table has no header
	Width   float64 // in points; the columns with 0 share what is left
	Text    func(row int) string
	Compare func(a, b int) int // sorts the rows; nil compares their text

	Unsearched bool // a search ignores the column
}

// TableData is what a [Table] shows. The caller makes it again for each frame.
type TableData struct {
	Rows    int
	Version int // must change when the rows change, unless Rows changes too
	Columns []Column
	Search  string // the hint of the search field; "" leaves the field out

	// Each of these may be nil.
	Pick     func(row int)             // is called when the user selects a row
	Menu     func(row int) []Action    // returns a row's right-click menu
	Ink      func(row int) color.NRGBA // returns the colour of a row's text
	Selected func(row int) bool        // replaces the Table's own selection, for example with several rows
	// Heading reports whether a row only heads the rows below it. It is listed if any of those
	// rows is listed, and it is not counted. A table with headings must not be sortable.
	Heading func(row int) bool
}

// Table is a list with columns, which the user can scroll, search, sort and select from. It
// draws only the rows that are in view, and it searches and sorts only after a change.
// The zero Table is ready to use. It must not be copied after its first Draw.
type Table struct {
	scroll   Scroll
	view     tableView
	order    []int     // the rows that match the search, in sorted order
	ordered  tableView // what order was made for
	matching int       // how many rows of order are not headings
	total    int       // how many rows of the data are not headings
	selected int       // a row, counted from 1; 0 is none
	reveal   bool      // scroll to the selected row
}

// tableView is everything that decides which rows are listed, and in what order.
type tableView struct {
	rows, version int
	query         string
	sortColumn    int // counted from 1; 0 keeps the data's own order
	descending    bool
}

// Selected returns the row that is selected, if there is any.
func (t *Table) Selected() (row int, ok bool) { return t.selected - 1, t.selected > 0 }

// Select selects a row, and scrolls to it if that is a change. A row of -1 selects nothing.
func (t *Table) Select(row int) { t.selected, t.reveal = row+1, t.reveal || t.selected != row+1 }

// Search lists only the rows that contain every word of a query, in any column and in any case.
func (t *Table) Search(query string) { t.view.query, t.scroll = query, Scroll{} }

// Order returns the rows that are listed, from top to bottom. The caller must not change the slice.
func (t *Table) Order(data TableData) []int {
	t.view.rows, t.view.version = data.Rows, data.Version
	if t.view.sortColumn > len(data.Columns) {
		t.view.sortColumn = 0
	}
	if t.view == t.ordered {
		return t.order
	}
	if t.selected > data.Rows {
		t.selected = 0
	}
	t.ordered, t.order, t.matching, t.total = t.view, t.order[:0], 0, 0
	words := strings.Fields(strings.ToLower(t.view.query))
	heading := -1 // of the current group, until it is listed
	for row := range data.Rows {
		if data.Heading != nil && data.Heading(row) {
			heading = row
			continue
		}
		if t.total++; !data.matches(row, words) {
			continue
		}
		if heading >= 0 {
			t.order, heading = append(t.order, heading), -1
		}
		t.order, t.matching = append(t.order, row), t.matching+1
	}
	if t.view.sortColumn > 0 {
		t.sort(data.Columns[t.view.sortColumn-1])
	}
	return t.order
}

func (d *TableData) matches(row int, words []string) bool {
	for _, word := range words {
		if !slices.ContainsFunc(d.Columns, func(c Column) bool {
			return !c.Unsearched && strings.Contains(strings.ToLower(c.Text(row)), word)
		}) {
			return false
		}
	}
	return true
}

func (t *Table) sort(column Column) {
	compare := column.Compare
	if compare == nil {
		texts := make([]string, t.view.rows) // so that each row is formatted only once
		for _, row := range t.order {
			texts[row] = strings.ToLower(column.Text(row))
		}
		compare = func(a, b int) int { return strings.Compare(texts[a], texts[b]) }
	}
	slices.SortFunc(t.order, func(a, b int) int {
		if t.view.descending {
			return cmp.Or(compare(b, a), a-b)
		}
		return cmp.Or(compare(a, b), a-b)
	})
}

// HandleKeys moves the selection with Up, Down, Page Up and Page Down. It reports whether the selection moved.
func (t *Table) HandleKeys(in input.State, data TableData) bool {
	by, order := rowsMoved(in), t.Order(data)
	if by == 0 || len(order) == 0 {
		return false
	}
	t.Select(order[min(max(slices.Index(order, t.selected-1)+by, 0), len(order)-1)])
	return true
}

// Draw draws the Table in r.
func (t *Table) Draw(c *Context, r display.Rect, data TableData) {
	order := t.Order(data)
	if data.Search != "" {
		t.drawSearch(c, r.CutTop(RowHeight-2), data)
		r.CutTop(Gap)
	}
	if slices.ContainsFunc(data.Columns, func(c Column) bool { return c.Title != "" }) {
		t.drawHeader(c, r.CutTop(ListRowHeight), data.Columns)
	}
	if len(order) == 0 && data.Rows > 0 {
		c.Label(r.CutTop(ListRowHeight), "Nothing matches the search.", assets.Muted)
	}
	if t.reveal {
		t.reveal = false
		t.scroll.Reveal(slices.Index(order, t.selected-1))
	}
	for i, area := range t.scroll.Rows(c, r, len(order), ListRowHeight) {
		t.drawRow(c, area, r.Width(), data, order[i])
	}
}

func (t *Table) drawSearch(c *Context, r display.Rect, data TableData) {
	count := fmt.Sprint(t.total)
	if t.matching < t.total {
		count = fmt.Sprint(t.matching, " of ", t.total)
	}
	r.Max.X = c.list.TextRight(count, display.V(r.Max.X, r.Centre().Y), display.Small, assets.Muted) - 8
	TextField{ID: fmt.Sprintf("search %p", t), Text: t.view.query, Hint: data.Search, Change: t.Search, Keys: func(in input.State) {
		if t.HandleKeys(in, data) && data.Pick != nil {
			data.Pick(t.selected - 1)
		}
	}}.Draw(c, r)
}

// cells divides a row among the columns. Width is that of the whole table, so that
// the columns do not move when a scroll bar appears.
func cells(row display.Rect, width float64, columns []Column) []display.Rect {
	spare, flexible := width-ScrollBarWidth-Gap, 0.0
	for _, column := range columns {
		if spare -= column.Width; column.Width == 0 {
			flexible++
		}
	}
	whole, areas := row, make([]display.Rect, len(columns))
	row.CutLeft(Gap)
	for i, column := range columns {
		areas[i] = row.CutLeft(cmp.Or(column.Width, max(spare, 0)/max(flexible, 1))).Intersect(whole)
		areas[i].CutRight(Gap)
	}
	return areas
}

func (t *Table) drawHeader(c *Context, r display.Rect, columns []Column) {
	for i, cell := range cells(r, r.Width(), columns) {
		sorted := t.view.sortColumn == i+1
		c.FlatButton(cell, Action{Help: "sort by " + columns[i].Title, Do: func() {
			t.view.sortColumn, t.view.descending, t.scroll = i+1, sorted && !t.view.descending, Scroll{}
		}})
		if arrow := display.Up; sorted {
			if t.view.descending {
				arrow = display.Down
			}
			// Next to its title, so that it is not taken for the next column's.
			cell.Max.X = min(cell.Max.X, cell.Min.X+c.list.TextWidth(columns[i].Title, display.Small)+14)
			c.list.Mark(display.Mark{Shape: arrow, Radius: 3}, cell.CutRight(10).Centre(), assets.Text)
		}
		if !cell.Empty() {
			c.list.TextRow(columns[i].Title, cell, display.Small, assets.Muted)
		}
	}
	c.list.Fill(r.CutBottom(1), assets.Raised)
}

func (t *Table) drawRow(c *Context, r display.Rect, width float64, data TableData, row int) {
	selected, ink := t.selected == row+1, assets.Text
	if data.Selected != nil {
		selected = data.Selected(row)
	}
	if data.Ink != nil {
		ink = data.Ink(row)
	}
	if selected {
		c.list.FillRounded(r, 4, assets.Raised)
		c.list.Fill(display.R(r.Min.X, r.Min.Y+3, 2, r.Height()-6), assets.Player)
	}
	c.FlatButton(r, Action{Do: func() {
		if t.Select(row); data.Pick != nil {
			data.Pick(row)
		}
	}})
	if data.Menu != nil {
		c.OnRightClick(r, func() []Action { t.Select(row); return data.Menu(row) })
	}
	for i, cell := range cells(r, width, data.Columns) {
		c.Cell(cell, data.Columns[i].Text(row), ink)
	}
}
