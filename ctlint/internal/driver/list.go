package driver

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A listed is a package as go list describes it.
type listed struct {
	ImportPath, Dir   string
	DepOnly, Standard bool
	Module            *struct{ Main bool }
	Deps              []string

	GoFiles, CgoFiles, SFiles, HFiles, TestGoFiles, XTestGoFiles []string

	Error      *loadError
	DepsErrors []loadError
}

const listedFields = "ImportPath,Dir,DepOnly,Standard,Module,Deps,GoFiles,CgoFiles,SFiles,HFiles,TestGoFiles,XTestGoFiles,Error,DepsErrors"

type loadError struct{ Pos, Err string }

var errUnchecked = errors.New("some packages could not be checked")

// list returns the packages that match patterns and all that they import, by path.
func list(o options, patterns []string) ([]listed, error) {
	var warnings bytes.Buffer
	cmd := goCommand(o, "list", []string{"-e", "-deps", "-json=" + listedFields}, patterns)
	cmd.Stderr = io.MultiWriter(os.Stderr, &warnings)
	out, err := cmd.Output()
	if err != nil {
		return nil, err
	}
	if len(out) == 0 || strings.Contains(warnings.String(), "matched no packages") {
		return nil, errors.New("a pattern matches no package")
	}
	packages, err := decodeAll[listed](out)
	slices.SortFunc(packages, func(a, b listed) int { return cmp.Compare(a.ImportPath, b.ImportPath) })
	return packages, err
}

// dropUnloadable prints why packages cannot be loaded, and returns the others
// with patterns for them: given one such package, go vet would check none.
func dropUnloadable(packages []listed, patterns []string) ([]listed, []string, error) {
	var loaded []listed
	var paths []string
	for _, p := range packages {
		if p.Error != nil {
			fmt.Fprintf(os.Stderr, "%s: %s\n", cmp.Or(p.Error.Pos, p.ImportPath), strings.TrimSpace(p.Error.Err))
		} else if len(p.DepsErrors) == 0 {
			loaded = append(loaded, p)
			if !p.DepOnly && len(p.GoFiles)+len(p.CgoFiles)+len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 {
				paths = append(paths, p.ImportPath)
			}
		}
	}
	if len(loaded) == len(packages) {
		return packages, patterns, nil
	}
	return loaded, paths, errUnchecked
}

// filesOf returns the files that are checked in the packages asked for.
func filesOf(o options, packages []listed) (files []string) {
	for _, p := range packages {
		names := slices.Concat(p.GoFiles, p.CgoFiles, p.SFiles, p.HFiles)
		if o.testFiles {
			names = slices.Concat(names, p.TestGoFiles, p.XTestGoFiles)
		}
		for _, name := range names {
			if !p.DepOnly {
				files = append(files, filepath.Join(p.Dir, name))
			}
		}
	}
	return files
}
