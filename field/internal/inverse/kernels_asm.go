//go:build (amd64 || arm64) && !purego

package inverse

import "github.com/ctcrypto/ctcrypto/internal/backend"

// A stepper runs an inversion's batches on the kernel chosen for it.
type stepper backend.Kernel

// advance runs one batch. It may leave d and e a batch behind.
func (k stepper) advance(s *state, live, n int) {
	if backend.Kernel(k) == backend.Words {
		advanceKernel(s, live, n)
	} else {
		reference(k).advance(s, live, n)
	}
}

// settle brings d and e up to date, once, after the last batch.
func (k stepper) settle(s *state, n int) {
	if backend.Kernel(k) == backend.Words {
		settleKernel(s, n)
	} else {
		reference(k).settle(s, n)
	}
}

// advanceKernel is the reference, except that d and e get the previous matrix,
// so that their update overlaps the steps. It needs 2 ≤ live ≤ n ≤ maxLimbs.
//
//go:noescape
func advanceKernel(s *state, live, n int)

// settleKernel applies s.t to d and e.
//
//go:noescape
func settleKernel(s *state, n int)
