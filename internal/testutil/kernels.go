package testutil

import (
	"iter"
	"os"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
)

// EachKernel runs test as a subtest on every kernel of the primitives that
// the enabled features allow, the reference included. Make keys inside
// it, and do not call t.Parallel.
func EachKernel(t *testing.T, test func(t *testing.T), primitives ...*backend.Primitive) {
	t.Helper()
	for name := range Kernels(primitives...) {
		t.Run(name, test)
	}
}

// Kernels is trial.Each, except that CTCRYPTO_TIER can limit it to the
// kernels of one tier, to spare a slow emulator. The processor must then have
// that tier.
func Kernels(primitives ...*backend.Primitive) iter.Seq[string] {
	tier := os.Getenv("CTCRYPTO_TIER")
	if tier == "" {
		return trial.Each(primitives...)
	}
	uses := func(p *backend.Primitive) bool { return p.Selected().Tier() == tier }
	if !slices.ContainsFunc(backend.All(), uses) {
		panic("CTCRYPTO_TIER is " + tier + ", but nothing here uses that tier")
	}
	return func(yield func(string) bool) {
		for name := range trial.Each(primitives...) {
			if slices.ContainsFunc(primitives, uses) && !yield(name) {
				return
			}
		}
	}
}
