package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/flow"
)

// plantedSource returns the checkout, with the first match of a pattern after a
// landmark in one file replaced.
func plantedSource(t *testing.T, target flow.Target, file, landmark, pattern, replacement string) flow.Source {
	t.Helper()
	file = filepath.Join(checkout, file)
	text := plantAfter(t, readText(t, file), landmark, pattern, replacement)
	return flow.Source{Root: checkout, Module: modulePath, Target: target, Overlay: map[string][]byte{file: []byte(text)}}
}

func TestInversionFaults(t *testing.T) {
	t.Parallel()
	const loop, dispatch, steps = inverseRoot + "/inverse.go", inverseRoot + "/kernels_asm.go", divstepRoot + "/divstep.go"
	const short, unchained = "540 are too few for 256 bits", "δ does not start"
	assembly := flow.Target{Arch: "amd64"}
	for _, c := range []struct {
		fault                          string
		target                         flow.Target
		file, landmark, old, new, want string
	}{
		{"none", assembly, loop, "func Invert(", "left", "left", "<nil>"},
		{"one batch short", assembly, loop, "func Invert(", "left > 0", "left > 1", `inverse.go:\d+: divsteps: ` + short},
		{"one batch short", portable32, loop, "func Invert(", "left > 0", "left > 1", short},
		{"short only at 32 bits", portable32, loop, "func Invert(", "left > 0", "left > 64/bits.UintSize-1", short},
		{"short only in the kernel", assembly, dispatch, "advance(", `advanceKernel\(.*`, "if live > 2 { $0 }", short},
		{"short only in the reference", assembly, dispatch, "advance(", `reference\(k\).*`, "if live > 2 { $0 }", short},
		{"early exit", assembly, loop, "func Invert(", "left > 0", "left > 0 && s.g[0] != 0", "depends on the data"},
		{"rounded down", assembly, steps, "func Batches(", ` \+ perBatch - 1`, "", short},
		{"step left out", assembly, steps, "func run(", `z, f, g = step.*`, "", "480 are too few"},
		{"step not used", assembly, steps, "func run(", `z, f, g = step`, "step", unchained},
		{"δ starts at 3/2", assembly, loop, "start(out, x []", `s.f = s.p`, "$0; s.z = 1", unchained},
		{"δ dropped", assembly, loop, "advance(s *state", `s.z = `, "", unchained},
		{"modulus too short", assembly, "field/p256/element.go", "var modulus", "256", "230", short},
		{"not inverted", assembly, "field/p256/element.go", ") Invert(", `inverse.Invert.*`, "", ": 0 are too few"},
	} {
		p, err := loadInversion(plantedSource(t, c.target, c.file, c.landmark, c.old, c.new), "p256")
		if err == nil {
			err = proveInversion(p, "p256")
		}
		if !regexp.MustCompile(c.want).MatchString(fmt.Sprint(err)) {
			t.Errorf("%s, on %v: got %v, want %s", c.fault, c.target, err, c.want)
		}
	}
}

func TestGCDFaults(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ old, new, want string }{
		{`Batches\(.*\)`, "$0 - 1", "120 are too few for 64 bits"},
		{`\* LimbBits`, "* 32", "120 are too few for 64 bits"},
		{`Batches\(.*\)`, "Batches(min(len(m), 20) * LimbBits)", "too few for 1344 bits"},
		{`de.apply.*`, "break", "60 are too few"},
	} {
		err := proveGCD(plantedSource(t, portable64, bignumRoot+"/gcd.go", "func extendedGCD(", c.old, c.new))
		if !regexp.MustCompile(c.want).MatchString(fmt.Sprint(err)) {
			t.Errorf("%s: got %v, want %s", c.new, err, c.want)
		}
	}
}
