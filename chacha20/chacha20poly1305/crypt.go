package chacha20poly1305

import (
	"crypto/subtle"
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// A message is the checked buffers of one Seal or Open. Passing it by pointer
// keeps the arguments of each call in registers.
type message struct {
	open     bool   // whether src is the ciphertext, rather than dst
	dst, src []byte // of one length, and without the tag
	aad      []byte
}

// cryptReference is RFC 8439, section 2.8. It sets m.dst and the tag.
func (m *message) cryptReference(key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	var block [chacha.BlockSize]byte
	m.twoPasses(block[:], key, nonce, tag)
}

// copiesHead is whether the start of the text is encrypted in a copy, since
// subtle.XORBytes has no vector code on 32-bit ports.
const copiesHead = bits.UintSize == 32

// twoPasses runs the cipher and the authenticator one after the other. It
// makes the start of the keystream in first, which is one or more zero blocks.
func (m *message) twoPasses(first []byte, key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	nonce = new(*nonce) // the output may overwrite the caller's
	var mac poly.State
	kernel := backend.ChaCha20.Select()
	head := min(len(m.src), len(first)-chacha.BlockSize)
	if copiesHead {
		copy(first[chacha.BlockSize:], m.src)
	}
	m.begin(kernel, &mac, first, key, nonce)
	if m.open {
		mac.Padded(m.src)
	}
	if copiesHead {
		copy(m.dst, first[chacha.BlockSize:])
	} else {
		subtle.XORBytes(m.dst, m.src[:head], first[chacha.BlockSize:])
	}
	chacha.XOR(kernel, m.dst[head:], m.src[head:], key, nonce, uint32(len(first)/chacha.BlockSize), chacha.Rounds)
	if !m.open {
		mac.Padded(m.dst)
	}
	m.finish(&mac, tag)
	mac = poly.State{}
	clear(first[:32])
}

// begin encrypts first, keys mac from its block 0, which was zero (section 2.6),
// and feeds it the additional data.
func (m *message) begin(kernel backend.Kernel, mac *poly.State, first []byte, key *[KeySize]byte, nonce *[NonceSize]byte) {
	chacha.XOR(kernel, first, first, key, nonce, 0, chacha.Rounds)
	mac.Init((*[32]byte)(first))
	mac.Padded(m.aad)
}

// finish feeds mac the two lengths and computes the tag.
func (m *message) finish(mac *poly.State, tag *[Overhead]byte) {
	var lengths [16]byte
	binary.LittleEndian.PutUint64(lengths[:], uint64(len(m.aad)))
	binary.LittleEndian.PutUint64(lengths[8:], uint64(len(m.src)))
	mac.Blocks(lengths[:])
	mac.Finish(tag)
	ct.ScrubSmall() // Finish leaves part of the key in registers
}
