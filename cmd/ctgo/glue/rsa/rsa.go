// Package rsa does the arithmetic of crypto/internal/fips140/rsa, for the keys that
// our package rsa accepts. Padding, errors and all other keys stay Go's.
//
//ct:strict
package rsa

import (
	"bytes"
	"errors"
	"io"
	"math/bits"
	"runtime"
	"sync"
	"weak"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	"github.com/ctcrypto/ctcrypto/internal/rawrsa"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// Public returns in^e mod n, or nil if we refuse the key or the input.
//
//ct:public n, e
func Public(n []byte, e int, in []byte) []byte {
	out := make([]byte, len(n))
	if rawrsa.Library.RSAEP(out, in, n, e) != nil {
		return nil
	}
	return out
}

// A goKey points to one of Go's internal private keys, which never change.
type goKey[K any] interface {
	*K
	//ct:public n, e
	Export() (n []byte, e int, d, p, q, dP, dQ, qInv []byte)
}

// A Key is our form of one of Go's.
type Key struct {
	ours rawrsa.PrivateKey
	size int
}

// keys maps a weak pointer to Go's key to its *Key, which is nil if we refuse it.
var keys sync.Map

// KeyOf returns our form of a key, or nil if we refuse it.
func KeyOf[K any, PK goKey[K]](theirs PK) *Key {
	id := weak.Make((*K)(theirs))
	if known, ok := keys.Load(id); ok {
		return known.(*Key)
	}
	known, raced := keys.LoadOrStore(id, load(theirs.Export()))
	if !raced {
		runtime.AddCleanup((*K)(theirs), keys.Delete, any(id))
	}
	return known.(*Key)
}

// load clears the copies that it is given. The Key is wiped once it is out of use.
func load(n []byte, e int, d, p, q, dP, dQ, qInv []byte) *Key {
	defer (&rsa.Components{D: d, P: p, Q: q, Dp: dP, Dq: dQ, Qinv: qInv}).Wipe()
	ours, err := rawrsa.Library.LoadRawKey(n, e, d, p, q, qInv, entropy.System)
	if err != nil {
		return nil
	}
	k := &Key{ours, len(n)}
	runtime.AddCleanup(k, rawrsa.PrivateKey.Wipe, ours)
	return k
}

// Private returns in^d mod n, or else refusal. Like Go, it takes an input that is
// short, or that has leading zeros up to a whole number of words.
//
//ct:public in
func (k *Key) Private(in []byte, refusal error) ([]byte, error) {
	defer runtime.KeepAlive(k)
	const word = bits.UintSize / 8
	if len(in) > k.size {
		excess := len(in) - k.size
		if len(in) > (k.size+word-1)/word*word || len(bytes.TrimLeft(in[:excess], "\x00")) > 0 {
			return nil, refusal
		}
		in = in[excess:]
	}
	out := make([]byte, k.size)
	copy(out[k.size-len(in):], in)
	if k.ours.RSADP(out, out) != nil {
		return nil, refusal
	}
	return out, nil
}

// Generates reports whether we make keys of a size.
func Generates(bits int) bool { return bits >= 2048 && bits <= 16384 }

// A constructor makes one of Go's internal keys, which it checks in constant time.
//
//ct:secret d, p, q, dP, dQ, qInv
type constructor[K any] func(n []byte, e int, d, p, q, dP, dQ, qInv []byte) (*K, error)

// Generate makes a key, and gives it to Go's constructor.
func Generate[K any](rand io.Reader, bits int, build constructor[K]) (*K, error) {
	key, err := rsa.GenerateKey(rand, bits)
	if cause := errors.Unwrap(errors.Unwrap(err)); cause != nil {
		return nil, cause // the reader's own, which we have wrapped twice
	} else if err != nil {
		return nil, err
	}
	defer key.Wipe()
	c, err := key.Components()
	if err != nil {
		return nil, err
	}
	defer c.Wipe()
	// Go keeps dP and dQ, and wants dQ no longer than q, which may be the shorter prime.
	padding := len(c.Q) - (bits/2+7)/8
	return build(c.N, c.E, c.D, c.P, c.Q[padding:], bytes.Clone(c.Dp), bytes.Clone(c.Dq[padding:]), c.Qinv)
}
