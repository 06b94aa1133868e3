package settings

import "cmp"

// levelOBJ is the name that LevelFile had in the first release.
const levelOBJ Key = "level.obj"

// canonical returns the key of the table's row for k, which may be an older name.
func (k Key) canonical() Key {
	if k == levelOBJ {
		return LevelFile
	}
	return k
}

// Keys returns the setting's key, and then any older name that still works.
func (setting Setting) Keys() []Key {
	if setting.Key == LevelFile {
		return []Key{LevelFile, levelOBJ}
	}
	return []Key{setting.Key}
}

// KeyAsWritten returns the name under which a setting was last assigned. An edit of the file
// must use that name, or the file would have the setting twice.
func (s Settings) KeyAsWritten(key Key) Key {
	if key == LevelFile {
		return cmp.Or(s.Level.Key, key)
	}
	return key
}

func keysAndAliases() (all []Key) {
	for _, setting := range table {
		all = append(all, setting.Keys()...)
	}
	return all
}
