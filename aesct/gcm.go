package aesct

import (
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"math"
	"strconv"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

const (
	gcmNonceSize  = 12
	gcmMinTagSize = 12
	gcmTagSize    = 16

	// gcmMaxText is the longest plaintext (SP 800-38D, section 5.2.1.1). One
	// more block would bring the counter round to the tag's mask.
	gcmMaxText = (1<<32 - 2) * BlockSize
)

// NewGCM returns AES-GCM with 12-byte nonces and 16-byte tags, for a key of 16,
// 24 or 32 bytes.
//
// A nonce must never be used twice with one key: that reveals plaintext and
// allows forgery. With random nonces, seal at most 2^32 messages under a key.
// A message holds at most 2^36 - 32 bytes. [NewGCMWithRandomNonce] chooses the
// nonces itself.
func NewGCM(key []byte) (cipher.AEAD, error) {
	return NewGCMWithSizes(key, gcmNonceSize, gcmTagSize)
}

// NewGCMWithSizes is [NewGCM] with nonces of any positive size and tags of 12
// to 16 bytes, for protocols that require them.
func NewGCMWithSizes(key []byte, nonceSize, tagSize int) (cipher.AEAD, error) {
	var k gcmKey
	if err := k.expand(key); err != nil {
		return nil, err
	}
	return newGCM(k, nonceSize, tagSize).checked()
}

// gcm is the cipher.AEAD: it checks arguments and tags, and leaves the computation
// to its key. Each build has a gcmKey, with the methods of a referenceGCM.
type gcm struct {
	aeadSizes
	key gcmKey
}

// An operation tells which of a mode's input and output is the ciphertext.
type operation int

const (
	sealing operation = iota
	opening
)

// A gcmState is the working memory of one message. The kernels know its layout.
type gcmState struct {
	j0   [BlockSize]byte // the pre-counter block: secret unless the nonce has 12 bytes
	hash [BlockSize]byte // GHASH so far
	tag  [BlockSize]byte
}

func newGCM(key gcmKey, nonceSize, tagSize int) *gcm {
	return &gcm{aeadSizes{"AES-GCM", nonceSize, tagSize, gcmMaxText, math.MaxUint64}, key}
}

// checked returns g if GCM has its sizes.
func (g *gcm) checked() (cipher.AEAD, error) {
	if g.nonceSize <= 0 {
		return nil, errors.New("aesct: invalid GCM nonce size " + strconv.Itoa(g.nonceSize) + ", want at least 1 byte")
	}
	if g.tagSize < gcmMinTagSize || g.tagSize > gcmTagSize {
		return nil, errors.New("aesct: invalid GCM tag size " + strconv.Itoa(g.tagSize) + ", want 12 to 16 bytes")
	}
	return g, nil
}

//ct:appends dst
func (g *gcm) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	g.checkSeal(len(nonce), len(plaintext), len(additionalData))
	whole, out := buffer.Extend(dst, len(plaintext)+g.tagSize)
	buffer.CheckAEAD("aesct", out, plaintext, additionalData)

	ct.WithDIT(func() {
		var s gcmState
		g.start(&s, nonce)
		g.key.crypt(sealing, &s, out[:len(plaintext)], plaintext, additionalData)
		copyTag(out[len(plaintext):], &s.tag)
	})
	return whole //ct:declassify a sealed message is made to be sent
}

func (g *gcm) Open(dst, nonce, ciphertext, additionalData []byte) ([]byte, error) {
	n := len(ciphertext) - g.tagSize
	if err := g.checkOpen(len(nonce), n, len(additionalData)); err != nil {
		return nil, err
	}
	whole, out := buffer.Extend(dst, n)
	buffer.CheckAEAD("aesct", out, ciphertext, additionalData)

	var authentic ct.Choice
	ct.WithDIT(func() {
		var s gcmState
		g.start(&s, nonce)
		g.key.crypt(opening, &s, out, ciphertext[:n], additionalData)
		authentic = ct.EqualTag(ciphertext[n:], &s.tag)
	})
	if authentic == 0 { //ct:declassify the verdict is Open's result
		clear(out)
		return nil, errOpen
	}
	return whole, nil
}

