package ecdh

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
)

// X25519 returns the function of RFC 7748, section 5. Keys and shared secrets
// have 32 bytes. As that section asks, the top bit of a public key is ignored,
// and a value that is not below the prime is reduced.
func X25519() Curve { return &x25519 }

const x25519Size = 32

var x25519 = curve{"X25519", x25519Group{}, 8 * x25519Size, false}

var errLowOrder = errors.New("ecdh: X25519 public key is a low order point: the shared secret is all zero")

type x25519Group struct{}

func (x25519Group) derive(key []byte) []byte {
	var u [x25519Size]byte
	curve25519.X25519Base(&u, (*[x25519Size]byte)(key))
	return u[:] //ct:declassify the public key is published
}

func (x25519Group) decode(key []byte, _ bool) ([]byte, point, error) {
	if len(key) != x25519Size {
		return nil, nil, fmt.Errorf("length %d, want %d", len(key), x25519Size)
	}
	return bytes.Clone(key), nil, nil
}

func (x25519Group) agree(key []byte, remote *PublicKey) ([]byte, error) {
	var shared [x25519Size]byte
	lowOrder := curve25519.X25519(&shared, (*[x25519Size]byte)(key), (*[x25519Size]byte)(remote.encoding))
	//ct:declassify the verdict on the peer's key is returned as an error
	if lowOrder == 1 {
		return nil, errLowOrder
	}
	return shared[:], nil
}
