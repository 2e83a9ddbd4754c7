package finding

import (
	"go/types"
	"path"
	"regexp"
	"strings"
)

// Names maps import paths to the names of their packages.
type Names map[string]string

// NamesOf returns the names of pkg and of all that it is known to import.
func NamesOf(pkg *types.Package) Names {
	names := Names{}
	for queue := []*types.Package{pkg}; len(queue) > 0; queue = queue[1:] {
		if p := queue[0]; names[p.Path()] == "" {
			names[p.Path()] = p.Name()
			queue = append(queue, p.Imports()...)
		}
	}
	return names
}

var (
	qualifier    = regexp.MustCompile(`[\w~][\w.~+/-]*\.`) // an import path and a dot
	majorVersion = regexp.MustCompile(`[/.]v\d+$`)
	wrapper      = regexp.MustCompile(`\$(bound|thunk)\b`) // as package ssa names them
	closure      = regexp.MustCompile(`(\$\d+)+`)
)

// shorten puts package names for the import paths in a qualified name, and leaves out
// what the source does not show.
func (n Names) shorten(name string) string {
	name = closure.ReplaceAllString(wrapper.ReplaceAllString(name, ""), "'s closure")
	return qualifier.ReplaceAllStringFunc(name, func(q string) string {
		p := strings.TrimSuffix(q, ".")
		if n[p] != "" {
			return n[p] + "."
		}
		// Export data leaves out some indirect imports. Those go by convention.
		return path.Base(majorVersion.ReplaceAllString(p, "")) + "."
	})
}

// Shorten returns s with package names for import paths.
func (n Names) Shorten(s Step) Step {
	s.Name, s.Cause.Name = n.shorten(s.Name), n.shorten(s.Cause.Name)
	return s
}
