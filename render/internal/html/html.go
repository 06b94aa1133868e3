// Package html paints display lists in a web page. The page is one file that uses no network.
// Its script only fills the shapes that the lists hold, and knows nothing about what they show.
//
// Users' text reaches the page through html/template or the canvas, so it is never markup. A
// Content Security Policy also forbids every request, and every script but the page's own.
package html

import (
	"crypto/sha256"
	_ "embed" // for the page's three source files
	"encoding/base64"
	"fmt"
	"html/template"
	"image/color"
	"io"
	"time"

	"aoiviz/assets"
	"aoiviz/engine/world"
	"aoiviz/internal/document"
	"aoiviz/internal/textfmt"
	"aoiviz/render/internal/vector"
)

// Page is the content of a page.
type Page struct {
	Title    string
	Facts    []Fact
	Sections []Section
	Footnote string
	Pictures Pictures
}

// Fact is a row of the table at the top of a Page.
type Fact struct{ Name, Text string }

// Section is a part of a Page. Each field is optional.
type Section struct {
	Heading    string
	Paragraphs []string
	Frames     []Frame // a replay
	Start      int     // the index of the Frame that shows first
	Findings   []Finding
	Unlisted   int // how many more findings there are
	Plot       *Plot
	Lines      []document.RawRow
}

// Frame is one picture of a replay.
type Frame struct {
	Picture  int           `json:"picture"`     // from [Pictures.Add]
	Tick     world.Tick    `json:"tick,string"` // as text, because that is how the page's address gives it
	Label    string        `json:"label"`
	Caption  string        `json:"caption,omitzero"`
	Duration time.Duration `json:"ns"`
}

// Finding is a row of the list beside a replay.
type Finding struct {
	Frame             int // the index of the Frame to jump to, or -1
	When, What, Cause string
}

// Plot is a still picture.
type Plot struct {
	Picture int // from [Pictures.Add]
	Caption string
}

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	style string
	//go:embed player.js
	script string

	pageTemplate = template.Must(template.New("page").Funcs(template.FuncMap{"clean": textfmt.Sanitize}).Parse(pageSource))
)

// Write writes the page.
func (p *Page) Write(w io.Writer) error {
	pictures, err := p.Pictures.encode()
	if err != nil {
		return err
	}
	hash := sha256.Sum256([]byte(script))
	return pageTemplate.Execute(w, struct {
		*Page
		Data, ScriptHash string
		Style            template.CSS
		Script           template.JS
	}{p, pictures, base64.StdEncoding.EncodeToString(hash[:]), template.CSS(variables() + style), template.JS(script)})
}

// variables gives the style sheet the palette and the font of the pictures.
func variables() string {
	hex := func(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
	return fmt.Sprintf(":root { --background: %s; --panel: %s; --raised: %s; --lit: %s; --text: %s; --muted: %s; --accent: %s; --finding: %s; --font: %s; }\n",
		hex(assets.Background), hex(assets.Panel), hex(assets.Raised), hex(assets.Lit), hex(assets.Text), hex(assets.Muted),
		hex(assets.Player), hex(assets.Finding), vector.FontFamily)
}
