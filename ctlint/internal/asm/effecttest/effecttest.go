// Package effecttest helps to test the table of an architecture.
package effecttest

import (
	"bytes"
	"encoding/hex"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// Translate returns the steps of one instruction.
func Translate(arch *effect.Arch, in *asmparse.Instr) []effect.Step {
	return arch.Translate(&asmparse.Func{Instrs: []*asmparse.Instr{in}}).Steps
}

// Word returns the directive that encodes w.
func Word(w uint32) *asmparse.Instr {
	return &asmparse.Instr{Op: "WORD", Args: []asmparse.Operand{asmparse.Imm{Value: int64(w)}}}
}

// IsUnknown reports whether the analysis would give up on steps.
func IsUnknown(steps []effect.Step) bool {
	return slices.ContainsFunc(steps, func(s effect.Step) bool { return s.Op == effect.Unknown })
}

// A Summary gives the registers that each output and each leak depends on.
type Summary struct {
	Outputs map[effect.Loc][]effect.Loc
	Leaks   map[finding.Kind][]effect.Loc
}

// Summarize follows steps in order.
func Summarize(steps []effect.Step) Summary {
	s := Summary{map[effect.Loc][]effect.Loc{}, map[finding.Kind][]effect.Loc{}}
	union := func(from []effect.Loc, locs ...effect.Loc) []effect.Loc {
		for _, l := range locs {
			if inputs, ok := s.Outputs[l]; ok {
				from = append(from, inputs...)
			} else if l != effect.None {
				from = append(from, l)
			}
		}
		slices.Sort(from)
		return slices.Compact(from)
	}
	for _, step := range steps {
		if step.Op == effect.Leak {
			s.Leaks[step.Leak] = union(s.Leaks[step.Leak], step.A)
		} else if step.Dst != effect.None {
			s.Outputs[step.Dst] = union(nil, step.A, step.B)
		}
	}
	maps.DeleteFunc(s.Outputs, func(l effect.Loc, _ []effect.Loc) bool { return l >= effect.Registers })
	return s
}

func goCommand(t *testing.T, args ...string) []string {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	out, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

// Assemble returns the code that Go's assembler makes of the named file.
func Assemble(t *testing.T, goarch, name string) []byte {
	// Run the host's assembler, which "go tool" might build for the target.
	cmd := exec.Command(goCommand(t, "tool", "-n", "asm")[0], "-S", "-p", "forms", "-o", filepath.Join(t.TempDir(), "forms.o"), name)
	cmd.Env = append(os.Environ(), "GOARCH="+goarch, "GOARM=7", "GOOS=linux")
	listing, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	var code []byte
	for _, m := range regexp.MustCompile(`(?m)^\t0x[0-9a-f]{4}((?: [0-9a-f]{2}){4,16})  `).FindAllSubmatch(listing, -1) {
		if code, err = hex.AppendDecode(code, bytes.ReplaceAll(m[1], []byte(" "), nil)); err != nil {
			t.Fatal(err)
		}
	}
	return code
}

// Mnemonics lists those of Go's assembler for a family, such as x86.
func Mnemonics(t *testing.T, family string) (ops []string) {
	src, err := os.ReadFile(filepath.Join(goCommand(t, "env", "GOROOT")[0], "src", "cmd", "internal", "obj", family, "anames.go"))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range regexp.MustCompile(`"([A-Z]\w*)",`).FindAllSubmatch(src, -1) {
		ops = append(ops, string(m[1]))
	}
	return ops[:slices.Index(ops, "LAST")]
}

// KnowsPublished requires a rule for each instruction of the kernels of Go and
// x/crypto, and that there be at least so many.
func KnowsPublished(t *testing.T, arch *effect.Arch, goarch string, atLeast int) {
	roots := goCommand(t, "list", "-f", "{{.Dir}}", "golang.org/x/crypto/chacha20", "crypto", "math/big")
	roots[0] = filepath.Dir(roots[0])
	count := 0
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, "_"+goarch+".s") || strings.Contains(path, "boring") {
				return err
			}
			src, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			headers := asmparse.Headers{Dirs: []string{filepath.Dir(path)}}
			f, err := asmparse.Parse(path, src, asmparse.Config{Arch: goarch, Include: headers.Include})
			if err != nil {
				return err
			}
			for _, fn := range f.Funcs {
				count += len(fn.Instrs)
				for _, s := range arch.Translate(fn).Steps {
					if s.Op == effect.Unknown {
						t.Errorf("%s: %s is unknown", fn.Instrs[s.Instr].Pos, fn.Instrs[s.Instr])
					}
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
	if count < atLeast {
		t.Errorf("found only %d instructions for %s", count, goarch)
	}
}
