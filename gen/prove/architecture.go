package main

import (
	"strings"
)

// An architecture is an instruction set, with Go's conventions for it.
type architecture struct {
	name      string
	registers []string // that a kernel may use

	stackPointer string // the hardware's
	localsStart  int64  // the offset from it of a frame's first word
	// The assembler's prologue changes this register in a function with a frame.
	prologueRegister string
	// If set, Go's callers need prologueRegister, and only that prologue saves it.
	savedByPrologue bool
	// If set, the processor sign-extends 32 bits of an immediate, whatever the
	// text says.
	shortImmediates bool
}

// Every claim about assembly must be proved on all of these.
var architectures = []*architecture{amd64, arm64}

var amd64 = &architecture{
	name: "amd64",
	// In dynamically linked code, any reference to a constant destroys R15.
	registers:        strings.Fields("AX BX CX DX SI DI BP R8 R9 R10 R11 R12 R13 R14"),
	stackPointer:     "SP",
	prologueRegister: "BP",
	savedByPrologue:  true,
	shortImmediates:  true,
}

var arm64 = &architecture{name: "arm64"}

// architectureOf returns the architecture that the name of a file with the given
// extension limits it to, or nil.
func architectureOf(file, extension string) *architecture {
	for _, a := range architectures {
		if strings.HasSuffix(file, "_"+a.name+extension) {
			return a
		}
	}
	return nil
}

// mayBuild reports whether a Go file's name leaves it in the builds for a.
func (a *architecture) mayBuild(file string) bool {
	only := architectureOf(file, ".go")
	return only == nil || only == a
}

// qualify returns the name in reports of a's version of a function.
func (a *architecture) qualify(function string) string { return function + "/" + a.name }