// start sets J0 in a zero s (section 7.1, step 2).
func (g *gcm) start(s *gcmState, nonce []byte) {
	if len(nonce) == gcmNonceSize {
		*(*[8]byte)(s.j0[:]) = [8]byte(nonce)
		*(*[4]byte)(s.j0[8:]) = [4]byte(nonce[8:])
		binary.BigEndian.PutUint32(s.j0[12:], 1)
	} else {
		lengths := lengthBlock(0, len(nonce))
		g.key.absorb(&s.j0, nonce)
		g.key.absorb(&s.j0, lengths[:])
	}
}

// referenceGCM is GCM as SP 800-38D writes it: counter mode and GHASH, one after
// the other. Each of the two passes may have a kernel.
type referenceGCM struct {
	aes    schedule
	hash   ghash.Key      //ct:secret
	kernel backend.Kernel // of backend.AESGCM, for counter mode
}

func expandReferenceGCM(key []byte) (*referenceGCM, error) {
	g := new(referenceGCM)
	if err := g.aes.expand(key); err != nil {
		return nil, err
	}
	ct.WithDIT(g.prepare)
	return g, nil
}

func newReferenceGCM(aes *schedule) *referenceGCM {
	g := new(referenceGCM)
	ct.WithDIT(func() {
		g.aes = *aes
		g.prepare()
	})
	return g
}

// prepare is step 1 of section 7.1: H is the zero block, encrypted.
func (g *referenceGCM) prepare() {
	g.kernel = g.aes.kernelOf(backend.AESGCM)
	var h [BlockSize]byte
	g.aes.deriveKey(h[:])
	g.hash.Init(&h)
	clear(h[:])
}

// absorb hashes data, padded with zeros to whole blocks, into y.
func (g *referenceGCM) absorb(y *[BlockSize]byte, data []byte) { g.hash.Absorb(y, data) }

// crypt is GCM-AE from step 3 (section 7.1), or GCM-AD from step 4 and without
// its comparison (section 7.2). It turns src into dst, which is as long, and leaves
// the full tag in s.
func (g *referenceGCM) crypt(op operation, s *gcmState, dst, src, aad []byte) {
	g.hash.Absorb(&s.hash, aad)
	if op == sealing {
		g.gctr(s, dst, src)
		g.hash.Absorb(&s.hash, dst)
	} else {
		g.hash.Absorb(&s.hash, src) // first, since dst may be src
		g.gctr(s, dst, src)
	}
	lengths := lengthBlock(len(aad), len(src))
	g.hash.Absorb(&s.hash, lengths[:])
	subtle.XORBytes(s.tag[:], s.tag[:], s.hash[:])
}

// gctr is GCTR (section 6.5) from the block after J0. It also leaves in s.tag the
// encryption of J0, which masks the hash.
func (g *referenceGCM) gctr(s *gcmState, dst, src []byte) {
	g.aes.count(g.kernel, gcmCounting, &s.j0, &s.tag, dst, src)
}

// lengthBlock encodes two lengths in bytes as GHASH takes them, in bits.
func lengthBlock(first, second int) (block [BlockSize]byte) {
	binary.BigEndian.PutUint64(block[:8], 8*uint64(first))
	binary.BigEndian.PutUint64(block[8:], 8*uint64(second))
	return block
}

// copyTag fills dst with the start of tag. A tag of any size is covered by its
// first and last eight bytes.
func copyTag(dst []byte, tag *[gcmTagSize]byte) {
	last := len(dst) - 8
	*(*[8]byte)(dst) = [8]byte(tag[:])
	*(*[8]byte)(dst[last:]) = [8]byte(tag[last:])
}
