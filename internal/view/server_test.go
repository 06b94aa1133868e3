package view

import (
	"fmt"
	"strings"
	"testing"

	"aoiviz/engine/world"
	"aoiviz/internal/history"
	"aoiviz/internal/settings"
	"aoiviz/replays"
)

func TestAServersRelevancyFollowsTheRuleThatJudgesIt(t *testing.T) {
	const log = `tick,id,x,y,player,eyes,cap,always,seen_within,event,observer
0,hero,0,0,true,ward,2,,,,
0,ward,300,0,false,,,,,,
0,wolf,310,0,false,,,,,,
0,deer,30,0,false,,,,,,
0,flag,900,0,false,,,all,,,
0,dragon,0,500,false,,,,120,,
0,wolf,,,,,,,,enter,hero
`
	for rule, want := range map[string]string{
		"radius": "from [hero ward], wolf from ward, always [flag], over the cap [deer] past 1000 cm, own ranges [dragon: 120 m]",
		"cells":  "from [hero], wolf from hero, always [], over the cap [] past 0 cm, own ranges []",
	} {
		doc, err := replays.Read("log.csv", strings.NewReader(log), settings.Assign("test", settings.LogRule, rule))
		if err != nil {
			t.Fatal(err)
		}
		h := history.New(doc, doc.Settings.Engine, 0).WithAuditOnly(true)
		h.Seek(0)
		snap := Capture(h, Focus{Observer: "hero", Subject: "wolf"})
		ids := func(slots []world.Slot) (ids []string) {
			for _, s := range slots {
				ids = append(ids, snap.ID(s))
			}
			return ids
		}
		r, ranges := snap.Relevancy, []string{}
		for _, s := range r.OwnRanges {
			ranges = append(ranges, snap.ID(s)+": "+snap.Server.OwnRanges[s].Enter.Size)
		}
		if got := fmt.Sprintf("from %v, wolf from %s, always %v, over the cap %v past %g cm, own ranges %v",
			ids(r.Viewpoints), snap.ID(r.Viewpoint), ids(r.Always), ids(r.OverCap), r.CutOffCm, ranges); got != want {
			t.Errorf("under %s:\n got %s\nwant %s", rule, got, want)
		}
	}
}
