package main

import (
	"regexp"
	"slices"
	"strings"
)

// A commandLine is the go command's arguments, taken apart as far as ctgo needs.
type commandLine struct {
	dir      string // of -C
	verb     string
	rest     []string          // after the verb, without -C and the flags in rewritten
	flags    map[string]string // the last value of each flag; "true" if it has none
	packages []string
}

// valued are the go command's flags whose value may be the next argument.
var valued = strings.Fields(`C asmflags buildmode compiler covermode coverpkg debug-actiongraph debug-runtime-trace debug-trace
	exec f gccgoflags gcflags installsuffix
	ldflags mod modfile o overlay p pgo pkgdir reuse tags toolexec vet vettool
	bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile fuzz fuzzminimizetime fuzztime list
	memprofile memprofilerate mutexprofile mutexprofilefraction outputdir parallel run shuffle skip timeout trace`)

// rewritten are the flags that ctgo may set.
var rewritten = []string{"overlay", "mod", "exec"}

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
		case slices.Contains(valued, name) || value != "":
			c.flags[name] = value
		default:
			c.flags[name] = "true"
		}
		if name != "C" && !slices.Contains(rewritten, name) {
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
	var args []string
	for _, m := range quotedField.FindAllStringSubmatch(goflags, -1) {
		args = append(args, m[1]+m[2]+m[3])
	}
	return parseCommand(args).flags[name]
}

var quotedField = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

// passing returns those of the named flags that are set, as arguments.
func (c commandLine) passing(names ...string) (args []string) {
	for _, name := range names {
		if value, ok := c.flags[name]; ok {
			args = append(args, "-"+name+"="+value)
		}
	}
	return args
}

// with puts the user's -C before the go command's other arguments.
func (c commandLine) with(args []string) []string {
	if c.dir == "" {
		return args
	}
	return append([]string{"-C", c.dir}, args...)
}
