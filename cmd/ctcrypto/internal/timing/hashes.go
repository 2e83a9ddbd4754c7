package timing

import (
	"encoding"
	"fmt"
	"hash"

	"github.com/ctcrypto/ctcrypto/ghashct"
	"github.com/ctcrypto/ctcrypto/hash/blake2b"
	"github.com/ctcrypto/ctcrypto/hash/blake2s"
	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/poly1305"
)

func digest(name string, keySize, size int, newHash func(key []byte) hash.Hash) Operation {
	return keyed(fmt.Sprint(name, "/", size), keySize, size, func(key, message []byte) {
		h := newHash(key)
		h.Write(message)
		h.Sum(scratch[:0])
	})
}

func polySum(key, message []byte) { poly1305.Sum((*[16]byte)(scratch), message, (*[32]byte)(key)) }

func hashOperations() []Operation {
	const size = 200 // more than a block of any hash
	return []Operation{
		digest("GHASH", 16, long, func(key []byte) hash.Hash { return must(ghashct.New(key)) }),
		digest("POLYVAL", 16, long, func(key []byte) hash.Hash { return must(ghashct.NewPOLYVAL(key)) }),
		keyed(fmt.Sprint("Poly1305/", short), 32, short, polySum),
		keyed(fmt.Sprint("Poly1305/", long), 32, long, polySum),
		{"Poly1305/forged", func() subject {
			key, tag := (*[32]byte)(arbitrary("key", 32)), new([16]byte)
			poly1305.Sum(tag, public, key)
			return subject{classes: forgeries(tag[:], len(tag)), run: func(forged []byte) {
				expect(!poly1305.Verify((*[16]byte)(forged), public, key))
			}}
		}},
		digest("SHA-1", 0, size, func([]byte) hash.Hash { return sha1.New() }),
		{"SHA-1/ConstantTimeSum", secretLength},
		digest("SHA-256", 0, size, func([]byte) hash.Hash { return sha256.New() }),
		digest("SHA-512", 0, size, func([]byte) hash.Hash { return sha512.New() }),
		digest("SHA3-256", 0, size, func([]byte) hash.Hash { return sha3.New256() }),
		onBytes("SHAKE256/32", 32, func(seed []byte) { sha3.SumSHAKE256(seed, size) }),
		digest("BLAKE2s-keyed", 32, size, func(key []byte) hash.Hash { return must(blake2s.New256(key)) }),
		digest("BLAKE2b-keyed", 64, size, func(key []byte) hash.Hash { return must(blake2b.New512(key)) }),
		digest("HMAC-SHA-256", 32, short, func(key []byte) hash.Hash { return hmac.New(sha256.New, key) }),
		{"HMAC/Equal", func() subject {
			tag := arbitrary("tag", 32)
			return subject{classes: forgeries(tag, len(tag)), run: func(forged []byte) { expect(!hmac.Equal(tag, forged)) }}
		}},
		onBytes("HKDF-SHA-256", 32, func(key []byte) { must(hkdf.Key(sha256.New, key, public[:16], "info", 32)) }),
		onBytes("PBKDF2-SHA-256", 16, func(password []byte) { must(pbkdf2.Key(sha256.New, string(password), public[:16], 3, 32)) }),
	}
}

// secretLength times SHA-1's sum of a message whose length is secret. Writing it
// would rightly take a time that depends on the length, so the input is a saved state.
func secretLength() subject {
	h := sha1.New().(interface {
		hash.Hash
		encoding.BinaryMarshaler
		encoding.BinaryUnmarshaler
		ConstantTimeSum([]byte) []byte
	})
	state := func(secret []byte) []byte {
		h.Reset()
		h.Write(secret[:secret[63]%64])
		return must(h.MarshalBinary())
	}
	return subject{
		classes: patterns(64, state),
		load:    func(state []byte) { succeed(h.UnmarshalBinary(state)) },
		run:     func([]byte) { h.ConstantTimeSum(scratch[:0]) },
	}
}
