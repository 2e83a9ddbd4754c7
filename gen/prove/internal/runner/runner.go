// Package runner is for the prover's tests. It calls assembly functions, on the processor or an
// emulator, with each array between a guard page and a canary. It also runs them on the model,
// and makes mutants of them. No proof depends on it.
package runner

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
)

var (
	//go:embed job.go
	jobSource string
	//go:embed testdata/main.go
	mainSource string
	//go:embed testdata/main_test.go
	testSource string
)

// A Job is some calls of a kernel. None may make a stray access. Each must leave what the
// Original does, or if that is nil, what the call wants.
type Job struct {
	Kernel, Original *machine.Kernel
	Calls            []*Call
	OnlySafety       bool // whether any results will do
}

// A Host runs the programs of one architecture.
type Host struct {
	OS, Arch string
	Launcher []string // what goes before a program's name
	Bochs    string   // if set, the path of .ci/bochs, which then builds and runs the program
}

func (h Host) command(ctx context.Context, dir string, words ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOOS="+h.OS, "GOARCH="+h.Arch)
	return command
}

// build makes a program of the module at root, and returns the command that runs it in scratch.
func (h Host) build(ctx context.Context, root, scratch string, arguments ...string) (*exec.Cmd, error) {
	program := filepath.Join(scratch, "program.exe")
	if out, err := h.command(ctx, root, append([]string{"go", "build", "-ldflags=-w", "-o", program}, arguments...)...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%v\n%s", err, out)
	}
	return h.command(ctx, scratch, append(slices.Clip(h.Launcher), program)...), nil
}

var failure = regexp.MustCompile(`(?m)^job (\d+), call (\d+): (.*)$`)

// Run does all jobs with one program, which it builds in an empty directory.
// It returns, for each job, the first thing that went wrong, or nil.
func (h Host) Run(ctx context.Context, dir string, jobs []Job) ([]error, error) {
	if err := os.CopyFS(dir, h.files(jobs)); err != nil {
		return nil, err
	}
	program, err := h.command(ctx, dir, h.Bochs, "."), error(nil)
	if h.Bochs == "" {
		if program, err = h.build(ctx, dir, dir, "."); err != nil {
			return nil, err
		}
	}
	out, err := program.CombinedOutput()
	if err != nil && !bytes.Contains(out, []byte("all jobs ran")) {
		return nil, fmt.Errorf("%v\n%s", err, out)
	}
	failures := make([]error, len(jobs))
	for _, match := range failure.FindAllStringSubmatch(string(out), -1) {
		job, _ := strconv.Atoi(match[1])
		call, _ := strconv.Atoi(match[2])
		failures[job] = fmt.Errorf("%s, in call %d, with %v", match[3], call, jobs[job].Calls[call].counts)
	}
	return failures, nil
}

var mxcsrExempt = regexp.MustCompile(`·\w+MXCSRExempt`)

// files returns the program's source and its batch.
func (h Host) files(jobs []Job) fstest.MapFS {
	var batch Batch
	var kernels []*machine.Kernel
	var firstCalls []*Call
	for _, j := range jobs {
		encoded := job{Function: number(&kernels, j.Kernel), Original: asWanted, Calls: number(&firstCalls, j.Calls[0]), Count: len(j.Calls)}
		if j.OnlySafety {
			encoded.Original = onlySafety
		} else if j.Original != nil {
			encoded.Original = number(&kernels, j.Original)
		}
		if encoded.Calls == len(batch.Calls) {
			batch.Calls = append(batch.Calls, nil)
		}
		if len(j.Calls) > len(batch.Calls[encoded.Calls]) {
			batch.Calls[encoded.Calls] = j.Calls
		}
		batch.Jobs = append(batch.Jobs, encoded)
	}
	var encoded bytes.Buffer
	gob.NewEncoder(&encoded).Encode(batch)

	// To Go, each function takes one array of bytes and returns another.
	var declarations, table strings.Builder
	names := map[*string]map[*machine.Kernel]string{} // by file
	for i, k := range kernels {
		arguments, results := frameSizes(k)
		fmt.Fprintf(&declarations, "func f%d([%d]byte) [%d]byte\n", i, arguments, results)
		fmt.Fprintf(&table, "func(f *[frameBytes]byte) []byte { r := f%d([%d]byte(f[:])); return r[:] },\n", i, arguments)
		if names[&k.Source[0]] == nil {
			names[&k.Source[0]] = map[*machine.Kernel]string{}
		}
		names[&k.Source[0]][k] = fmt.Sprint("f", i)
	}
	files := fstest.MapFS{}
	add := func(name, text string) { files[name] = &fstest.MapFile{Data: []byte(text)} }
	for _, functions := range names {
		add(fmt.Sprintf("file%d_%s.s", len(files), h.Arch), mxcsrExempt.ReplaceAllString(strings.Join(only(functions), "\n"), "·anyMXCSRExempt"))
	}
	add("go.mod", "module program\n\ngo 1.26\n")
	add("job.go", strings.Replace(jobSource, "package runner", "package main", 1))
	add("main.go", mainSource)
	add("main_test.go", testSource)
	add("table.go", fmt.Sprintf("package main\n%svar functions = []func(*[frameBytes]byte) []byte{\n%s}\n", &declarations, &table))
	add("testdata/batch", encoded.String())
	return files
}

// number returns the index of x in a list, to which it adds x if need be.
func number[T comparable](list *[]T, x T) int {
	if !slices.Contains(*list, x) {
		*list = append(*list, x)
	}
	return slices.Index(*list, x)
}

// frameSizes returns how many bytes k's arguments take, and its results after them.
func frameSizes(k *machine.Kernel) (arguments, results int) {
	for _, p := range k.Params {
		if p.Kind == machine.Result {
			results = p.Offset + p.Size - arguments
		} else {
			arguments = (p.Offset + k.SlotSize(p) + k.Arch.WordSize - 1) & -k.Arch.WordSize
		}
	}
	return arguments, results
}

// only returns the lines of some kernels' file, with new names for them, and blanks for its other kernels.
func only(names map[*machine.Kernel]string) (lines []string) {
	starts := map[int]string{}
	for k, name := range names {
		lines, starts[k.Text.Pos.Line-1] = k.Source, strings.Replace(k.Source[k.Text.Pos.Line-1], "·"+k.Name, "·"+name, 1)
	}
	lines = slices.Clone(lines)
	keep := true
	for i, line := range lines {
		if strings.HasPrefix(line, "TEXT") {
			keep = starts[i] != "" || strings.Contains(line, "<>")
		}
		if starts[i] != "" {
			lines[i] = starts[i]
		} else if !keep && !strings.HasPrefix(line, "DATA") && !strings.HasPrefix(line, "GLOBL") {
			lines[i] = ""
		}
	}
	return lines
}
