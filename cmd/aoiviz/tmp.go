package main

type openCommand struct{}
