package main

import "aoiviz/replays"

type schemaCommand struct{}

func (*schemaCommand) Run() error {
	text, err := replays.Schema()
	if err != nil {
		return err
	}
	return say(text)
}

func (*schemaCommand) Help() string { return examples("aoiviz schema > scenario.schema.json") }
