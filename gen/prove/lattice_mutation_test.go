package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
)

// A latticeFault changes the first group of a match in one line.
type latticeFault struct {
	pattern *regexp.Regexp
	change  func(rng *rand.Rand, old string) string
}

func changeNumber(f func(rng *rand.Rand, x uint64) uint64) func(*rand.Rand, string) string {
	return func(rng *rand.Rand, old string) string {
		x, _ := strconv.ParseUint(old, 0, 64)
		if changed := f(rng, x); changed != x {
			return fmt.Sprint(changed)
		}
		return old
	}
}

var latticeFaults = []latticeFault{
	// A dropped instruction, swapped operands and a wrong register.
	{regexp.MustCompile(`^\t([A-Z].*)`), func(*rand.Rand, string) string { return "" }},
	{regexp.MustCompile(`^\tV.*? ([VXYZ][\w.]+, [VXYZ][\w.]+),`), func(_ *rand.Rand, old string) string {
		a, b, _ := strings.Cut(old, ", ")
		return b + ", " + a
	}},
	{regexp.MustCompile(`^\t[^/]*\b[FVXYZ](\d+)`), changeNumber(func(rng *rand.Rand, x uint64) uint64 { return x ^ 1<<rng.IntN(3) })},
	// A count, stride or shift that is off by one, and a stray access.
	{regexp.MustCompile(`^\t[^W].*\$\+?(\d\w*)`), changeNumber(func(rng *rand.Rand, x uint64) uint64 { return max(x, 1) - 1 + 2*rng.Uint64N(2) })},
	{regexp.MustCompile(`^\t.* (\d*)\([A-Z]\w+\)`), changeNumber(func(rng *rand.Rand, x uint64) uint64 { return x + 2<<rng.IntN(6) })},
	// A wrong bit in an encoding, and in a twiddle factor or other constant.
	{regexp.MustCompile(`^\tWORD \$(\w+)`), changeNumber(func(rng *rand.Rand, x uint64) uint64 { return x ^ 1<<rng.IntN(32) })},
	{regexp.MustCompile(`^DATA .*\$(\w+)`), changeNumber(func(rng *rand.Rand, x uint64) uint64 { return x ^ 1<<rng.IntN(64) })},
}

// mutate plants a fault in a function or its data, and describes it.
func (s latticeSource) mutate(rng *rand.Rand, name string) (latticeSource, string) {
	lines, body := strings.Split(s.text, "\n"), s.body(name)
	first := strings.Count(s.text[:strings.Index(s.text, body)], "\n")
	end := first + strings.Count(body, "\n")
	symbols := regexp.MustCompile(`\w+<>`).FindAllString(body, -1)
	for {
		fault := latticeFaults[rng.IntN(len(latticeFaults))]
		var sites []int
		for i, line := range lines {
			symbol, _, _ := strings.Cut(strings.TrimPrefix(line, "DATA "), "+")
			if (i >= first && i < end || strings.HasPrefix(line, "DATA ") && slices.Contains(symbols, symbol)) && fault.pattern.MatchString(line) {
				sites = append(sites, i)
			}
		}
		if len(sites) == 0 {
			continue
		}
		i := sites[rng.IntN(len(sites))]
		old, at := lines[i], fault.pattern.FindStringSubmatchIndex(lines[i])
		if lines[i] = old[:at[2]] + fault.change(rng, old[at[2]:at[3]]) + old[at[3]:]; lines[i] != old {
			s.text = strings.Join(lines, "\n")
			return s, fmt.Sprintf("%s.%s, line %d: %q for %q", s.ring.Package, name, i+1, lines[i], old)
		}
	}
}

// claimed returns memory after a call for p, less what the claim leaves open.
func (k builtKernel) claimed(c *latticeCall, p int) []byte {
	if last := len(k.Params) - 1; k.Params[last].Name == "n" {
		clear(c[0][min(int(binary.LittleEndian.Uint16(c[last][:]))*k.source.ring.Size, k.Params[0].Size):k.Params[0].Size])
	} else if k.Name == "pack" {
		clear(c[0][32*p : k.Params[0].Size])
	}
	return slices.Concat(c[0][:], c[1][:], c[2][:], c[3][:])
}

// Every mutant that is proved must agree with its original on the processor. The
// refused are not run, since they may write anywhere.
func TestLatticeMutants(t *testing.T) {
	onEachRunner(t, func(t *testing.T, arch *architecture) {
		var kernels []builtKernel
		for _, r := range rings.Rings {
			kernels = append(kernels, readLattice(t, r, arch).runnable(t)...)
		}
		originals, rng := len(kernels), rand.New(rand.NewPCG(1, 2))
		drawn, _ := mutantCount(arch)
		var of []int
		var faults []string
		for range drawn {
			i := rng.IntN(originals)
			name := kernelName(kernels[i].Text)
			if mutant, fault := kernels[i].source.mutate(rng, name); mutant.prove(t, name) == nil {
				kernels, of, faults = append(kernels, builtKernel{kernels[i].Kernel, mutant}), append(of, i), append(faults, fault)
				t.Log("proved:", fault)
			}
		}
		if t.Logf("%d drawn, %d proved", drawn, len(of)); len(of) > drawn/2 {
			t.Error("too few mutants are refused")
		}
		run := startLatticeRunner(t, arch, kernels)
		for j, i := range of {
			k := kernels[i]
			values := k.source.ring.Claims[k.Name].Values
			for call := range 100 {
				p := values[call%len(values)]
				if c := k.draw(rng, p, true); !bytes.Equal(k.claimed(run(i, c), p), k.claimed(run(originals+j, c), p)) {
					t.Fatalf("proved, and wrong: %s", faults[j])
				}
			}
		}
	})
}
