package gif

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	stdgif "image/gif"
	"testing"
	"time"

	"pgregory.net/rapid"

	_ "aoiviz/internal/testutil/rapidseed"
)

// The standard library's decoder must show each frame exactly as it was added, at the right
// time.
func TestDecodedFramesMatchTheInput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 150).Draw(t, "width"), rapid.IntRange(1, 100).Draw(t, "height"))
		shades := rapid.IntRange(1, transparent).Draw(t, "shades")
		colour := func(n int) color.NRGBA { return color.NRGBA{uint8(n % shades), 7, uint8(n % shades * 3), 0xff} }
		var histogram Histogram
		for n := range shades {
			histogram.Expect(colour(n), 1)
		}

		var (
			out     bytes.Buffer
			want    [][]byte
			starts  []time.Duration
			elapsed time.Duration
		)
		w, picture := NewWriter(&out, size, histogram.Palette()), image.NewRGBA(image.Rectangle{Max: size})
		for frame := range rapid.IntRange(1, 12).Draw(t, "frames") {
			from, grain := rapid.IntRange(0, size.X*size.Y).Draw(t, "from")*min(frame, 1), rapid.IntRange(1, 40).Draw(t, "grain")
			for i := from; i < size.X*size.Y; i++ {
				if frame == 0 || i*i%7 < 3 {
					picture.Set(i%size.X, i/size.X, colour(i/grain*(i/grain+frame)/3))
				}
			}
			if frame == 0 || !bytes.Equal(picture.Pix, want[len(want)-1]) {
				want, starts = append(want, bytes.Clone(picture.Pix)), append(starts, elapsed)
			}
			duration := time.Second / time.Duration(rapid.IntRange(1, 45).Draw(t, "rate"))
			if elapsed += duration; w.Add(picture, duration) != nil {
				t.Fatal("cannot add")
			}
		}
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}

		wantFrames(t, &out, want, starts, elapsed)
	})
}

func wantFrames(t *rapid.T, file *bytes.Buffer, want [][]byte, starts []time.Duration, elapsed time.Duration) {
	g, err := stdgif.DecodeAll(file)
	if err != nil || len(g.Image) != len(want) {
		t.Fatalf("%v; want %d frames", err, len(want))
	}
	shown, at := image.NewRGBA(g.Image[0].Rect), time.Duration(0)
	for i, frame := range g.Image {
		if draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over); !bytes.Equal(shown.Pix, want[i]) || (at-starts[i]).Abs() > hundredth/2 {
			t.Fatalf("frame %d differs, or starts at %v and not %v", i, at, starts[i])
		}
		at += time.Duration(g.Delay[i]) * hundredth
	}
	if (at - elapsed).Abs() > hundredth/2 {
		t.Fatalf("it lasts %v, want %v", at, elapsed)
	}
}
