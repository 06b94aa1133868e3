package ui

import "testing"

func TestAPictureLastsUntilItIsPainted(t *testing.T) {
	d := newDesk(t, couple)
	ops := len(d.list.Ops)
	d.newScene()
	for d.starting() {
		d.send()
		d.receive()
	}
	if len(d.list.Ops) != ops {
		t.Errorf("%d of its %d ops are left", len(d.list.Ops), ops)
	}
}
