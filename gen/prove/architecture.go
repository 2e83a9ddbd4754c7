package main

import (
	"strings"
)

// An architecture is one that has assembly.
type architecture struct{ name string }

var amd64, arm64, i386, arm = &architecture{"amd64"}, &architecture{"arm64"}, &architecture{"386"}, &architecture{"arm"}

var architectures = []*architecture{amd64, arm64, i386, arm}

// Each of these must have the kernels for fields, points and Montgomery products.
var wideArchitectures = architectures[:2]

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

// qualify returns the name in reports of a's version of a function.
func (a *architecture) qualify(function string) string { return function + "/" + a.name }
