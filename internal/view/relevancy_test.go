package view

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"aoiviz/engine/geom"
	"aoiviz/engine/world"
)

func TestHeldByBandFollowsTheRule(t *testing.T) {
	// In each scene the wolf starts beside the hero, and is then placed.
	for name, c := range map[string]struct {
		settings, hero, wolf, others, place string
		want                                Relation
	}{
		"in a square's corner":        {settings: "shape: square", place: "45, 45", want: Seen},
		"in a square's band":          {settings: "shape: square", place: "52, 45", want: HeldByBand},
		"in a sphere's band":          {settings: "shape: sphere", place: "30, 0, 42", want: HeldByBand},
		"in the vertical band":        {settings: "vertical: 40", place: "5, 0, -42", want: HeldByBand},
		"within a long own range":     {wolf: "seen_within: 120", place: "119, 0", want: Seen},
		"in a short own range's band": {wolf: "seen_within: 15", place: "16, 0", want: HeldByBand},
		"always seen":                 {wolf: "always: all", place: "52, 0", want: Seen},
		"a child":                     {wolf: "parent: horse", others: "{id: horse}", place: "52, 0", want: Seen},
		"near an eye":                 {hero: "eyes: [eye]", others: "{id: eye, at: [300, 0]}", place: "310, 0", want: Seen},
		"in an eye's band":            {hero: "eyes: [eye]", others: "{id: eye, at: [300, 0]}", place: "352, 0", want: HeldByBand},
		"in only the nearer band":     {hero: "eyes: [eye]", others: "{id: eye, at: [52, 0], enter: 10}", place: "40, 0", want: Seen},
		"keeping its place in a cap":  {hero: "cap: 1", others: "{id: deer, at: [20, 0]}", place: "22, 0", want: HeldByBand},
		"over a cap":                  {hero: "cap: 1", others: "{id: deer, at: [20, 0]}", place: "26, 0", want: Unseen},
	} {
		snap := captureStep(t, fmt.Sprintf("aoi: {%s}\nentities: [{id: hero, player: true, %s}, {id: wolf, at: [1, 0], %s}, %s]\nscript: [{tick: 1, entity: wolf, place: [%s]}]",
			c.settings, c.hero, c.wolf, c.others, c.place), 1)
		if got := snap.Relations[snap.Subject]; got != c.want {
			t.Errorf("%s: the Relation is %d, want %d", name, got, c.want)
		}
		pair := world.Pair{Observer: snap.Relevancy.Viewpoint, Subject: snap.Subject}
		if got, want := fmt.Sprintf("%.2f", snap.DistanceCm(pair)/100), fmt.Sprintf("%.2f", *snap.Answer.Distance); got != want {
			t.Errorf("%s: the canvas measures %s m, but the inspector %s m", name, got, want)
		}
	}
}

func TestRelevancyHasTheViewpointAndTheCutOff(t *testing.T) {
	snap := captureStep(t, `entities: [{id: hero, player: true, eyes: [eye], cap: 2}, {id: eye, at: [300, 0]},
  {id: wolf, at: [310, 0]}, {id: far, at: [40, 0]}, {id: near, at: [30, 0]}]`, 0)
	const eye, wolf, far, near = 1, 2, 3, 4
	if r := snap.Relevancy; r.SeenFrom[wolf] != eye || r.Viewpoint != eye || r.CutOffCm != 1000 || !slices.Equal(r.OverCap, []world.Slot{near, far}) {
		t.Errorf("got %+v", r)
	}
}

func TestRevealMapFollowsTheRule(t *testing.T) {
	snap := captureStep(t, `entities: [{id: hero, player: true}, {id: wolf, at: [500, 0], parent: tower},
  {id: tower, at: [400, 0], seen_within: 120}, {id: flag, always: owner, owner: hero}]`, 0)
	snap.Selected = snap.Subject
	o := snap.computeRevealMap()
	if o.Area.Min.X > 28000 || o.Area.Max.X < 52000 || o.Picture.RGBAAt(5, 120).A == 0 || o.Picture.RGBAAt(0, 120).A != 0 {
		t.Errorf("a child's map covers %v, and not 120 m around its parent", o.Area)
	}
	snap.Selected = 3
	if o := snap.computeRevealMap(); !strings.Contains(o.Caption, "from anywhere") {
		t.Errorf("the caption for a subject that is always seen is %q", o.Caption)
	}
}

func TestADragSnapsToASquareRing(t *testing.T) {
	snap := captureStep(t, "aoi: {shape: square}\nentities: [{id: hero, player: true}, {id: wolf, seen_within: 40}]", 0)
	snap.Selected = snap.Subject
	if to, onto := snap.Snap(geom.Point{X: 4030, Y: 3300}, 50); to.X != 4000 || onto != "the enter ring" {
		t.Errorf("snapped to %v, on %q", to, onto)
	}
}
