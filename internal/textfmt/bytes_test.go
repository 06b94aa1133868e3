package textfmt

import "testing"

func TestBytes(t *testing.T) {
	for n, want := range map[int]string{0: "0 B", 999: "999 B", 12_345: "12.3 kB", 999_999: "1.0 MB", 1_195_987: "1.2 MB"} {
		if got := Bytes(n); got != want {
			t.Errorf("Bytes(%d) = %q, want %q", n, got, want)
		}
	}
}
