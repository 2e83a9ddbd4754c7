package runner

import (
	"context"
	_ "embed"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"testing/fstest"
)

//go:embed testdata/limbs/main.go
var limbsSource []byte

// An Overlay is a program that is laid over the checkout, so that it can call Go too.
// Its functions take words and arrays of them, and an oracle judges their results.
type Overlay struct {
	Root, Dir    string            // assembly needs a Dir that exists
	Texts        map[string][]byte // by their paths from Root
	InPlace      map[string]string // files that are built from another absolute path
	Declarations string
	Functions    string // each followed by a comma
	Unoptimized  string // a pattern for packages that would take long to compile
}

// A Caller makes calls of one function, and returns what each leaves in the first argument.
type Caller func(function int, calls [][][]uint64) (results [][]uint64, err error)

// Start builds o's program in an empty directory, and runs it until ctx is done.
func (h Host) Start(ctx context.Context, scratch string, o Overlay) (call Caller, wait func() error, err error) {
	files, replace := fstest.MapFS{}, map[string]string{}
	maps.Copy(replace, o.InPlace)
	add := func(name string, text []byte) {
		files[name], replace[name] = &fstest.MapFile{Data: text}, filepath.Join(scratch, name)
	}
	for name, text := range o.Texts {
		add(name, text)
	}
	add(o.Dir+"/main.go", limbsSource)
	add(o.Dir+"/table.go", fmt.Appendf(nil, "package main\n%svar functions = []any{\n%s}\n", o.Declarations, o.Functions))
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": replace})
	files["overlay.json"] = &fstest.MapFile{Data: overlay}
	if err := os.CopyFS(scratch, files); err != nil {
		return nil, nil, err
	}
	program, err := h.build(ctx, o.Root, scratch, "-overlay", filepath.Join(scratch, "overlay.json"), "-gcflags", o.Unoptimized+"=-N -l", "./"+o.Dir)
	if err != nil {
		return nil, nil, err
	}
	program.Stderr = os.Stderr
	stdin, _ := program.StdinPipe()
	stdout, _ := program.StdoutPipe()
	requests, answers := gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	return func(function int, calls [][][]uint64) (results [][]uint64, err error) {
		if err = requests.Encode(struct {
			Function int
			Calls    [][][]uint64
		}{function, calls}); err == nil {
			err = answers.Decode(&results)
		}
		return results, err
	}, program.Wait, program.Start()
}
