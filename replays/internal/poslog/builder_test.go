package poslog_test

import (
	"strings"
	"testing"

	"aoiviz/replays/internal/replaytest"
)

func TestWhenEntitiesSpawnAndDespawn(t *testing.T) {
	const gappy = "1,a,1,0 1,b,5,0 2,a,2,0 5,a,3,0 7,a,4,0 7,b,6,0 8,a,5,0"
	for _, c := range []struct{ name, rows, set, want string }{
		{"goes after its last row", gappy, "",
			"1: a@1,0 b@5,0 | 2: a@2,0 b@5,0 | 5: a@3,0 b@5,0 | 7: a@4,0 b@6,0 | 8: a@5,0"},
		{"never goes", gappy, "log.vanish=never",
			"1: a@1,0 b@5,0 | 2: a@2,0 b@5,0 | 5: a@3,0 b@5,0 | 7: a@4,0 b@6,0 | 8: a@5,0 b@6,0"},
		{"goes after silent ticks", gappy, "log.vanish=1",
			"1: a@1,0 b@5,0 | 2: a@2,0 b@5,0 | 5: a@3,0 | 7: a@4,0 b'@6,0 | 8: a@5,0 b'@6,0"},
		{"ticks counts those run", gappy, "ticks=2", "1: a@1,0 b@5,0 | 2: a@2,0 b@5,0"},
		{"stays if the file has despawns", "1,a,1,0 1,b,5,0 2,a,,,despawn 3,,,,leave", "", "1: a@1,0 b@5,0 | 2: b@5,0 | 3: b@5,0"},
		{"respawns in any row order", "1,a,1,0 2,a,7,0 2,a,,,spawn 2,a,,,despawn", "", "1: a@1,0 | 2: a'@7,0"},
		{"respawns with no spawn row", "1,a,1,0 2,a,,,despawn 2,a,7,0 3,a,8,0", "", "1: a@1,0 | 2: a'@7,0 | 3: a'@8,0"},
		{"a last position revives nothing", "1,a,1,0 2,a,,,despawn 2,a,7,0", "", "1: a@1,0 | 2:"},
		{"comes and goes in a tick", "1,a,1,0,spawn 1,a,,,despawn 2,b,1,1", "", "1: | 2: b@1,1"},
		{"waits for a position", "1,a,,,spawn 2,a,1,0", "", "1: | 2: a@1,0"},
		{"teleports", "1,a,1,0 2,a,,,teleport 2,a,90,0 3,a,9,0,teleport", "", "1: a@1,0 | 2: a!@90,0 | 3: a!@9,0"},
		{"keeps its traits", "1,a,1,0,,true 1,b,2,0 2,a,1,0 2,b,2,0,,1", "", "1: a@1,0 b-@2,0 | 2: a@1,0 b@2,0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := "tick,id,x,y,event,player\n" + strings.ReplaceAll(c.rows, " ", "\n")
			replaytest.WantPositions(t, replaytest.MustRead(t, text, strings.Fields(c.set)...), c.want)
		})
	}
}
