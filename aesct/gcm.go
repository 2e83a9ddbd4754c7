package aesct

import (
	"crypto/cipher"
	"encoding/binary"
	"errors"
	"math"
	"strconv"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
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
// A message holds at most 2^36 - 32 bytes.
func NewGCM(key []byte) (cipher.AEAD, error) {
	return NewGCMWithSizes(key, gcmNonceSize, gcmTagSize)
}

// NewGCMWithSizes is [NewGCM] with nonces of any positive size and tags of 12
// to 16 bytes, for protocols that require them.
func NewGCMWithSizes(key []byte, nonceSize, tagSize int) (cipher.AEAD, error) {
	var aes schedule
	if err := aes.expand(key); err != nil {
		return nil, err
	}
	g, err := newGCM(&aes, nonceSize, tagSize)
	clear(aes.keys[:])
	return g, err
}

// gcm is the cipher.AEAD: it checks arguments and tags, and leaves the
// computation to whichever of fused and portable is not nil.
type gcm struct {
	aeadSizes
	fused    *fusedGCM
	portable *portableGCM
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

func newGCM(aes *schedule, nonceSize, tagSize int) (cipher.AEAD, error) {
	if nonceSize <= 0 {
		return nil, errors.New("aesct: invalid GCM nonce size " + strconv.Itoa(nonceSize) + ", want at least 1 byte")
	}
	if tagSize < gcmMinTagSize || tagSize > gcmTagSize {
		return nil, errors.New("aesct: invalid GCM tag size " + strconv.Itoa(tagSize) + ", want 12 to 16 bytes")
	}
	g := &gcm{aeadSizes: aeadSizes{"AES-GCM", nonceSize, tagSize, gcmMaxText, math.MaxUint64}}
	ct.WithDIT(func() {
		var h [BlockSize]byte // the hash key: the zero block, encrypted
		aes.deriveKey(h[:])
		if kernel := backend.AESGCM.Select(); kernel != backend.Reference && aes.portable == nil {
			g.fused = newFusedGCM(kernel, aes, &h)
		} else {
			g.portable = newPortableGCM(aes, &h)
		}
		clear(h[:])
	})
	return g, nil
}

//ct:appends dst
func (g *gcm) Seal(dst, nonce, plaintext, additionalData []byte) []byte {
	g.checkSeal(len(nonce), len(plaintext), len(additionalData))
	whole, out := buffer.Extend(dst, len(plaintext)+g.tagSize)
	buffer.CheckAEAD("aesct", out, plaintext, additionalData)

	ct.WithDIT(func() {
		var s gcmState
		g.crypt(sealing, &s, nonce, out[:len(plaintext)], plaintext, additionalData)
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
		g.crypt(opening, &s, nonce, out, ciphertext[:n], additionalData)
		authentic = ct.EqualTag(ciphertext[n:], &s.tag)
	})
	if authentic == 0 { //ct:declassify the verdict is Open's result
		clear(out)
		return nil, errOpen
	}
	return whole, nil
}

// crypt turns src into dst, which is as long, and leaves the full tag in s,
// which starts as zero.
func (g *gcm) crypt(op operation, s *gcmState, nonce, dst, src, aad []byte) {
	// J0, from step 2 of section 7.1.
	if len(nonce) == gcmNonceSize {
		*(*[8]byte)(s.j0[:]) = [8]byte(nonce)
		*(*[4]byte)(s.j0[8:]) = [4]byte(nonce[8:])
		binary.BigEndian.PutUint32(s.j0[12:], 1)
	} else {
		lengths := lengthBlock(0, len(nonce))
		g.absorb(&s.j0, nonce)
		g.absorb(&s.j0, lengths[:])
	}

	switch {
	case g.fused == nil:
		g.portable.crypt(op, s, dst, src, aad)
	case len(src) <= buffer.Chunk && len(aad) <= buffer.Chunk:
		g.fused.chunk(op, s, dst, src, aad, 0, uint64(len(aad)))
	default:
		g.fused.cryptLong(op, s, dst, src, aad)
	}
}

// absorb hashes data, padded with zeros to whole blocks, into y.
func (g *gcm) absorb(y *[BlockSize]byte, data []byte) {
	if g.fused == nil {
		g.portable.hash.Absorb(y, data)
	} else {
		g.fused.absorb(y, data)
	}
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
