package main

import (
	"embed"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

//go:embed templates
var templateFiles embed.FS

var templates = output.ParseTemplates(templateFiles)

// A representation is one way to hold a point. Its types have the methods that
// templates/loops.tmpl calls.
type representation struct {
	Name          string // ends the name of each loop
	Point, Cached string
	Formulas      string // in Go, if they are not assembly
}

// writeLoops writes the scalar multiplications of each representation.
func writeLoops(goFormulas string) {
	templates.Write(dir+"elements.go", "elements", representation{"Windowed", "elementPoint", "cached", goFormulas})
	templates.Write(dir+"words_loops_asm.go", "words", representation{"Words", "wordPoint", "wordCached", ""})
	templates.Write(dir+"lanes_loops_amd64.go", "lanes", representation{"Lanes", "lanePoint", "laneCached", ""})
}

// A kernelCase is a backend.Kernel, and what ends the name of its function.
type kernelCase struct{ Kernel, Suffix string }

// A dispatcher calls the function of one of its cases, or else that in plain Go.
type dispatcher struct {
	Name, Params, Args string
	Cases              []kernelCase
	Plain              string
	VarTime            string // why, if it is
}

// writeDispatch writes, for each build, the calls of the kernels that it has.
func writeDispatch() {
	onWords, onLanes := []kernelCase{{"Words", "Words"}}, []kernelCase{{"IFMA", "Lanes"}}
	for _, build := range []struct {
		name, constraint string
		points, ladders  []kernelCase
	}{
		{name: "noasm", constraint: "!(amd64 || arm64) || purego"},
		{"arm64", "!purego", onWords, onWords},
		{
			"amd64", "!purego",
			slices.Concat(onLanes, onWords),
			slices.Concat([]kernelCase{{"IFMAZen5", "Wide"}}, onLanes, []kernelCase{{"AVX2", "AVX2"}}, onWords),
		},
	} {
		templates.Write(dir+"dispatch_"+build.name+".go", "dispatch", struct {
			Constraint string
			Functions  []dispatcher
		}{build.constraint, []dispatcher{
			{"sumRows", "p *Point, ks *[baseWindows]int8", "p, ks", build.points, "Windowed", ""},
			{"scalarMult", "p *Point, ks *[windows]int8, q *Point", "p, ks, q", build.points, "Windowed", ""},
			{"varTimeStraus", "p *Point, products []product, b *[32]byte", "p, products, b", build.points, "Windowed", "the scalars steer branches and index tables"},
			{"varTimeSumTables", "p *Point, products *[2]tableProduct", "p, products", build.points, "Windowed", "the digits steer branches and index tables"},
			{"powP58", "x *element", "x", build.points, "Reference", ""},
			{"ladderSteps", "s *ladder, u *element, flips *ladderFlips", "s, u, flips", build.ladders, "Unrolled", ""},
		}})
	}
}
