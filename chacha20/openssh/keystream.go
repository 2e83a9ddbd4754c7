package openssh

import (
	"crypto/subtle"
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// Offsets in the head of a packet's keystream, which is
//
//	block 0 under the length key, of which LengthSize bytes count;
//	block 0 under the main key, of which 32 bytes key Poly1305;
//	blocks 1 and up under the main key, for the start of the body.
const (
	macOffset  = chacha.BlockSize
	bodyOffset = 2 * chacha.BlockSize
)

// A keystream is that of one packet.
type keystream struct {
	_     [0]uint32 // on arm, Go zeroes a variable that is not aligned a byte at a time
	head  [maxHead]byte
	nonce [chacha.NonceSize]byte
}

func mainKey(key *[KeySize]byte) *[chacha.KeySize]byte {
	return (*[chacha.KeySize]byte)(key[:chacha.KeySize])
}

func lengthKey(key *[KeySize]byte) *[chacha.KeySize]byte {
	return (*[chacha.KeySize]byte)(key[chacha.KeySize:])
}

// setNonce fills in a zero nonce. The cipher is the original ChaCha20, with the
// sequence number as its 8-byte nonce; the high half of that one's counter,
// always zero here, starts the 12-byte nonce.
func setNonce(nonce *[chacha.NonceSize]byte, seq uint32) {
	binary.BigEndian.PutUint64(nonce[4:], uint64(seq))
}

// start fills the head of a zero keystream, for a body of the given size. It
// returns how far into the body the head reaches: a whole number of blocks,
// which may be more or less than the body needs.
func (k *keystream) start(key *[KeySize]byte, seq uint32, body int) (made int) {
	setNonce(&k.nonce, seq)
	return makeHead(&k.head, bodyOffset+min(body, maxHead-bodyOffset), key, &k.nonce) - bodyOffset
}

// headReference fills a zero head of two or more whole blocks, and returns its size.
func headReference(head []byte, key *[KeySize]byte, nonce *[chacha.NonceSize]byte) int {
	length, rest := head[:macOffset], head[macOffset:]
	kernel := backend.ChaCha20.Select()
	chacha.XOR(kernel, length, length, lengthKey(key), nonce, 0, chacha.Rounds)
	chacha.XOR(kernel, rest, rest, mainKey(key), nonce, 0, chacha.Rounds)
	return len(head)
}

// xorLength encrypts or decrypts the length that starts packet.
func (k *keystream) xorLength(packet []byte) uint32 {
	return binary.BigEndian.Uint32(packet) ^ binary.BigEndian.Uint32(k.head[:])
}

// xor encrypts or decrypts a packet, given what start returned.
func (k *keystream) xor(dst, src []byte, key *[KeySize]byte, made int) {
	binary.BigEndian.PutUint32(dst, k.xorLength(src))
	dst, src = dst[LengthSize:], src[LengthSize:]
	subtle.XORBytes(dst, src, k.head[bodyOffset:][:made])
	if len(src) > made {
		chacha.XOR(backend.ChaCha20.Select(), dst[made:], src[made:], mainKey(key), &k.nonce, uint32(1+made/chacha.BlockSize), chacha.Rounds)
	}
}

// tag authenticates an encrypted length and body, as one plain Poly1305 message.
// It erases the one-time key.
func (k *keystream) tag(tag *[Overhead]byte, encrypted []byte) {
	var mac poly.State
	mac.Init((*[32]byte)(k.head[macOffset:]))
	mac.Last(encrypted)
	mac.Finish(tag)
	mac = poly.State{}
	clear(k.head[macOffset:][:32])
}
