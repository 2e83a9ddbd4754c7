package main

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// These families have mutation tests of their own.
var mutatedElsewhere = []string{"field", "point", "lanes", "montgomery"}

// A tally counts the mutants of one family on one architecture.
type tally struct {
	name                         string
	drawn, refused, right, wrong int
	safe                         int // of the refused, those that are proved safe, and make no stray access
}

// A survivor is a mutant that is proved, or at least proved safe.
type survivor struct {
	runner.Job
	description string
	tally       *tally
}

// TestKernelMutants plants faults in the kernels of each family. A mutant that its claim accepts
// must agree with its original, and one that is proved safe must make no stray access.
// CTCRYPTO_MUTANTS=all draws 50 from all of a family's kernels, in place of 2 from its shortest.
func TestKernelMutants(t *testing.T) {
	t.Parallel()
	all := os.Getenv("CTCRYPTO_MUTANTS") == "all"
	if all {
		debug.SetMemoryLimit(mostMemory * 3 / 2)
	}
	families := map[string][]*machine.Kernel{}
	for place, kernels := range kernelsByPlace() {
		for _, k := range kernels {
			if c := claimOf(k); c != nil && !slices.Contains(mutatedElsewhere, c.Family) && place != "" && (all || place != inBochs) {
				families[c.Family+"/"+k.Arch.Name] = append(families[c.Family+"/"+k.Arch.Name], k)
			}
		}
	}
	var tallies []*tally
	survivors, hosts := map[string][]survivor{}, map[string]runner.Host{}
	for _, name := range slices.Sorted(maps.Keys(families)) {
		t.Run(name, func(t *testing.T) {
			kernels, count, rng := families[name], 50, rand.New(rand.NewPCG(22, uint64(crc32.ChecksumIEEE([]byte(name)))))
			slices.SortFunc(kernels, func(a, b *machine.Kernel) int {
				return cmp.Or(len(a.Text.Instrs)-len(b.Text.Instrs), strings.Compare(a.String(), b.String()))
			})
			if !all {
				kernels, count = kernels[:1], 2
			}
			for _, k := range kernels {
				hosts[placeOf(k)] = hostFor(t, placeOf(k))
			}
			sum := &tally{name: name}
			tallies = append(tallies, sum)
			// Half go round all the kernels, and half round the shorter ones, which are quicker to prove.
			shares := make([]int, len(kernels))
			for _, n := range []int{len(kernels), (len(kernels) + 1) / 2} {
				order := rng.Perm(n)
				for i := range count / 2 {
					shares[order[i%n]]++
				}
			}
			for i, k := range kernels {
				survivors[placeOf(k)] = append(survivors[placeOf(k)], tryMutants(t, rng, k, shares[i], sum)...)
			}
		})
	}
	for place, host := range hosts {
		runSurvivors(t, host, survivors[place])
	}
	table := fmt.Sprintf("%-20s %5s %8s %17s %17s %18s", "", "drawn", "refused", "proved and right", "proved and wrong", "refused, but safe")
	for _, s := range tallies {
		table += fmt.Sprintf("\n%-20s %5d %8d %17d %17d %18d", s.name, s.drawn, s.refused, s.right, s.wrong, s.safe)
	}
	t.Log("\n" + table)
}

// tryMutants gives that many different mutants of k to the prover.
func tryMutants(t *testing.T, rng *rand.Rand, k *machine.Kernel, count int, sum *tally) (survivors []survivor) {
	var calls []*runner.Call
	mutator, seen := runner.NewMutator(k), map[string]bool{}
	for count > 0 {
		text, description := mutator.Mutate(rng)
		if description = k.String() + ", " + description; seen[description] || !assembles(t, k.Arch.Name, text) {
			continue
		}
		seen[description], count, sum.drawn = true, count-1, sum.drawn+1
		mutant, err := kernelFromText(t, k.Package+"/"+filepath.Base(k.Text.Pos.File), k.Name, text)
		if err != nil {
			sum.refused++
			continue
		}
		safe := accepts(t, description, (*machine.Kernel).Safe, mutant, k)
		proved := accepts(t, description, claimOf(k).Prove, mutant, k)
		if !proved {
			sum.refused++
		}
		if calls == nil && (safe || proved) {
			calls = specifiedCalls(t, k, 300)
		}
		if proved {
			survivors = append(survivors, survivor{runner.Job{Kernel: mutant, Original: k, Calls: calls}, description, sum})
		} else if safe {
			survivors = append(survivors, survivor{runner.Job{Kernel: mutant, OnlySafety: true, Calls: calls[:60]}, description, sum})
		}
	}
	return survivors
}

