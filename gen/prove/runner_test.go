package main

import (
	"encoding/gob"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"golang.org/x/sys/cpu"
)

// onEachRunner runs a test for each architecture whose programs can run here,
// and lets others go on while they are built.
func onEachRunner(t *testing.T, test func(*testing.T, *architecture)) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	t.Parallel()
	for _, arch := range wideArchitectures {
		t.Run(arch.name, func(t *testing.T) {
			launcher(t, arch)
			t.Parallel()
			test(t, arch)
		})
	}
}

// launcher returns what goes before a program's name to run it, and its GOOS.
func launcher(t *testing.T, arch *architecture) (command []string, goos string) {
	if arch == amd64 && !(runtime.GOARCH == "amd64" && cpu.X86.HasADX && cpu.X86.HasBMI2) {
		testutil.Skip(t, "the mutants need a processor with ADX")
	}
	if arch.name == runtime.GOARCH {
		return nil, runtime.GOOS
	}
	testutil.Full(t)
	return []string{testutil.Program(t, "qemu-aarch64"), "-cpu", "neoverse-n1"}, "linux"
}

// runnerDir is where the runner is built, unless it imports the field code.
const runnerDir = "gen/prove/testdata"

// runnerTable returns the file that lists the runner's functions.
func runnerTable(declarations, functions string) []byte {
	return fmt.Appendf(nil, "package main\n%svar functions = []any{\n%s}\n", declarations, functions)
}

// startRunner builds testdata/runner.go in dir, with files laid over the
// checkout, and starts it. Assembly needs a directory that exists.
func startRunner(t *testing.T, arch *architecture, dir string, files map[string][]byte) (run func(function int, calls [][][]uint64) [][]uint64) {
	source, err := os.ReadFile("testdata/runner.go")
	if err != nil {
		t.Fatal(err)
	}
	files[dir+"/runner.go"] = source
	scratch := t.TempDir()
	replace := map[string]string{}
	for name, src := range files {
		path, err := filepath.Abs(filepath.Join(checkout, name))
		if err != nil {
			t.Fatal(err)
		}
		replace[path] = filepath.Join(scratch, strings.ReplaceAll(name, "/", "-"))
		if err := os.WriteFile(replace[path], src, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	overlay, program := filepath.Join(scratch, "overlay.json"), filepath.Join(scratch, "runner.exe")
	encoded, _ := json.Marshal(struct{ Replace map[string]string }{replace})
	if err := os.WriteFile(overlay, encoded, 0o666); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "-overlay", overlay, "-gcflags", "./field/...=-N -l", "-ldflags=-w", "-o", program, "./"+dir)
	command, goos := launcher(t, arch)
	build.Dir, build.Env = checkout, append(os.Environ(), "GOOS="+goos, "GOARCH="+arch.name)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("the mutants do not build: %v\n%s", err, out)
	}

	command = append(command, program)
	runner := exec.CommandContext(t.Context(), command[0], command[1:]...)
	runner.Stderr = os.Stderr
	stdin, _ := runner.StdinPipe()
	stdout, _ := runner.StdoutPipe()
	if err := runner.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { runner.Wait() })
	requests, answers := gob.NewEncoder(stdin), gob.NewDecoder(stdout)
	return func(function int, calls [][][]uint64) (results [][]uint64) {
		err := requests.Encode(struct {
			Function int
			Calls    [][][]uint64
		}{function, calls})
		if err == nil {
			err = answers.Decode(&results)
		}
		if err != nil {
			t.Fatalf("running function %d: %v", function, err)
		}
		return results
	}
}
