//go:build (arm || arm64) && !purego

package poly

import "github.com/ctcrypto/ctcrypto/internal/backend"

// chunk absorbs one or more whole blocks. Its stack check is where the runtime
// preempts a long message.
//
//go:noinline
func chunk(s *State, m []byte) {
	if s.Kernel == backend.NEON {
		blocksNEON(s, m)
	} else {
		blocksReference(s, m, 1)
	}
}

// blocksNEON leaves H congruent to what blocksReference(s, m, 1) would. On arm64
// it does a short input, and the last few blocks of a long one, in general registers.
//
//go:noescape
func blocksNEON(s *State, m []byte)
