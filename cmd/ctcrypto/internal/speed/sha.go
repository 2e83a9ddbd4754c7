package speed

import (
	stdsha1 "crypto/sha1"
	stdsha256 "crypto/sha256"
	stdsha512 "crypto/sha512"
	"fmt"

	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
)

func init() { register(shaRows) }

// A hash that only cuts another's digest short has no row for long messages.
func shaRows() []Row {
	headline := digestRow("SHA-256", "sha256", 16384, sha256.Sum256, stdsha256.Sum256)
	headline.headline = true
	return []Row{
		digestRow("SHA-1", "sha1", 64, sha1.Sum, stdsha1.Sum),
		digestRow("SHA-1", "sha1", 16384, sha1.Sum, stdsha1.Sum),
		digestRow("SHA-224", "sha224", 64, sha256.Sum224, stdsha256.Sum224),
		digestRow("SHA-256", "sha256", 64, sha256.Sum256, stdsha256.Sum256),
		headline,
		digestRow("SHA-384", "sha384", 64, sha512.Sum384, stdsha512.Sum384),
		digestRow("SHA-512", "sha512", 64, sha512.Sum512, stdsha512.Sum512),
		digestRow("SHA-512", "sha512", 16384, sha512.Sum512, stdsha512.Sum512),
		digestRow("SHA-512-224", "sha512-224", 64, sha512.Sum512_224, stdsha512.Sum512_224),
		digestRow("SHA-512-256", "sha512-256", 64, sha512.Sum512_256, stdsha512.Sum512_256),
	}
}

type digest interface {
	[20]byte | [28]byte | [32]byte | [48]byte | [64]byte
}

// digestRow times one-shot functions. evp is OpenSSL's name for the hash.
func digestRow[D digest](name, evp string, size int, ours, std func([]byte) D) Row {
	hashing := func(sum func([]byte) D) side {
		return func() loop {
			in, _ := buffers(size)
			return func(n int) {
				for range n {
					sum(in)
				}
			}
		}
	}
	return Row{
		Name: fmt.Sprintf("%s/%d", name, size), Bytes: size,
		ours: hashing(ours), std: hashing(std), openssl: &opensslJob{args: []string{"-evp", evp}},
	}
}
