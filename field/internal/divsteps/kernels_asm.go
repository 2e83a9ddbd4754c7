//go:build (amd64 || arm64) && !purego

package divsteps

import "github.com/ctcrypto/ctcrypto/internal/backend"

// advance runs one batch. It may leave d and e a batch behind.
func (s *state) advance(live, n int) {
	if backend.Field.Select() == backend.Words {
		advanceKernel(s, live, n)
	} else {
		s.advanceGeneric(live, n)
	}
}

// settle brings d and e up to date, once, after the last batch.
func (s *state) settle(n int) {
	if backend.Field.Select() == backend.Words {
		settleKernel(s, n)
	}
}

// advanceKernel is advanceGeneric, except that d and e get the previous matrix,
// so that their update overlaps the steps. It needs 2 ≤ live ≤ n ≤ maxLimbs.
//
//go:noescape
func advanceKernel(s *state, live, n int)

// settleKernel applies s.t to d and e.
//
//go:noescape
func settleKernel(s *state, n int)
