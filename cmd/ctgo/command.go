package main

import (
	"slices"
	"strings"
)

// A commandLine is the go command's arguments, taken apart as far as ctgo needs.
type commandLine struct {
	dir      string // of -C
	verb     string
	rest     []string          // after the verb, without -C and -overlay
	flags    map[string]string // the last value of each flag in valued
	packages []string
}

// valued are the go command's flags whose value may be the next argument.
var valued = strings.Fields(`C asmflags buildmode compiler covermode coverpkg exec f gccgoflags gcflags installsuffix
	ldflags mod modfile o overlay p pgo pkgdir reuse tags toolexec vet vettool
	bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz fuzzminimizetime fuzztime list
	memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout trace`)

func parseCommand(args []string) commandLine {
	c := commandLine{flags: map[string]string{}}
	for len(args) > 0 {
		name, value, length := cutFlag(args)
		if name == "args" || args[0] == "--" {
			break
		}
		switch {
		case length == 0 && c.verb == "":
			c.verb, args = args[0], args[1:]
			continue
		case length == 0:
			c.packages = append(c.packages, args[0])
			if c.verb == "run" { // the rest is the program's
				c.rest = append(c.rest, args...)
				return c
			}
			length = 1
		case name == "C":
			c.dir = value
		case slices.Contains(valued, name):
			c.flags[name] = value
		}
		if name != "C" && name != "overlay" {
			c.rest = append(c.rest, args[:length]...)
		}
		args = args[length:]
	}
	c.rest = append(c.rest, args...)
	return c
}

// cutFlag reads the flag that args start with. Its length is 0 if there is none.
func cutFlag(args []string) (name, value string, length int) {
	if !strings.HasPrefix(args[0], "-") {
		return "", "", 0
	}
	name, value, joined := strings.Cut(strings.TrimPrefix(args[0][1:], "-"), "=")
	if !joined && slices.Contains(valued, name) && len(args) > 1 {
		return name, args[1], 2
	}
	return name, value, 1
}

// builds reports whether the command compiles packages, or describes how it would.
func (c commandLine) builds() bool {
	return slices.Contains([]string{"build", "install", "list", "run", "test", "vet"}, c.verb)
}

// flag returns a flag's value, from the command line or else from GOFLAGS.
func (c commandLine) flag(name, goflags string) string {
	if value, ok := c.flags[name]; ok {
		return value
	}
	return parseCommand(strings.Fields(goflags)).flags[name]
}
