//go:build (amd64 || arm64) && !purego

package inverse

import "github.com/ctcrypto/ctcrypto/internal/backend"

// A stepper runs an inversion's batches on the kernel chosen for it.
type stepper backend.Kernel

// advance runs one batch. It may leave d and e a batch behind.
func (k stepper) advance(s *state, live, n int) {
	if backend.Kernel(k) == backend.Words {
		checkLimbs(live, n)
		advanceKernel(s, live, n)
	} else {
		reference(k).advance(s, live, n)
	}
}

// settle brings d and e up to date, once, after the last batch.
func (k stepper) settle(s *state, n int) {
	if backend.Kernel(k) == backend.Words {
		checkLimbs(n, n)
		settleKernel(s, n)
	} else {
		reference(k).settle(s, n)
	}
}

// checkLimbs holds a call to the contract of the kernels, which check nothing.
func checkLimbs(live, n int) {
	if live < 2 || live > n || n > maxLimbs {
		panic("inverse: internal error: a call breaks a kernel's contract")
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
