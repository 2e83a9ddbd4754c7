package speed

import (
	stdhkdf "crypto/hkdf"
	stdhmac "crypto/hmac"
	stdpbkdf2 "crypto/pbkdf2"
	stdsha1 "crypto/sha1"
	stdsha256 "crypto/sha256"
	stdsha3 "crypto/sha3"
	stdsha512 "crypto/sha512"
	"hash"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
)

type (
	newHash = func() hash.Hash
	newHMAC = func(h newHash, key []byte) hash.Hash
)

func init() { register(kdfRows) }

func kdfRows() []Row {
	return slices.Concat(
		hmacRows("SHA-1", sha1.New, stdsha1.New),
		hmacRows("SHA-256", sha256.New, stdsha256.New),
		hmacRows("SHA-512", sha512.New, stdsha512.New),
		hmacRows("SHA3-256", func() hash.Hash { return sha3.New256() }, func() hash.Hash { return stdsha3.New256() }),
		[]Row{
			{Name: "HKDF-SHA-256/32", ours: hkdfSide(hkdf.Key, sha256.New), std: hkdfSide(stdhkdf.Key, stdsha256.New)},
			pbkdf2Row("SHA-1", sha1.New, stdsha1.New),
			pbkdf2Row("SHA-256", sha256.New, stdsha256.New),
			pbkdf2Row("SHA-512", sha512.New, stdsha512.New),
		},
	)
}

// hmacRows time a short message under a kept key, and under a new one.
func hmacRows(name string, ours, std newHash) []Row {
	const size = 64
	timed := func(create newHMAC, h newHash, rekey bool) side {
		return func() loop {
			key := filler(32)
			mac := create(h, key)
			in, out := buffers(size)
			return func(n int) {
				for range n {
					if rekey {
						mac = create(h, key)
					} else {
						mac.Reset()
					}
					mac.Write(in)
					mac.Sum(out[:0])
				}
			}
		}
	}
	return []Row{
		{Name: "HMAC-" + name + "/64", Bytes: size, ours: timed(hmac.New, ours, false), std: timed(stdhmac.New, std, false)},
		{Name: "HMAC-" + name + "/setup+64", ours: timed(hmac.New, ours, true), std: timed(stdhmac.New, std, true)},
	}
}

func hkdfSide(derive func(h newHash, secret, salt []byte, info string, n int) ([]byte, error), h newHash) side {
	return func() loop {
		secret, salt := filler(32), filler(32)
		return func(n int) {
			for range n {
				must(derive(h, secret, salt, "purpose", 32))
			}
		}
	}
}

// pbkdf2Row times 1,000 iterations for one block of output.
func pbkdf2Row(name string, ours, std newHash) Row {
	timed := func(derive func(h newHash, password string, salt []byte, iter, n int) ([]byte, error), h newHash) side {
		return func() loop {
			salt, size := filler(16), h().Size()
			return func(n int) {
				for range n {
					must(derive(h, "password", salt, 1000, size))
				}
			}
		}
	}
	return Row{Name: "PBKDF2-" + name + "/1000-iterations", ours: timed(pbkdf2.Key, ours), std: timed(stdpbkdf2.Key, std)}
}
