package atomicfile

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestTheOldFileStaysUntilPublish(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	step := func(want string, err error) {
		t.Helper()
		if got, _ := os.ReadFile(name); err != nil || string(got) != want {
			t.Fatalf("the file holds %q, want %q; %v", got, want, err)
		}
	}
	step("old", WriteBytes(name, []byte("old")))
	for _, publish := range []bool{false, true} {
		f, err := Create(name)
		step("old", err)
		_, err = io.WriteString(f, "new")
		if step("old", err); publish {
			step("new", f.Publish())
			_, err = io.WriteString(f, "er")
			step("newer", err)
		}
		f.Discard()
	}
	step("newer", nil)
	if files, _ := os.ReadDir(filepath.Dir(name)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
