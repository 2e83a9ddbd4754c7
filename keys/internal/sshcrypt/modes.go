package sshcrypt

import (
	"crypto/subtle"
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/internal/aeswipe"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
	"github.com/ctcrypto/ctcrypto/poly1305"
)

// Of package aesct's modes only CBC can have its key erased, so the others are
// built on it here. What they keep on the stack is erased by Open.

type block = [aesct.BlockSize]byte

// must is for constructors that fail only on sizes, which the table of ciphers fixes.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func openAES(m mode, dst, src, tag, key, iv []byte) bool {
	var cbc *aesct.CBC
	var err error
	if m == aesCBC {
		cbc, err = aesct.NewCBCDecrypter(key, iv)
	} else {
		cbc, err = aesct.NewCBCEncrypter(key, make([]byte, aesct.BlockSize))
	}
	must(err)
	defer aeswipe.CBC(cbc)
	switch m {
	case aesGCM:
		return openGCM(cbc, dst, src, tag, iv)
	case aesCTR:
		decryptCTR(cbc, dst, src, iv)
	default:
		cbc.CryptBlocks(dst, src)
	}
	return true
}

// decryptCTR follows RFC 4344, section 4, on whole blocks.
func decryptCTR(cbc *aesct.CBC, dst, src, iv []byte) {
	var counter, stream block
	high, low := binary.BigEndian.Uint64(iv), binary.BigEndian.Uint64(iv[8:])
	for at := 0; at < len(src); at += len(stream) {
		binary.BigEndian.PutUint64(counter[:], high)
		binary.BigEndian.PutUint64(counter[8:], low)
		cbc.SetIV(counter[:])
		clear(stream[:])
		cbc.CryptBlocks(stream[:], stream[:])
		subtle.XORBytes(dst[at:], src[at:], stream[:])
		var carry uint64
		low, carry = bits.Add64(low, 1, 0)
		high += carry
	}
}

// openGCM follows SP 800-38D, section 7.2, with no additional data. A key file is
// too short for the counter to wrap.
func openGCM(cbc *aesct.CBC, dst, src, tag, nonce []byte) bool {
	var counter, h, sum, lengths block
	decryptCTR(cbc, h[:], h[:], counter[:])
	var hash ghash.Key
	hash.Init(&h)
	hash.Absorb(&sum, src)
	binary.BigEndian.PutUint64(lengths[8:], 8*uint64(len(src)))
	hash.Absorb(&sum, lengths[:])

	copy(counter[:], nonce)
	counter[len(counter)-1] = 1
	decryptCTR(cbc, sum[:], sum[:], counter[:])
	if ct.EqualTag(tag, &sum) == 0 { //ct:declassify the verdict on a tag
		return false
	}
	counter[len(counter)-1] = 2
	decryptCTR(cbc, dst, src, counter[:])
	return true
}

// openChaCha opens packet 0 of draft-ietf-sshm-chacha20-poly1305. In a file it has
// no length before it, so the second half of the key is unused.
func openChaCha(dst, src, tag, key []byte) bool {
	stream, err := chacha20.New(key[:chacha20.KeySize], make([]byte, chacha20.NonceSizeOriginal))
	must(err)
	var first [64]byte
	stream.XORKeyStream(first[:], first[:])
	ok := poly1305.Verify((*[tagSize]byte)(tag), src, (*[32]byte)(first[:]))
	if ok {
		stream.XORKeyStream(dst, src)
	}
	*stream = chacha20.Cipher{} // It is on the heap if New is not inlined.
	return ok
}
