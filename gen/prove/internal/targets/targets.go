package targets

import (
	"bytes"
	"fmt"
	"go/build"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var ports = sync.OnceValues(func() ([]string, error) {
	list, err := exec.Command("go", "tool", "dist", "list").Output()
	if err != nil {
		return nil, fmt.Errorf("go tool dist list: %w", err)
	}
	return strings.Fields(string(list)), nil
})

// A target is a port with a set of build tags.
type target struct {
	os, arch string
	tags     []string
}

func (t target) String() string {
	return strings.Join(append([]string{t.os + "/" + t.arch}, t.tags...), ",")
}

// runs reports whether t is to have an architecture's assembly.
func (t target) runs(arch string) bool { return t.arch == arch && !slices.Contains(t.tags, "purego") }

var (
	constraintLine = regexp.MustCompile(`(?m)^\s*//(?:go:build|\s*\+build)\s(.*)`)
	tagName        = regexp.MustCompile(`[\pL\pN_.]+`)
)

const maxTags = 6

// targets returns each port with each set of the tags that p mentions and that
// a port does not settle, such as purego, race, amd64.v3, gc, cgo and go1.27.
func (p *Package) targets() (all []target, err error) {
	list, err := ports()
	if err != nil {
		return nil, err
	}
	known := append(strings.Split(strings.Join(list, "/"), "/"), "unix", "purego")
	free := []string{"purego"}
	for _, f := range p.Files {
		for _, line := range constraintLine.FindAllSubmatch(f.source, -1) {
			for _, tag := range tagName.FindAllString(string(line[1]), -1) {
				if !slices.Contains(known, tag) {
					known, free = append(known, tag), append(free, tag)
				}
			}
		}
	}
	if len(free) > maxTags {
		return nil, fmt.Errorf("more than %d build tags: %v", maxTags, free)
	}
	for set := range 1 << len(free) {
		var tags []string
		for i, tag := range free {
			if set>>i&1 == 1 {
				tags = append(tags, tag)
			}
		}
		for _, port := range list {
			os, arch, _ := strings.Cut(port, "/")
			all = append(all, target{os, arch, tags})
		}
	}
	return all, nil
}

// builds returns the files of p that the go command chooses for t.
func (t target) builds(p *Package) (files []*File, err error) {
	for _, f := range p.Files {
		context := build.Context{GOOS: t.os, GOARCH: t.arch, BuildTags: t.tags, OpenFile: func(string) (io.ReadCloser, error) {
			return io.NopCloser(bytes.NewReader(f.source)), nil
		}}
		if chosen, err := context.MatchFile(p.Dir, f.Name); err != nil {
			return nil, err
		} else if chosen {
			files = append(files, f)
		}
	}
	return files, nil
}
