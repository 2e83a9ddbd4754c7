package main

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/dispatch"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/encoding"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/targets"
	"golang.org/x/tools/go/ssa"
)

// detection is the package whose assembly finds out what the processor has, so
// that no dispatch can stand before it.
const detection = "internal/cpu"

// builtGoals returns the goals that tie the proofs to the built library: for each
// package its files, and for each assembly function its extensions and callers.
func builtGoals(root string) (all, failures []goal) {
	packages, err := targets.Read(root)
	if err != nil {
		return nil, []goal{failed(root, err)}
	}
	all = fileGoals(packages)
	for _, arch := range targets.Architectures {
		b := newPort(root, arch, packages)
		all = slices.Concat(all, b.extensionGoals(), b.callerGoals())
	}
	return all, nil
}

func fileGoals(packages []*targets.Package) (all []goal) {
	m := targets.Module{Path: modulePath, Packages: packages, Proved: provedGo}
	for _, p := range packages {
		if m.Concerns(p) {
			all = append(all, goal{p.Dir + ":files", func() error { return m.Check(p) }})
		}
	}
	return all
}

// provedGo reports whether a file's functions are proved.
func provedGo(file string) bool {
	dir, name := path.Dir(file), path.Base(file)
	return spec.Curves[dir].LimbFiles[name] != nil || path.Dir(dir) == fieldRoot && limbFiles[name] != 0 ||
		dir == bignumRoot && slices.Contains(columnFiles, name)
}

// A port is the library for one architecture. Its Go is read when a goal first needs it.
type port struct {
	arch     string
	packages []*targets.Package
	library  func() (*dispatch.Library, error)

	mu      sync.Mutex
	without map[string]map[*ssa.Function]ssa.Instruction // by absent extension
}

func newPort(root, arch string, packages []*targets.Package) *port {
	b := &port{arch: arch, packages: packages, without: map[string]map[*ssa.Function]ssa.Instruction{}}
	b.library = sync.OnceValues(func() (*dispatch.Library, error) {
		var dirs []string
		for _, p := range packages {
			dirs = append(dirs, p.Dir)
		}
		p, err := program.Load(root, modulePath, arch, dirs)
		if err != nil {
			return nil, err
		}
		return dispatch.Read(p)
	})
	return b
}

func (b *port) extensionGoals() (all []goal) {
	for _, p := range b.packages {
		for _, f := range p.Files {
			if f.Arch != b.arch {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(f.Kernels())) {
				prefix := p.Dir + "." + name + "/" + b.arch
				if p.Dir != detection {
					all = append(all, goal{prefix + ":extensions", func() error { return b.checkExtensions(p.Dir, f, name) }})
				}
			}
		}
	}
	return all
}

// declaration returns the Go declaration of an assembly function.
func (b *port) declaration(dir, name string) (*dispatch.Library, *ssa.Function, error) {
	l, err := b.library()
	if err != nil {
		return nil, nil, err
	} else if l.Library[dir] == nil || l.Library[dir].Func(name) == nil {
		return nil, nil, fmt.Errorf("%s has no Go declaration", name)
	}
	return l, l.Library[dir].Func(name), nil
}

// checkExtensions fails if a kernel can be called on a processor that lacks one of its instructions.
func (b *port) checkExtensions(dir string, f *targets.File, name string) error {
	uses, err := encoding.FirstUses(b.arch, f.Assembly, f.Kernels()[name])
	if err != nil || len(uses) == 0 {
		return err
	}
	l, fn, err := b.declaration(dir, name)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, extension := range slices.Sorted(maps.Keys(uses)) {
		if b.without[extension] == nil {
			b.without[extension] = l.Without(extension)
		}
		reached := b.without[extension]
		if from, ok := reached[fn]; ok {
			var way []string
			for ; from != nil && len(way) < 4; from = reached[from.Parent()] {
				way = append(way, l.Line(from))
			}
			in := uses[extension]
			return fmt.Errorf("%s:%d: %s needs %s, which dispatch does not test for on the way from %s",
				in.Pos.File, in.Pos.Line, in, extension, strings.Join(append(way, "outside"), ", from "))
		}
	}
	return nil
}
