//go:build (386 || amd64 || arm || arm64) && !purego

package vector

import (
	"encoding/binary"
	"sync/atomic"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Key is an expanded AES key. The zero value is not a key: call Expand.
//
// Its methods take whole blocks, and a dst that is as long as src and may be src.
type Key struct {
	inverse atomic.Pointer[layout]
	forward layout
}

// Expand sets w and a zero k to the expansion of key, which has 16, 24 or 32 bytes.
func (k *Key) Expand(w *RoundKeys, key []byte) {
	expand(w, key)
	ct.ScrubSmall()
	encryptionKey(&k.forward, w, checked(len(key)/4+6))
}

// expand is KeyExpansion (section 5.2).
//
//go:noinline
func expand(w *RoundKeys, key []byte) {
	le := binary.LittleEndian
	word := func(i uint) []byte { return w[i/4][i%4*4:] }
	copy(w[1][:], key[copy(w[0][:], key):])
	var block [blockSize]byte
	nk, rcon := uint(len(key)/4), uint32(1)
	t := le.Uint32(word(nk - 1))
	for i, j := nk, uint(0); i < 4*(nk+7); i++ { // j is i modulo nk.
		if j == 0 || nk == 8 && j == 4 {
			le.PutUint32(block[:], t)
			subBytes(&block)
			t = le.Uint32(block[:])
		}
		if j == 0 {
			t = (t>>8 | t<<24) ^ rcon
			rcon = rcon<<1 ^ rcon>>7*0x11b
		}
		t ^= le.Uint32(word(i - nk))
		le.PutUint32(word(i), t)
		if j++; j == nk {
			j = 0
		}
	}
	clear(block[:])
}

// Encrypt encrypts each block.
func (k *Key) Encrypt(rounds int, dst, src []byte) {
	n := len(src) &^ (sliceSize - 1)
	if dst, src := dst[:n], src[:n]; some(dst, src, sliceSize) {
		encryptSliced(&k.forward, checked(rounds), dst, src)
	}
	if dst, src := dst[n:], src[n:]; some(dst, src, blockSize) {
		encryptEach(&k.forward, checked(rounds), dst, src)
	}
}

// Decrypt undoes Encrypt. It derives its keys from w on first use, since most modes never
// need them. Goroutines that race to do so store equal keys.
func (k *Key) Decrypt(w *RoundKeys, rounds int, dst, src []byte) {
	inverse := k.inverse.Load()
	if inverse == nil {
		inverse = new(layout)
		decryptionKey(inverse, w, checked(rounds))
		k.inverse.Store(inverse)
	}
	n := len(src) &^ (sliceSize - 1)
	if dst, src := dst[:n], src[:n]; some(dst, src, sliceSize) {
		decryptSliced(inverse, checked(rounds), dst, src)
	}
	if dst, src := dst[n:], src[n:]; some(dst, src, blockSize) {
		decryptEach(inverse, checked(rounds), dst, src)
	}
}

// EncryptCBC is Encrypt in CBC mode, and leaves the last block of ciphertext in iv. It is not
// inlined because its stack check is where the goroutine yields to the garbage collector.
//
//go:noinline
func (k *Key) EncryptCBC(rounds int, iv *[blockSize]byte, dst, src []byte) {
	if some(dst, src, blockSize) {
		encryptChain(&k.forward, checked(rounds), iv, dst, src)
	}
}

// Wipe clears the keys of both directions.
func (k *Key) Wipe() {
	if inverse := k.inverse.Load(); inverse != nil {
		*inverse = layout{}
	}
	k.forward = layout{}
}
