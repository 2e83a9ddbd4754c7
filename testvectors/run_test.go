package testvectors

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func builtin(t testing.TB) []file {
	files, err := builtinFiles()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func mustPass(t *testing.T, f file) {
	var report strings.Builder
	counts, err := runFile(&report, f)
	if err != nil || counts.Failed > 0 {
		t.Fatalf("%v, error %v\n%.4000s", counts, err, &report)
	} else if counts.Passed == 0 {
		t.Skip(report.String())
	}
	t.Log(report.String())
}

// narrow honours CTCRYPTO_TIER for the length of a test.
func narrow(t *testing.T) {
	eachKernel = testutil.Kernels
	t.Cleanup(func() { eachKernel = trial.Each })
}

func TestBuiltin(t *testing.T) {
	narrow(t)
	covered := map[*backend.Primitive]bool{}
	for _, f := range builtin(t) {
		t.Run(f.label, func(t *testing.T) {
			mustPass(t, f)
		})
		for _, p := range findSet(f.set).primitives {
			covered[p] = true
		}
	}
	for _, p := range backend.All() {
		if !covered[p] {
			t.Errorf("%s has no built-in record", p.Name)
		}
	}
}

func TestSetsHaveDistinctNames(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range allSets() {
		if seen[s.name] {
			t.Errorf("two sets are named %s", s.name)
		}
		seen[s.name] = true
	}
}

// The outside sets are not part of the repository, so even CI may lack them.
func TestOutside(t *testing.T) {
	dir := os.Getenv("CTCRYPTO_VECTORS")
	if dir == "" {
		t.Skip("CTCRYPTO_VECTORS does not name a directory of conformance vectors")
	}
	files, err := outsideFiles(dir)
	if err != nil {
		t.Fatal(err)
	}
	narrow(t)
	for _, f := range files {
		t.Run(f.name, func(t *testing.T) {
			set := findSet(f.set)
			if set.blank == nil {
				t.Skip(unknownRecord{}.check())
			}
			if slices.Collect(eachKernel(set.primitives...)) == nil {
				t.Skip("no kernel of the tier in CTCRYPTO_TIER")
			}
			mustPass(t, f)
		})
	}
}

// runText runs a file with the given name and contents.
func runText(name, text string) (Counts, string, error) {
	files, err := listFiles(fstest.MapFS{name: {Data: []byte(text)}}, ".")
	if err != nil {
		return Counts{}, "", err
	}
	var report strings.Builder
	counts, err := runFile(&report, files[0])
	return counts, report.String(), err
}

// lastRecord returns the last valid record of a file.
func lastRecord(t testing.TB, f file) (last []byte) {
	err := f.eachLine(func(_ int, line []byte) error {
		if !bytes.Contains(line, []byte(`"valid":false`)) {
			last = line
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return last
}

// In a record of each built-in file, a changed digit in any hex field and a
// changed verdict must each be noticed. So no set ignores part of its records.
func TestPlantedFaults(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for an emulator")
	}
	for _, f := range builtin(t) {
		genuine, err := parseObject(lastRecord(t, f))
		if err != nil {
			t.Fatal(err)
		}
		plant := func(name, value string) (Counts, string, error) {
			faulty := maps.Clone(genuine)
			faulty[name] = []byte(value)
			line, _ := json.Marshal(faulty)
			return runText(f.name, "\n"+string(line))
		}
		if counts, _, err := plant("valid", "false"); err == nil && counts != (Counts{Failed: 1}) {
			t.Errorf("%s, marked invalid: %v", f.label, counts)
		}
		for name, raw := range genuine {
			var value hexBytes
			if json.Unmarshal(raw, &value) != nil || len(value) == 0 {
				continue
			}
			value[len(value)/2] ^= 4
			counts, report, err := plant(name, fmt.Sprintf(`"%x"`, []byte(value)))
			if err != nil || counts != (Counts{Failed: 1}) || !strings.HasPrefix(report, fmt.Sprintf("FAIL %s:2: %s", f.name, genuine["src"])) {
				t.Errorf("%s, %s changed: %v, error %v\n%s", f.label, name, counts, err, report)
			}
		}
	}
}

type checkFunc func() error

func (f checkFunc) check() error { return f() }

func TestEveryKernelRuns(t *testing.T) {
	if !cpu.Enabled().Contains(cpu.SSE41) { // with no more than SSSE3, the limit below would start no trial
		t.Skip("needs two features to turn off")
	}
	p := &backend.Primitive{Entries: []backend.Entry{{Kernel: backend.SSSE3, Needs: cpu.SSSE3}, {Kernel: backend.SSE2, Needs: cpu.SSE2, Detail: "old"}, {}}}
	defer trial.Restrict(trial.Limit{Features: cpu.SSSE3})()
	var ran []backend.Kernel
	err := checkOnEachKernel(checkFunc(func() error {
		ran = append(ran, p.Select())
		switch p.Select() {
		case backend.SSE2:
			panic("planted")
		case backend.Reference:
			return skip("not here")
		}
		return nil
	}), []*backend.Primitive{p})
	if !slices.Equal(ran, []backend.Kernel{backend.SSSE3, backend.SSE2, backend.Reference}) {
		t.Errorf("ran on %v", ran)
	}
	if errors.As(err, new(skip)) || fmt.Sprint(err) != "panic: planted [on sse (old)]" {
		t.Errorf("got %v", err)
	}
}

func TestSkips(t *testing.T) {
	for _, c := range []struct{ name, line, reason string }{
		{"rot13.jsonl", `{"anything":1}`, "2 skipped: no algorithm"},
		{"aes-gcm.jsonl", `{"src":"","key":"","nonce":"","aad":"","ciphertext":"","tag":"00000000","valid":false}`, "2 skipped: GCM tags of 4"},
	} {
		counts, report, err := runText(c.name, c.line+"\n"+c.line)
		if err != nil || counts != (Counts{Skipped: 2}) || !strings.Contains(report, c.reason) {
			t.Errorf("%s: %v, error %v\n%s", c.name, counts, err, report)
		}
		f := builtin(t)[0]
		f.folder, f.set = fstest.MapFS{f.name: {Data: []byte(c.line)}}, strings.TrimSuffix(c.name, ".jsonl")
		if counts, err := runFile(io.Discard, f); err != nil || counts != (Counts{Failed: 1}) {
			t.Errorf("%s, built in: %v, error %v", c.name, counts, err)
		}
	}
}
