//go:build !purego

package poly

import "github.com/ctcrypto/ctcrypto/internal/backend"

// chunk absorbs one or more whole blocks. Its stack check is where the runtime
// preempts a long message.
//
//go:noinline
func chunk(s *State, m []byte) {
	if s.Kernel == backend.SSE2 {
		blocksSSE2(s, m)
	} else {
		blocksReference(s, m, 1)
	}
}

// blocksSSE2 leaves H congruent to what blocksReference(s, m, 1) would.
//
//go:noescape
func blocksSSE2(s *State, m []byte)
