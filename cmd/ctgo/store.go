package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A store is ctgo's folder in the user's cache. What it holds is named by its content, and
// appears whole or not at all, so any number of builds may share it.
type store string

func openStore() (store, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, "ctgo")
	return store(dir), os.MkdirAll(dir, 0o777)
}

func (s store) name(content []byte, suffix string) string {
	sum := sha256.Sum256(content)
	return filepath.Join(string(s), fmt.Sprintf("%x-%s", sum[:12], suffix))
}

// create has fill make a file or a folder, and then gives it its name.
func (s store) create(name string, fill func(draft string) error) error {
	scratch, err := os.MkdirTemp(string(s), "draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	draft := filepath.Join(scratch, "draft")
	if err := fill(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, name); !errors.Is(err, fs.ErrExist) { // another build was first
		return err
	}
	return nil
}

// put stores a file, and returns its name.
func (s store) put(text []byte, suffix string) (string, error) {
	name := s.name(text, suffix)
	if old, err := os.ReadFile(name); err == nil && bytes.Equal(old, text) {
		return name, nil
	}
	return name, s.create(name, func(draft string) error { return os.WriteFile(draft, text, 0o666) })
}

// mirror returns a folder to use as GOMODCACHE, since go overlays nothing under that. It
// has links to all of the real one, but for a copy of one module's folder, if that is not
// "", with the changed files.
//
// A replace directive would do too, but would put the copy's path into the binary.
func (s store) mirror(modcache, module string, changed map[string][]byte) (string, error) {
	identity, err := json.Marshal([]any{modcache, module, changed})
	if err != nil {
		return "", err
	}
	mirror := s.name(identity, "mod")
	if module == "" {
		return mirror, link(modcache, mirror, nil)
	}
	path, err := filepath.Rel(modcache, module)
	if err != nil {
		return "", err
	}
	if err := link(modcache, mirror, strings.Split(path, string(filepath.Separator))); err != nil {
		return "", err
	}
	copied := filepath.Join(mirror, path)
	if holds(copied, module, changed) {
		return mirror, nil
	}
	if _, err := os.Stat(copied); err == nil && !holds(copied, module, changed) {
		return "", fmt.Errorf("%s is damaged; delete it", mirror)
	}
	return mirror, s.create(copied, func(draft string) error {
		err := os.CopyFS(draft, os.DirFS(module))
		for name, text := range changed {
			err = errors.Join(err, os.WriteFile(draft+strings.TrimPrefix(name, module), text, 0o666))
		}
		return err
	})
}

// holds reports whether a module's copy has the changed files.
func holds(copied, module string, changed map[string][]byte) bool {
	for name, text := range changed {
		if old, err := os.ReadFile(copied + strings.TrimPrefix(name, module)); err != nil || !bytes.Equal(old, text) {
			return false
		}
	}
	return true
}

// link fills mirror with links to real's entries, and makes folders down the path to spare.
func link(real, mirror string, spare []string) error {
	if err := os.MkdirAll(mirror, 0o777); err != nil {
		return err
	}
	links, err := os.ReadDir(mirror)
	if err != nil {
		return err
	}
	for _, l := range links {
		if _, err := os.Stat(filepath.Join(mirror, l.Name())); err != nil { // as after go clean -modcache
			os.Remove(filepath.Join(mirror, l.Name()))
		}
	}
	entries, err := os.ReadDir(real)
	if err != nil {
		return err
	}
	for _, e := range entries {
		from, to := filepath.Join(real, e.Name()), filepath.Join(mirror, e.Name())
		if len(spare) == 0 || e.Name() != spare[0] {
			err = os.Symlink(from, to)
		} else if len(spare) > 1 {
			err = link(from, to, spare[1:])
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