func assembles(t *testing.T, arch, text string) bool {
	dir := t.TempDir()
	text = strings.NewReplacer(`#include "textflag.h"`, "", "NOSPLIT", "4", "RODATA", "8", "NOPTR", "16").Replace(text)
	if err := os.WriteFile(filepath.Join(dir, "mutant.s"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	asm := exec.Command("go", "tool", "asm", "-p", "main", "mutant.s")
	asm.Dir, asm.Env = dir, append(os.Environ(), "GOOS=linux", "GOARCH="+arch)
	out, err := asm.CombinedOutput()
	if err != nil && !strings.Contains(string(out), "asm: ") {
		t.Fatalf("%v\n%s", err, out)
	}
	return err == nil
}

// accepts reports whether a proof holds of a mutant. It must not panic. A refusal that takes
// far longer than the original's proof is logged.
func accepts(t *testing.T, description string, prove func(*machine.Kernel) error, mutant, original *machine.Kernel) bool {
	defer func() {
		if r := recover(); r != nil {
			t.Errorf("%s: the prover panics: %v", description, r)
		}
	}()
	start := time.Now()
	defer watch(description)()
	err := prove(mutant)
	if took := time.Since(start); took > 5*time.Second && testing.Verbose() && err != nil {
		start = time.Now()
		if err := prove(original); err != nil && !original.Contract.Sampler {
			t.Errorf("the original is refused: %v", err)
		} else if usual := time.Since(start); took > 3*usual {
			t.Logf("%s: slow: %.1f s, against %.1f s for the original", description, took.Seconds(), usual.Seconds())
		}
	}
	return err == nil
}

// watch ends the process if a proof, which cannot be interrupted, runs away with time or memory.
func watch(description string) (stop func()) {
	done := make(chan struct{})
	go func() {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		for range 3 * 60 * 10 {
			select {
			case <-done:
				return
			case <-time.After(time.Second / 10):
			}
			if metrics.Read(live); live[0].Value.Uint64() > mostMemory {
				break
			}
		}
		debug.SetTraceback("all")
		panic(description + ": the prover takes too much time or memory")
	}()
	return func() { close(done) }
}

const mostMemory = 4 << 30

// runSurvivors also makes sure that the runner sees each kind of fault.
func runSurvivors(t *testing.T, host runner.Host, survivors []survivor) {
	var jobs []runner.Job
	for _, s := range survivors {
		jobs = append(jobs, s.Job)
	}
	x86 := []string{"", "INCB 79(DI)", "MOVB 80(DI), AX", "MOVB -1(DI), AX", "MOVB 8(SI)(CX*1), AX", "INCB (SI)"}
	faults := map[string][]string{
		"amd64": x86, "386": x86,
		"arm":   {"", "MOVB R2, 79(R0)", "MOVBU 80(R0), R3", "MOVBU -1(R0), R3", "MOVBU R2<<0(R1), R3", "MOVB R2, (R1)"},
		"arm64": {"", "MOVB R2, 79(R0)", "MOVBU 80(R0), R3", "MOVBU -1(R0), R3", "MOVBU (R1)(R2), R3", "MOVB R2, (R1)"},
	}[host.Arch]
	start := map[string]string{
		"amd64": "MOVQ s+0(FP), DI; MOVQ p+8(FP), SI; MOVQ n+16(FP), CX",
		"386":   "MOVL s+0(FP), DI; MOVL p+4(FP), SI; MOVL n+8(FP), CX",
		"arm":   "MOVW s+0(FP), R0; MOVW p+4(FP), R1; MOVW n+8(FP), R2",
		"arm64": "MOVD s+0(FP), R0; MOVD p+8(FP), R1; MOVD n+16(FP), R2",
	}[host.Arch]
	for _, fault := range faults {
		k := sketch(t, host.Arch, start, fault)
		jobs = append(jobs, runner.Job{Kernel: k, Calls: specifiedCalls(t, k, 20)})
		jobs[len(jobs)-1].Original = jobs[len(survivors)].Kernel
	}
	failures := runJobs(t, host, jobs)
	for i, fault := range faults {
		if err := failures[len(survivors)+i]; (err == nil) != (fault == "") {
			t.Errorf("the runner says of %q: %v", fault, err)
		}
	}
	for i, s := range survivors {
		switch {
		case failures[i] != nil:
			s.tally.wrong++
			t.Errorf("%s: it is proved, but %v", s.description, failures[i])
		case s.OnlySafety:
			s.tally.safe++
		default:
			s.tally.right++
			t.Logf("%s: proved and right", s.description)
		}
	}
}

// A vector instruction of arm is a number, in which the mutator must find the fields.
func TestWordsAreMutated(t *testing.T) {
	mutator, rng := runner.NewMutator(sketch(t, "arm", "\tWORD $0xf3a600d2 // VSHR.U64 Q0, Q1, #26")), rand.New(rand.NewPCG(22, 4))
	var all string
	for range 200 {
		_, description := mutator.Mutate(rng)
		all += description
	}
	for _, want := range []string{`word: "" for`, `register in a word: "WORD $0xf3a620d2"`, `shift in a word: "WORD $4087808210"`} {
		if !strings.Contains(all, want) {
			t.Errorf("no mutant has %s", want)
		}
	}
}

// Each pass of an endless loop keeps a state, so it must be refused before memory runs out.
func TestEndlessLoop(t *testing.T) {
	k := sketch(t, "arm64", "MOVD $0, R0", "again:", strings.Repeat("ADD $1, R0\n", 20), "B again")
	passes := 0
	k.Ran = func(in *asmparse.Instr) {
		if in.Op == "B" || in.Op == "JMP" {
			if passes++; passes > 1000 {
				t.Fatal("the prover does not give up")
			}
		}
	}
	if err := k.Safe(); err == nil || !strings.Contains(err.Error(), "may not return") {
		t.Errorf("got %v", err)
	}
}
