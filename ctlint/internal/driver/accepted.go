package driver

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/baseline"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// A namer names findings alike in every checkout: from dir, or else by import
// path, since the standard library and the module cache are elsewhere on each machine.
type namer struct {
	dir      string
	imported map[string]string // import paths, by directory
	sources
}

// importedMark starts the name of a file that goes by import path.
const importedMark = "@"

func newNamer(dir string, packages []listed) namer {
	n := namer{resolve(dir), map[string]string{}, sources{}}
	for _, p := range packages {
		if p.Standard || p.Module != nil && !p.Module.Main {
			n.imported[p.Dir] = p.ImportPath
		}
	}
	return n
}

// resolve returns the one absolute name of a directory.
func resolve(dir string) string {
	dir, _ = filepath.Abs(dir)
	if real, err := filepath.EvalSymlinks(dir); err == nil {
		return real
	}
	return dir
}

func (n namer) file(name string) string {
	dir, base := filepath.Dir(name), filepath.Base(name)
	if path, ok := n.imported[dir]; ok {
		return importedMark + path + "/" + base
	}
	if rel, err := filepath.Rel(n.dir, filepath.Join(resolve(dir), base)); err == nil {
		name = rel
	}
	return filepath.ToSlash(name)
}

func (n namer) entry(d diagnostic) baseline.Entry {
	at := parsePosn(d.Posn)
	line := n.line(at)
	if d.rule() == finding.Directive {
		line.code = line.text
	}
	return baseline.Entry{File: n.file(at.file), Rule: d.rule(), Func: line.function, Code: strings.ToValidUTF8(line.code, "?")}
}

// readBaseline returns the entries of the baseline that o names, if it names one.
func readBaseline(o options) ([]baseline.Entry, error) {
	if o.baseline == "" {
		return nil, nil
	}
	data, err := os.ReadFile(o.baseline)
	switch {
	case errors.Is(err, fs.ErrNotExist) && o.updateBaseline:
		return nil, nil
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no baseline %s; -update-baseline writes it", o.baseline)
	case err != nil:
		return nil, err
	}
	return baseline.Parse(o.baseline, data)
}

// applyBaseline removes from found what the entries accept, or with
// -update-baseline accepts all of it. An entry that this run could not have
// found, for its file or its rule, is left alone.
func applyBaseline(o options, entries []baseline.Entry, packages []listed, checked []string, found tree) error {
	n := newNamer(filepath.Dir(o.baseline), packages)
	spare := map[baseline.Entry]int{}
	for _, e := range entries {
		spare[e.Key()]++
	}
	var added []baseline.Entry
	found.remove(func(d diagnostic) bool {
		e := n.entry(d)
		if spare[e.Key()] > 0 {
			spare[e.Key()]--
			return true
		}
		added = append(added, e)
		return o.updateBaseline
	})

	files := map[string]string{}
	for _, name := range checked {
		files[n.file(name)] = name
	}
	before := len(entries)
	entries = slices.DeleteFunc(entries, func(e baseline.Entry) bool {
		name, sought := files[e.File]
		sought = sought && o.filter.keeps(e.Rule, name) && (e.Rule != finding.Compiled || o.compiled)
		_, err := os.Stat(filepath.Join(n.dir, filepath.FromSlash(e.File)))
		deleted := errors.Is(err, fs.ErrNotExist) && !strings.HasPrefix(e.File, importedMark)
		spare[e.Key()]--
		return spare[e.Key()] >= 0 && (sought || deleted)
	})
	stale := before - len(entries)

	if o.updateBaseline {
		if err := os.WriteFile(o.baseline, baseline.Format(append(entries, added...)), 0o666); err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "ctlint: %s: %d added, %d removed, %d kept\n", o.baseline, len(added), stale, len(entries))
	} else if stale > 0 {
		fmt.Fprintf(os.Stderr, "ctlint: %s: %d no longer found; -update-baseline removes such entries\n", o.baseline, stale)
	}
	return nil
}
