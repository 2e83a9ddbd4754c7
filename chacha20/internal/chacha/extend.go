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
	var x [16]uint32
	setKey(&x, key)
	x[12], x[13], x[14], x[15] = row(input[:])
	permute(&x, rounds)
	for i, j := range [...]int{0, 1, 2, 3, 12, 13, 14, 15} {
		binary.LittleEndian.PutUint32(out[4*i:], x[j])
	}
}

// Extend derives the key and nonce under which ChaCha gives XChaCha's
// keystream (the same draft, section 2.3).
func Extend(subkey *[KeySize]byte, subnonce *[NonceSize]byte, key *[KeySize]byte, nonce *[NonceSizeX]byte, rounds int) {
	HChaCha(subkey, key, (*[16]byte)(nonce[:]), rounds)
	clear(subnonce[:4])
	copy(subnonce[4:], nonce[16:])
}
