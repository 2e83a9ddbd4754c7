package ecdh

import (
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// A Curve is the result of [P224], [P256], [P384], [P521] or [X25519]. Curves
// can be compared with ==.
type Curve interface {
	// GenerateKey returns a new key made from the bytes of rand, or of
	// crypto/rand if rand is nil. It returns an error if the source fails.
	GenerateKey(rand io.Reader) (*PrivateKey, error)

	// NewPrivateKey decodes a private key. On a NIST curve that is a
	// big-endian integer from 1 to n - 1, padded to the length of the order n.
	// For X25519 it is any 32 bytes.
	//
	//ct:secret key
	NewPrivateKey(key []byte) (*PrivateKey, error)

	// NewPublicKey decodes a public key. On a NIST curve that is a point in
	// the uncompressed form of SEC 1, section 2.3.4, which must be on the curve
	// and not at infinity. For X25519 it is any 32 bytes: a point of low order
	// is refused later, by [PrivateKey.ECDH].
	NewPublicKey(key []byte) (*PublicKey, error)

	// String returns the curve's name, such as "P-256" or "X25519".
	String() string

	// parsePublicKey also keeps other packages from implementing the interface.
	//
	//ct:public key
	parsePublicKey(key []byte, compressed bool) (*PublicKey, error)
}

// A curve does what is the same for every group.
type curve struct {
	name  string //ct:public
	group group  //ct:public
	// bits is the length of a private key.
	bits int //ct:public
	// nist says that a private key is an integer from 1 to n - 1.
	nist bool //ct:public
}

// do runs a multiplication by a private key, and clears as much stack as it can use.
func (c *curve) do(f func()) {
	if c.bits <= 256 {
		ct.Do[ct.Medium](f)
	} else {
		ct.Do[ct.Large](f)
	}
}

// A group does the arithmetic of one curve. Private keys reach it with the
// right length.
type group interface {
	// derive returns the encoded public half of key, or nil if key is out of range.
	//
	//ct:secret key
	//ct:public return
	derive(key []byte) []byte

	// decode checks a public key, in the form that Bytes has or else in that of
	// BytesCompressed, and returns a copy in the first.
	//
	//ct:public key, return
	decode(key []byte, compressed bool) ([]byte, point, error)

	// agree returns the shared secret of two keys of this group.
	//
	//ct:secret key, return
	agree(key []byte, remote *PublicKey) ([]byte, error)
}

// maxCandidates bounds key generation. A random candidate is out of range with
// probability 2^-32 at most, so only a broken source reaches the bound.
const maxCandidates = 8

var errStuck = errors.New("ecdh: the random source gives only scalars out of range")

func (c *curve) String() string { return c.name }

func (c *curve) size() int { return (c.bits + 7) / 8 }

// GenerateKey discards candidates that are out of range, so the key is uniform.
func (c *curve) GenerateKey(rand io.Reader) (*PrivateKey, error) {
	held, room := secret.New[scalar]()
	key := room[:c.size()]
	for range maxCandidates {
		if err := secret.ReadRandom(key, rand); err != nil {
			return nil, fmt.Errorf("ecdh: %w", err)
		}
		var public *PublicKey
		c.do(func() {
			if c.nist {
				c.trim(key)
			}
			public = c.derive(key)
		})
		if public != nil {
			return &PrivateKey{c, public, held}, nil
		}
	}
	held.Wipe()
	return nil, errStuck
}

// trim cuts a candidate to the length of n. It replaces zero, which is no key,
// as crypto/ecdh does, since tests of protocols draw from a source of zeros.
func (c *curve) trim(key []byte) {
	var zero [len(scalar{})]byte
	key[0] &= 0xff >> (8*len(key) - c.bits)
	key[1] = ct.Select(ct.EqualBytes(key, zero[:len(key)]), 0x42, key[1])
}

func (c *curve) NewPrivateKey(key []byte) (*PrivateKey, error) {
	if len(key) != c.size() {
		return nil, fmt.Errorf("ecdh: %s private key has length %d, want %d", c.name, len(key), c.size())
	}
	held, room := secret.New[scalar]()
	var public *PublicKey
	c.do(func() { public = c.derive(room[:copy(room[:], key)]) })
	if public == nil {
		held.Wipe()
		return nil, fmt.Errorf("ecdh: %s private key is out of range: zero, or not below the order", c.name)
	}
	return &PrivateKey{c, public, held}, nil
}

// derive returns the public half of key, or nil if key is out of range. The point
// is decoded afresh, since the projective coordinates in which it was computed
// tell of the scalar.
func (c *curve) derive(key []byte) *PublicKey {
	encoding := c.group.derive(key)
	ct.ScrubMedium()
	public, _ := c.NewPublicKey(encoding) // which refuses nil
	return public
}

//ct:public key
func (c *curve) NewPublicKey(key []byte) (*PublicKey, error) { return c.parsePublicKey(key, false) }

// ParseCompressedPublicKey decodes what [PublicKey.BytesCompressed] returns. On
// a NIST curve that is the form 02‖x or 03‖x of SEC 1, section 2.3.4, which TLS
// forbids and NewPublicKey refuses. For X25519 it is the same as NewPublicKey.
//
//ct:public key
func ParseCompressedPublicKey(c Curve, key []byte) (*PublicKey, error) {
	if c == nil {
		return nil, errors.New("ecdh: the curve is nil")
	}
	return c.parsePublicKey(key, true)
}

func (c *curve) parsePublicKey(key []byte, compressed bool) (*PublicKey, error) {
	encoding, point, err := c.group.decode(key, compressed)
	if err != nil {
		return nil, fmt.Errorf("ecdh: invalid %s public key: %w", c.name, err)
	}
	return &PublicKey{c, encoding, point}, nil
}
