//go:build !purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/backend"

// countChunk has its contract in counter.go. It is not inlined because its stack
// check is where the goroutine yields to the garbage collector.
//
//go:noinline
func (s *schedule) countChunk(kernel backend.Kernel, c counting, first *[BlockSize]byte, dst, src []byte, done uint) int {
	if kernel != backend.NITwoPasses {
		return 0
	}
	src = src[:len(src)&^(BlockSize-1)]
	checkBlocks(dst, src)
	if c == gcmCounting {
		countGCMSSE(&s.keys, checkedRounds(s.rounds), first, dst, src, done)
	} else {
		countSIVSSE(&s.keys, checkedRounds(s.rounds), first, dst, src, done)
	}
	return len(src)
}

//go:noescape
func countGCMSSE(keys *roundKeys, rounds int, s *[BlockSize]byte, dst, src []byte, done uint)

//go:noescape
func countSIVSSE(keys *roundKeys, rounds int, s *[BlockSize]byte, dst, src []byte, done uint)
