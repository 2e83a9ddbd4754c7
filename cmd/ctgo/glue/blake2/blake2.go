// Package blake2 compresses blocks for x/crypto's BLAKE2b and BLAKE2s, which keep the
// state, the parameters and the padding.
//
//ct:strict
package blake2

import "github.com/ctcrypto/ctcrypto/internal/hashes/blake2"

// B is BLAKE2b's compression function, over whole blocks.
func B(h *[8]uint64, t *[2]uint64, last uint64, blocks []byte) { blake2.Compress(h, t, last, blocks) }

// S is BLAKE2s's.
func S(h *[8]uint32, t *[2]uint32, last uint32, blocks []byte) { blake2.Compress(h, t, last, blocks) }
