package testvectors

import (
	"cmp"
	"crypto"
	"hash"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(shaSets) }

func shaSets() []set { return hashSets(shaFunctions(), 3) }

// A hashFunction is one of the library's hashes with a fixed digest size.
type hashFunction struct {
	name      string // as in a record's hash field
	set       string // how the names of its own sets start
	new       func() hash.Hash
	sum       func([]byte) []byte // the one-shot function
	primitive *backend.Primitive
}

func shaFunctions() []hashFunction {
	return []hashFunction{
		{"SHA-1", "sha1", sha1.New, func(m []byte) []byte { d := sha1.Sum(m); return d[:] }, backend.SHA1},
		{"SHA-224", "sha224", sha256.New224, func(m []byte) []byte { d := sha256.Sum224(m); return d[:] }, backend.SHA256},
		{"SHA-256", "sha256", sha256.New, func(m []byte) []byte { d := sha256.Sum256(m); return d[:] }, backend.SHA256},
		{"SHA-384", "sha384", sha512.New384, func(m []byte) []byte { d := sha512.Sum384(m); return d[:] }, backend.SHA512},
		{"SHA-512", "sha512", sha512.New, func(m []byte) []byte { d := sha512.Sum512(m); return d[:] }, backend.SHA512},
		{"SHA-512/224", "sha512-224", sha512.New512_224, func(m []byte) []byte { d := sha512.Sum512_224(m); return d[:] }, backend.SHA512},
		{"SHA-512/256", "sha512-256", sha512.New512_256, func(m []byte) []byte { d := sha512.Sum512_256(m); return d[:] }, backend.SHA512},
	}
}

// hashPrimitives are all those that a record with a hash field can reach.
var hashPrimitives = []*backend.Primitive{backend.SHA1, backend.SHA256, backend.SHA512, backend.SHA3}

// findHash returns the function that a record's hash field names, or a skip.
func findHash(name string) (hashFunction, error) {
	for _, f := range slices.Concat(shaFunctions(), sha3Functions()) {
		if f.name == name {
			return f, nil
		}
	}
	return hashFunction{}, skip("no hash here goes by the record's name for it")
}

// hashID returns the hash that a record's hash field names, or 0.
func hashID(name string) crypto.Hash {
	for h := crypto.SHA1; h <= crypto.SHA512_256; h++ {
		if h.String() == name {
			return h
		}
	}
	return 0
}

// hashSets defines the sets of each function. Each step of their Monte Carlo
// test hashes the last window digests.
func hashSets(functions []hashFunction, window int) []set {
	var sets []set
	for _, f := range functions {
		sets = append(sets,
			define(f.set+"-short", hashRecord{function: f}, f.primitive),
			define(f.set+"-long", hashRecord{function: f}, f.primitive),
			define(f.set+"-monte", hashMonteRecord{function: f, window: window}, f.primitive),
			define(f.set+"-lengths", hashSweep{function: f}, f.primitive),
		)
	}
	return sets
}

// digest hashes a message both in one call and in two pieces.
func (f *hashFunction) digest(message []byte) ([]byte, error) {
	h, split := f.new(), len(message)/3
	h.Write(message[:split])
	h.Write(message[split:])
	whole := f.sum(message)
	return whole, expect("the digest of two pieces, against that of one,", h.Sum(nil), whole)
}

type hashRecord struct {
	function hashFunction
	Msg      hexBytes `field:"msg"`
	Digest   hexBytes `field:"digest"`
}

func (r *hashRecord) check() error {
	got, err := r.function.digest(r.Msg)
	return cmp.Or(expect("the digest", got, r.Digest), err)
}

// hashMonteSteps is the length of a Monte Carlo chain in SHAVS and SHA3VS.
const hashMonteSteps = 1000

type hashMonteRecord struct {
	function hashFunction
	window   int
	Seed     hexBytes `field:"seed"`
	Digest   hexBytes `field:"digest"`
}

func (r *hashMonteRecord) check() error {
	h := r.function.new()
	recent := slices.Repeat([][]byte{r.Seed}, r.window)
	for range hashMonteSteps {
		h.Reset()
		for _, digest := range recent {
			h.Write(digest)
		}
		copy(recent, recent[1:])
		recent[r.window-1] = h.Sum(nil)
	}
	return expect("the last digest", recent[r.window-1], r.Digest)
}

type hashSweep struct {
	function hashFunction
	sweep
}

func (r *hashSweep) check() error { return r.each(r.function.digest) }
