package mac_test

import (
	"crypto/md5"
	stdsha1 "crypto/sha1"
	stdsha256 "crypto/sha256"
	stdsha3 "crypto/sha3"
	stdsha512 "crypto/sha512"
	"encoding"
	"errors"
	"hash"
	"testing"

	xblake2b "golang.org/x/crypto/blake2b"
	xblake2s "golang.org/x/crypto/blake2s"

	"github.com/ctcrypto/ctcrypto/hash/blake2b"
	"github.com/ctcrypto/ctcrypto/hash/blake2s"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A pair is a hash to hand to our packages, and the same function to hand to
// the standard library's.
type pair struct {
	name      string
	ours, std func() hash.Hash
	primitive *backend.Primitive // nil for a foreign hash
	clones    bool
}

func plain[H hash.Hash](h func() H) func() hash.Hash { return func() hash.Hash { return h() } }

// under gives BLAKE2 its own key, which may be empty.
func under(newHash func(key []byte) (hash.Hash, error), key string) func() hash.Hash {
	return func() hash.Hash {
		h, _ := newHash([]byte(key))
		return h
	}
}

// bare has no methods but those of hash.Hash.
type bare struct{ hash.Hash }

// incomparable panics when compared.
type incomparable struct {
	hash.Hash
	_ []byte
}

// oddBlock has a block that is not a whole number of words.
type oddBlock struct{ hash.Hash }

func (oddBlock) BlockSize() int { return 37 }

// refusing has the optional methods, but they fail.
type refusing struct{ hash.Hash }

func (refusing) MarshalBinary() ([]byte, error) { return []byte{1}, errors.New("refused") }
func (refusing) UnmarshalBinary([]byte) error   { return nil }
func (refusing) Clone() (hash.Cloner, error)    { return nil, errors.New("refused") }

// forgetful saves states that it cannot restore.
type forgetful struct{ hash.Hash }

func (h forgetful) MarshalBinary() ([]byte, error) {
	return h.Hash.(encoding.BinaryMarshaler).MarshalBinary()
}
func (forgetful) UnmarshalBinary([]byte) error { return errors.New("refused") }

func newOddBlock() hash.Hash { return oddBlock{stdsha256.New()} }

var pairs = []pair{
	{"SHA-1", sha1.New, stdsha1.New, backend.SHA1, true},
	{"SHA-224", sha256.New224, stdsha256.New224, backend.SHA256, true},
	{"SHA-256", sha256.New, stdsha256.New, backend.SHA256, true},
	{"SHA-384", sha512.New384, stdsha512.New384, backend.SHA512, true},
	{"SHA-512", sha512.New, stdsha512.New, backend.SHA512, true},
	{"SHA-512_224", sha512.New512_224, stdsha512.New512_224, backend.SHA512, true},
	{"SHA-512_256", sha512.New512_256, stdsha512.New512_256, backend.SHA512, true},
	{"wrapped SHA-256", plain(sha256.New), stdsha256.New, backend.SHA256, true},
	{"SHA3-224", plain(sha3.New224), plain(stdsha3.New224), backend.SHA3, true},
	{"SHA3-256", plain(sha3.New256), plain(stdsha3.New256), backend.SHA3, true},
	{"SHA3-384", plain(sha3.New384), plain(stdsha3.New384), backend.SHA3, true},
	{"SHA3-512", plain(sha3.New512), plain(stdsha3.New512), backend.SHA3, true},
	{"BLAKE2s", under(blake2s.New256, ""), under(xblake2s.New256, ""), backend.BLAKE2s, true},
	{"BLAKE2b-384", under(blake2b.New384, ""), under(xblake2b.New384, ""), backend.BLAKE2b, true},
	{"keyed BLAKE2s", under(blake2s.New128, "key"), under(xblake2s.New128, "key"), nil, true},

	{"Go's MD5", md5.New, md5.New, nil, true},
	{"Go's SHA-512", stdsha512.New, stdsha512.New, nil, true},
	{"Go's SHA3-256", plain(stdsha3.New256), plain(stdsha3.New256), nil, true},
	{"bare", func() hash.Hash { return bare{sha256.New()} }, stdsha256.New, nil, false},
	{"incomparable", func() hash.Hash { return incomparable{Hash: sha256.New()} }, stdsha256.New, nil, false},
	{"refusing", func() hash.Hash { return refusing{sha256.New()} }, stdsha256.New, nil, false},
	{"forgetful", func() hash.Hash { return forgetful{sha256.New()} }, stdsha256.New, nil, false},
	{"odd block", newOddBlock, newOddBlock, nil, false},
}

// eachHash runs test over every hash, and on every kernel of ours.
func eachHash(t *testing.T, test func(t *testing.T, h pair)) {
	for _, h := range pairs {
		t.Run(h.name, func(t *testing.T) {
			if h.primitive == nil {
				test(t, h)
			} else {
				testutil.EachKernel(t, func(t *testing.T) { test(t, h) }, h.primitive)
			}
		})
	}
}
