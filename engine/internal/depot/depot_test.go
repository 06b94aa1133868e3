package depot

import "testing"

func TestASlotIsFreedByItsLastReader(t *testing.T) {
	d := New[string](1, 2, 40)
	first, second := d.Reserve(), d.Reserve()
	if first != 41 || d.Written(first) || !d.HasRoom(first) {
		t.Fatalf("reserved #%d, written %v, room %v", first, d.Written(first), d.HasRoom(first))
	}
	d.Write(first, "migrate")
	for reader := range 2 {
		if d.HasRoom(second) {
			t.Fatalf("freed before reader %d had read it", reader)
		}
		if got := d.Read(first); got != "migrate" {
			t.Errorf("reader %d read %q", reader, got)
		}
	}
	if !d.HasRoom(second) || d.Written(second) {
		t.Error("the slot is not free for its next Index")
	}
}
