package flow

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

const dir = "internal/divstep"

func load(t *testing.T, arch string) *Program {
	p, err := Load(Source{Root: "../../../..", Module: "github.com/ctcrypto/ctcrypto", Target: Target{Arch: arch}}, dir)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// On numbers, the machine must compute what the compiled code does.
func TestAgainstCompiler(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	err := load(t, "arm").Run(func(m *Machine) {
		for range 50 {
			z, f, g := rng.Int64N(41)-20, int64(rng.Uint64()|1), int64(rng.Uint64())
			var want divstep.Matrix
			wantZ, matrix := divstep.Batch(ct.NoDump{}, &want, z, f, g), SliceOf(nil, nil, nil, nil)
			gotZ := m.Call(m.Function(dir, "Batch", 5), nil, matrix.Pointer, uint64(z), uint64(f), uint64(g))
			if gotZ != uint64(wantZ) || !slices.Equal(matrix.Cells(4), []Value{uint64(want.U), uint64(want.V), uint64(want.Q), uint64(want.R)}) {
				t.Errorf("Batch(%d, %#x, %#x) = %v, %v; want %d, %v", z, f, g, gotZ, matrix.Cells(4), wantZ, want)
			}
		}
		// An int has the target's width, so this wraps around.
		b := int32(300000)
		if got, want := m.Call(m.Function(dir, "Batches", 1), uint64(b)), (9437*b+4096*divstep.Steps)/(4096*divstep.Steps); got != uint64(want) {
			t.Errorf("Batches(%d) = %v, want %d", b, got, want)
		}
	})
	if err != nil {
		t.Error(err)
	}
}

func TestStoreToUnknown(t *testing.T) {
	err := load(t, "arm").Run(func(m *Machine) { m.Call(m.Function(dir, "Batch", 5), nil, nil, nil, nil, nil) })
	if err == nil || !strings.Contains(err.Error(), "nil or unknown") {
		t.Errorf("got %v", err)
	}
}
