//go:build unix

package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"aoiviz/internal/display"
	"aoiviz/internal/history"
	"aoiviz/render/internal/raster"
)

func TestPagesInABrowser(t *testing.T) {
	b := newBrowser(t)
	label := func() string { return b.eval(`document.querySelector("output").textContent`) }
	wantLabel := func(after, want string) {
		t.Helper()
		if got := label(); got != want {
			t.Errorf("after %s the page is at %q, want %q", after, got, want)
		}
	}

	doc := readScene(t, hostileScene)
	opts := ExportOptions{Size: image.Pt(960, 540)}
	b.open(pageOf(t, doc, opts), "#tick=3")
	wantLabel("opening #tick=3", "tick 3")
	b.press("ArrowRight")
	wantLabel("the right arrow", "tick 4")
	b.click(".back", 0.5)
	wantLabel("a step back", "tick 3")
	b.click(".findings button", 0.5)
	wantLabel("a click on the finding", "tick 10")
	if got := b.eval(`document.querySelector(".caption").textContent`); got != hostileID {
		t.Errorf("the caption is %q", got)
	}
	b.click(".play", 0.5)
	b.waitUntil(`document.querySelector("output").textContent == "tick 29" && document.querySelector(".play").textContent == "Play"`)

	// Each scrub must paint what the software painter paints for that tick, and not for another.
	a, err := newAnimation(history.New(doc, doc.Settings.Engine, 0), opts, 0, doc.Steps()-1, noProgress)
	b.check(err)
	want := func(step int) image.Image {
		var l display.List
		for range a.frames(&l, step) {
			continue // the last frame shows the whole tick
		}
		return raster.Paint(&l)
	}
	for _, fraction := range []float64{0.15, 0.8} {
		b.click("input", fraction)
		step, err := strconv.Atoi(strings.TrimPrefix(label(), "tick "))
		if b.check(err); float64(step) < 29*fraction-2 || float64(step) > 29*fraction+2 {
			t.Fatalf("a click at %v of the slider went to tick %d", fraction, step)
		}
		b.waitUntil(fmt.Sprintf(`document.querySelector("canvas").dataset.painted == %d`, step))
		got := b.canvas()
		if same, other := differingSquares(got, want(step)), differingSquares(got, want(29-step)); same > 8 || other < 3*max(same, 4) {
			t.Errorf("on tick %d, %d squares differ from that tick, and %d differ from another tick", step, same, other)
		}
	}

	b.open(ticketOf(t), "")
	wantLabel("opening a ticket", "10:03:10.100 (tick 2)")
	if text := b.eval("document.body.innerText"); strings.Count(text, hostileID) < 4 || b.eval("document.images.length") != "0" {
		t.Errorf("the id did not stay text:\n%s", text)
	}
	if len(b.problems) > 0 {
		t.Error(b.problems)
	}
}

func (b *browser) canvas() image.Image {
	b.t.Helper()
	file, err := base64.StdEncoding.DecodeString(b.eval(`document.querySelector("canvas").toDataURL().split(",")[1]`))
	b.check(err)
	picture, err := png.Decode(bytes.NewReader(file))
	b.check(err)
	return picture
}

// differingSquares compares the mean colours of small squares, because a browser has its own
// fonts, antialiasing and size.
func differingSquares(a, b image.Image) (count int) {
	const maxGap = 24
	shrink := func(picture image.Image) []uint8 {
		small := image.NewRGBA(image.Rect(0, 0, 80, 45))
		draw.BiLinear.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
		return small.Pix
	}
	x, y := shrink(a), shrink(b)
	for i := 0; i < len(x); i += 4 {
		gap := 0
		for j := i; j < i+3; j++ {
			gap = max(gap, int(x[j])-int(y[j]), int(y[j])-int(x[j]))
		}
		if gap > maxGap {
			count++
		}
	}
	return count
}
