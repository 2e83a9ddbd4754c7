package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
)

// An overlay is the file that go's -overlay names. A file that is replaced by "" is deleted.
type overlay struct{ Replace map[string]string }

// readOverlay reads the user's overlay, if there is one, and makes its paths absolute.
func readOverlay(name, dir string) (overlay, error) {
	o := overlay{map[string]string{}}
	if name == "" {
		return o, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return o, err
	}
	absolute := func(name string) string {
		if name == "" {
			return ""
		} else if filepath.IsAbs(name) {
			return filepath.Clean(name)
		}
		return filepath.Join(dir, name)
	}
	text, err := os.ReadFile(absolute(name))
	if err != nil {
		return o, fmt.Errorf("reading the overlay: %w", err)
	}
	var given overlay
	if err := json.Unmarshal(text, &given); err != nil {
		return o, fmt.Errorf("reading the overlay %s: %w", name, err)
	}
	for from, to := range given.Replace {
		o.Replace[absolute(from)] = absolute(to)
	}
	return o, nil
}

// read returns a file as the build would see it, or nil if it would not.
func (o overlay) read(name string) ([]byte, error) {
	if to, ok := o.Replace[name]; ok && to == "" {
		return nil, nil
	} else if ok {
		name = to
	}
	return os.ReadFile(name)
}

// overlay stores the user's overlay with the changed files on top, and returns its name.
func (s store) overlay(user overlay, changed map[string][]byte) (string, error) {
	all := overlay{maps.Clone(user.Replace)}
	for name, text := range changed {
		stored, err := s.put(text, filepath.Base(name))
		if err != nil {
			return "", err
		}
		all.Replace[name] = stored
	}
	text, err := json.Marshal(all)
	if err != nil {
		return "", err
	}
	return s.put(text, "overlay.json")
}
