package main

import (
	"errors"
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/callers"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
)

// callerGoals holds the Go that calls each assembly function to its contract, and
// each package's unsafe pointers to the values that they come from.
func (b *port) callerGoals() (all []goal) {
	for _, p := range b.packages {
		unsafe := false
		for _, f := range p.Files {
			unsafe = unsafe || slices.Contains(f.Imports, "unsafe")
			if f.Arch != b.arch {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(f.Kernels())) {
				function := p.Dir + "." + name + "/" + b.arch
				all = append(all, goal{function + ":callers", func() error { return b.checkCallers(p.Dir, name, contract.For(function)) }})
			}
		}
		if unsafe {
			all = append(all, goal{p.Dir + "/" + b.arch + ":pointers", func() error { return b.checkPointers(p.Dir) }})
		}
	}
	return all
}

func (b *port) checkCallers(dir, name string, c *contract.Contract) error {
	if c == nil {
		return errors.New("no contract")
	}
	l, fn, err := b.declaration(dir, name)
	if err != nil {
		return err
	}
	return callers.Keep(l.Program, fn, c)
}

func (b *port) checkPointers(dir string) error {
	l, err := b.library()
	if err != nil || l.Library[dir] == nil {
		return err
	}
	return callers.Pointers(l.Program, l.Library[dir].Package)
}
