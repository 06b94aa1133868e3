package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"aoiviz/internal/settings"
	"aoiviz/replays"
)

// release is set by the linker when a release archive is built. If it is empty, the
// version that the go command stamped into the binary is used.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("aoiviz %s, %s %s/%s; scenario format %d, recording format %d",
		name, runtime.Version(), runtime.GOOS, runtime.GOARCH, settings.Version, replays.RecordingVersion)
}
