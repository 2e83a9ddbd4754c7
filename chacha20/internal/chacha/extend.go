package chacha

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// NonceSizeX is the size of XChaCha's nonce.
const NonceSizeX = 24

// HChaCha sets out to the first and last rows of the state after the rounds,
// with the input not added back (draft-irtf-cfrg-xchacha-03, section 2.2).
func HChaCha(out, key *[KeySize]byte, input *[16]byte, rounds int) {
	hChaCha(out, key, input, rounds)
	ct.ScrubSmall()
}

func hChaCha(out, key *[KeySize]byte, input *[16]byte, rounds int) {
	var x0, x1, x2, x3 uint32 = sigma0, sigma1, sigma2, sigma3
	x4, x5, x6, x7 := row(key[:16])
	x8, x9, x10, x11 := row(key[16:])
	x12, x13, x14, x15 := row(input[:])
	for ; rounds > 0; rounds -= 2 {
		x0, x4, x8, x12 = quarterRound(x0, x4, x8, x12)
		x1, x5, x9, x13 = quarterRound(x1, x5, x9, x13)
		x2, x6, x10, x14 = quarterRound(x2, x6, x10, x14)
		x3, x7, x11, x15 = quarterRound(x3, x7, x11, x15)

		x0, x5, x10, x15 = quarterRound(x0, x5, x10, x15)
		x1, x6, x11, x12 = quarterRound(x1, x6, x11, x12)
		x2, x7, x8, x13 = quarterRound(x2, x7, x8, x13)
		x3, x4, x9, x14 = quarterRound(x3, x4, x9, x14)
	}
	for i, word := range [...]uint32{x0, x1, x2, x3, x12, x13, x14, x15} {
		binary.LittleEndian.PutUint32(out[4*i:], word)
	}
}

// Extend derives the key and nonce under which ChaCha gives XChaCha's
// keystream (the same draft, section 2.3).
func Extend(subkey *[KeySize]byte, subnonce *[NonceSize]byte, key *[KeySize]byte, nonce *[NonceSizeX]byte, rounds int) {
	HChaCha(subkey, key, (*[16]byte)(nonce[:]), rounds)
	clear(subnonce[:4])
	copy(subnonce[4:], nonce[16:])
}
