package tiled

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"sort"
	"strings"
)

// loadedTileset is a tileset whose file has been read. The paths of its images have been resolved.
type loadedTileset struct {
	tileset
	byID  map[gid]*tile
	solid map[gid]bool
	err   error // why the file could not be read; reported only if the map uses one of its tiles
}

// tileRef is one tile of a tileset. The zero tileRef is no tile.
type tileRef struct {
	set *loadedTileset
	gid gid // relative to the tileset, with the flags
}

func (t tileRef) solid() bool { return t.set != nil && t.set.solid[t.gid.id()] }

// tilesets is sorted by FirstGID.
type tilesets []*loadedTileset

// loadTilesets loads the tilesets that are listed in a file.
func (r *reader) loadTilesets(file string, listed ...tileset) (sets tilesets) {
	for _, entry := range listed {
		set, from := &loadedTileset{tileset: entry, byID: map[gid]*tile{}, solid: map[gid]bool{}}, file
		if entry.Source != "" {
			from = r.addInput(file, entry.Source)
			set.err = r.decodeFile("tileset", from, &set.tileset)
			if root := set.XMLName.Local; set.err == nil && root != "" && root != "tileset" {
				set.err = fmt.Errorf("%s is not a tileset", from)
			}
			set.FirstGID = entry.FirstGID
		}
		set.Image = picture{r.addInput(from, set.Image.Source), cmp.Or(set.Image.Transparent, set.TransparentColor)}
		for id, p := range set.TileProperties {
			set.solid[id] = p.solid()
		}
		for i := range set.Tiles {
			t := &set.Tiles[i]
			t.Image.Source, set.byID[t.ID] = r.addInput(from, t.Image.Source), t
			if t.Properties.solid() || slices.ContainsFunc(t.ObjectGroup.Objects, func(o object) bool { return !bool(o.Point) }) {
				set.solid[t.ID] = true
			}
		}
		sets = append(sets, set)
	}
	slices.SortStableFunc(sets, func(a, b *loadedTileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	return sets
}

// find returns the tile that has a global id. An id that is in no tileset is no tile, but
// still fills its cell in a solid layer.
func (sets tilesets) find(g gid) (tileRef, error) {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > g.id() })
	if g.id() == 0 || after == 0 {
		return tileRef{}, nil
	}
	set := sets[after-1]
	return tileRef{set, g - set.FirstGID}, set.err
}

// addInput resolves a path that is written in a file, and lists it among the level's inputs.
// It returns "" for an empty path.
func (r *reader) addInput(file, written string) string {
	if written == "" {
		return ""
	}
	path := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(file), path)
	}
	r.inputs[path] = true
	return path
}

// decodeFile reads a tileset or a template.
func (r *reader) decodeFile(noun, path string, into any) error {
	data, err := r.options.ReadFile(path)
	if err != nil {
		return fmt.Errorf("the %s %s: %w", noun, path, err)
	}
	return decode(path, data, into)
}
