package replays

import (
	"bytes"
	"io"
	"slices"

	"aoiviz/engine"
	"aoiviz/internal/settings"
	"aoiviz/internal/textio"
	"aoiviz/replays/internal/scenario"
)

// ReadSceneConfig reads a file of settings that may be a scenario. From a scenario it takes
// the settings, the level, and the walls and blocks as they are on the first tick.
// It leaves out the scenario's length, which belongs to its script.
func ReadSceneConfig(name string, r io.Reader) ([]settings.Assignment, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, textio.Place{File: name}.Errorf("%w", err)
	}
	assignments, err := settings.ReadConfig(name, bytes.NewReader(text))
	if err == nil {
		return assignments, nil
	}
	scene, err := scenario.Parse(name, bytes.NewReader(text), func(own []settings.Assignment) (settings.Settings, error) {
		assignments = own
		return runSettings(own)
	})
	if err != nil {
		return nil, err
	}
	assignments = slices.DeleteFunc(assignments, func(a settings.Assignment) bool { return a.Key == settings.Ticks })
	scene.Settings.Engine.Collide = false
	if obstacles := engine.New(scene.Settings.Engine).StepPositions(0, scene.Commands(0)).World.Obstacles; len(obstacles) > 0 {
		assignments = append(assignments, settings.AssignObstacles(obstacles))
	}
	return assignments, nil
}
