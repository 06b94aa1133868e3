// Package engine runs the pipeline that decides who sees what, one tick at a time:
//
//	commands → solver → relocation on workers → interest → replication → oracle → Frame
//
// It uses no files and no graphics. Unless its workers are real threads, a run
// depends only on its [Config] and commands, and is the same on every OS and CPU:
//
//	e := engine.New(engine.DefaultConfig())
//	frame := e.Step(0, []engine.Command{
//		engine.Spawn("hero", geom.Point{}, engine.Traits{Player: true}),
//		engine.Spawn("wolf", geom.Point{X: 4900}, engine.Traits{}),
//	})
//	for _, event := range frame.AOI {
//		fmt.Println(event.Transition, frame.ID(event.Observer), frame.ID(event.Subject))
//	}
//
// Each stage is a package that can be imported alone. All of them need only the
// standard library.
//
// Exported names keep working. Structs may gain fields, so write their literals with keys,
// and enumerations may gain values. A function that is given an invalid Config panics.
package engine
