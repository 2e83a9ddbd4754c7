package rsa

import (
	"crypto"
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

// syntheticMessage derives what stands in for the message of a badly padded
// ciphertext, as draft-irtf-cfrg-rsa-guidance specifies under "Implicit
// Rejection". It fills out, which is as long as the modulus; the message is
// out[start:], and start is secret.
func (priv *PrivateKey) syntheticMessage(out, ciphertext []byte) (start uint64, err error) {
	var kdk [32]byte // the draft's key derivation key
	if err := priv.rejectionKey(&kdk); err != nil {
		return 0, err
	}
	zeros := out[len(ciphertext):] // the leading ones that the ciphertext lacks
	clear(zeros)
	hashes.HMAC(crypto.SHA256, kdk[:], kdk[:], zeros, ciphertext)

	var candidates [2 * 128]byte
	rejectionPRF(candidates[:], &kdk, "length")
	rejectionPRF(out, &kdk, "message")

	// The length is the last candidate that a real message could have. Over
	// half of all candidates qualify. The mask covers the bound, not the
	// longest length, as in OpenSSL: they differ if the bound is a power of two,
	// and then exactly half do.
	bound := uint64(len(out) - pkcs1Overhead + 1)
	mask := uint64(1)<<bits.Len64(bound) - 1
	var length uint64
	for i := 0; i < len(candidates); i += 2 {
		candidate := uint64(binary.BigEndian.Uint16(candidates[i:])) & mask
		length = ct.Select(ct.Less(candidate, bound), candidate, length)
	}
	clear(kdk[:])
	clear(candidates[:])
	return uint64(len(out)) - length, nil
}

// rejectionPRF is the draft's IRPRF. It fills out with the blocks
//
//	HMAC-SHA-256(key, i ‖ label ‖ the bits in out), for i = 0, 1, …
//
// where both numbers are 16 bits wide.
func rejectionPRF(out []byte, key *[32]byte, label string) {
	var block [32]byte
	var counter, size [2]byte
	binary.BigEndian.PutUint16(size[:], uint16(8*len(out)))
	for i := uint16(0); len(out) > 0; i++ {
		binary.BigEndian.PutUint16(counter[:], i)
		hashes.HMAC(crypto.SHA256, block[:], key[:], counter[:], []byte(label), size[:])
		out = out[copy(out, block[:]):]
	}
	clear(block[:])
}
