package number

import "testing"

func TestTheSampleDecidesWhatACommaMeans(t *testing.T) {
	for _, c := range []struct {
		sample, text string
		want         float64
	}{
		{"1.5", "1,234", 1234},
		{"1,234", "1,234", 1234},
		{"1,5", "1,234", 1.234},
		{"1,5", "1.234", 1234},
		{"1", "1.234,5", 1234.5},
		{"1", "1 234,5", 1234.5},
		{"1", "−2.5f", -2.5},
	} {
		if got, ok := Detect([]string{c.sample}).Parse(c.text); !ok || got != c.want {
			t.Errorf("after %q, %q = %v, %t; want %v", c.sample, c.text, got, ok, c.want)
		}
	}
}

func TestCentimetresAcceptsOnlySimpleDecimals(t *testing.T) {
	for text, want := range map[string]int32{"12": 1200, "1.": 100, "-1.005": -101, "1.0049": 100} {
		if got, ok := Centimetres(text); !ok || got != want {
			t.Errorf("%q = %d, %t; want %d", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "-", ".5", "1e2", "1,5", "1.5f", "1234567"} {
		if got, ok := Centimetres(text); ok {
			t.Errorf("%q = %d, but needs the slow path", text, got)
		}
	}
}
