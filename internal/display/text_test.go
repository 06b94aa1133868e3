package display

import (
	"bytes"
	"image/color"
	"slices"
	"strings"
	"testing"
)

func TestEastAsianNamesHaveGlyphsOfTheirOwn(t *testing.T) {
	var l List
	l.Reset(V(200, 50), 2)
	l.Text("늑대オ狼", V(0, 25), Font{Size: 13}, color.NRGBA{A: 0xff})
	glyphs := l.Ops[1:]
	if len(glyphs) != 4 {
		t.Fatalf("%d glyphs", len(glyphs))
	}
	for i, g := range glyphs[1:] {
		if before := glyphs[i]; bytes.Equal(g.Mask.Pix, before.Mask.Pix) || g.Rect.Min.X-before.Rect.Min.X != 24 {
			t.Errorf("glyph %d is the same box as the one before, or is not at twice the size", i+1)
		}
	}
}

func TestWrap(t *testing.T) {
	var l List
	l.Reset(V(200, 50), 1)
	f := Font{Size: 13}
	width := l.TextWidth("0000 0000", f) // digits are all one width
	for text, want := range map[string][]string{
		"1111 2222 3333\n44": {"1111 2222", "3333", "44"},
		"111122223333":       {"11112222", "3333"},
		"11\n22\n33\n44\n55": {"11", "22", "33 …"},
	} {
		if got := l.Wrap(text, f, width, 3); !slices.Equal(got, want) {
			t.Errorf("Wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestControlsShowAsSuch(t *testing.T) {
	var l List
	l.Reset(V(200, 50), 1)
	face := l.face(Font{Size: 13})
	for _, r := range "\n\x1b\u202e\u2066\u2028" {
		if mask := face.glyph(r, 0).mask; mask == nil || !bytes.Equal(mask.Pix, face.glyph('\ufffd', 0).mask.Pix) {
			t.Errorf("%q is not drawn as the replacement character", r)
		}
	}
}

func TestTailKeepsTheEnd(t *testing.T) {
	var l List
	l.Reset(V(200, 50), 1)
	f := Font{Size: 13}
	if got := l.Tail("1234늑대", f, l.TextWidth("4늑대", f)+1); got != "4늑대" {
		t.Errorf("got %q", got)
	}
}

func TestMissingGlyphsAreReportedOnce(t *testing.T) {
	var l List
	l.Reset(V(200, 50), 1)
	for _, c := range []struct{ text, want string }{
		{"wolf 늑대\u3000狼 ≤\u00a0→ \ufe0f", ""},
		{"boss 😀 \u0bf5 😀", "for U+1F600 U+0BF5,"},
		{"😀", ""},
	} {
		l.Text(c.text, V(0, 25), Body, color.NRGBA{A: 0xff})
		if got := l.TakeGlyphWarning(); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q gives the warning %q, want %q", c.text, got, c.want)
		}
	}
}
