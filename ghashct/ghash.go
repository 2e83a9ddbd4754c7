// Package ghashct computes GHASH, the hash inside GCM (SP 800-38D, section
// 6.4), and POLYVAL, the hash inside AES-GCM-SIV (RFC 8452, section 3), in
// constant time on every target. Only the length of the input may leak.
//
// Each is a universal hash: neither a message authentication code nor a
// cryptographic hash. Whoever sees a message and its sum can solve for the key,
// and whoever knows the key can make collisions at will. It is a part for
// building modes that keep the key secret and encrypt each sum, as GCM does. To
// authenticate messages, use an AEAD such as aesct.NewGCM.
//
// The standards define them on whole 16-byte blocks. Here a last partial block
// is padded with zeros, and no length is appended, so inputs that differ only
// in that padding have the same sum. A mode must encode lengths itself.
//
//ct:strict
package ghashct

import (
	"fmt"
	"io"
	"math"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
)

const (
	// KeySize is the size of a key, in bytes.
	KeySize = 16
	// Size is the size of a sum, in bytes.
	Size = 16
	// BlockSize is the size of a block, in bytes.
	BlockSize = 16
)

// A Hash is a running computation under one key. It implements hash.Hash, and
// is not safe for concurrent use. The zero value is not usable: call [New] or
// [NewPOLYVAL]. However it is held, fmt prints nothing of its key or input.
type Hash struct {
	_ [0]func() // forbids ==, which takes variable time

	key     **ghash.Key                // two pointers keep it from fmt; it never changes
	sum     [Size / 8]nanbox.Word      // of the whole blocks so far
	partial [BlockSize / 8]nanbox.Word // the pending bytes after them
	pending int                        // below BlockSize
}

// New returns a GHASH computation under key, which the standard calls the hash
// subkey H. It returns an error unless key is KeySize bytes long.
func New(key []byte) (*Hash, error) {
	if len(key) != KeySize {
		return nil, keySizeError(len(key))
	}
	k := new(ghash.Key)
	ct.WithDIT(func() { k.Init((*[KeySize]byte)(key)) })
	return &Hash{key: &k}, nil
}

// NewPOLYVAL returns a POLYVAL computation under key, which the standard calls
// H. It returns an error unless key is KeySize bytes long.
func NewPOLYVAL(key []byte) (*Hash, error) {
	if len(key) != KeySize {
		return nil, keySizeError(len(key))
	}
	k := new(ghash.Key)
	ct.WithDIT(func() { k.InitPOLYVAL((*[KeySize]byte)(key), math.MaxInt) })
	return &Hash{key: &k}, nil
}

func keySizeError(n int) error {
	return fmt.Errorf("ghashct: key is %d bytes, want %d", n, KeySize)
}

// Write adds p to the input. It never pads, so it does not matter how the input
// is divided among calls. It always returns len(p) and nil.
func (h *Hash) Write(p []byte) (int, error) {
	ct.WithDIT(func() { h.write(p) })
	return len(p), nil
}

func (h *Hash) write(p []byte) {
	var sum, partial [BlockSize]byte
	key := h.load(&sum, &partial)
	if h.pending > 0 {
		n := copy(partial[h.pending:], p)
		if h.pending += n; h.pending < BlockSize {
			nanbox.Store(h.partial[:], partial[:])
			return
		}
		key.Absorb(&sum, partial[:])
		p = p[n:]
	}
	whole := len(p) &^ (BlockSize - 1)
	key.Absorb(&sum, p[:whole])
	h.pending = copy(partial[:], p[whole:])
	nanbox.Store(h.sum[:], sum[:])
	nanbox.Store(h.partial[:], partial[:])
}

// Sum appends to b the sum of the input so far, padded with zeros to a whole
// number of blocks. It does not change h: the padding is not part of the input
// that a later Write continues.
func (h *Hash) Sum(b []byte) []byte {
	var sum, partial [BlockSize]byte
	ct.WithDIT(func() { h.load(&sum, &partial).Absorb(&sum, partial[:h.pending]) })
	return append(b, sum[:]...)
}

// Reset forgets the input and keeps the key.
func (h *Hash) Reset() { *h = Hash{key: h.key} }

// Size returns the size of a sum, in bytes.
func (*Hash) Size() int { return Size }

// BlockSize returns the size of a block, in bytes.
func (*Hash) BlockSize() int { return BlockSize }

// Format prints the type's name and nothing of the key.
func (Hash) Format(f fmt.State, _ rune) { io.WriteString(f, "ghashct.Hash") }

// load unpacks h, and returns its key.
func (h *Hash) load(sum, partial *[BlockSize]byte) *ghash.Key {
	if h.key == nil {
		panic("ghashct: Hash was not made by New or NewPOLYVAL")
	}
	nanbox.Load(sum[:], h.sum[:])
	nanbox.Load(partial[:], h.partial[:])
	return *h.key
}
